import type { Language } from "../language.ts";

/** Swift. */
export const swift: Language = {
  name: "swift",
  extensions: [".swift"],
  interpreters: ["swift"],
  grammar: "node_modules/@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm",
  prepare: async (text) => (await import("../conditionals.ts")).resolveConditionals(text, /$/),
};
