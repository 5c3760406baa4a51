import type { Language } from "../language.ts";

/** Java. */
export const java: Language = {
  name: "java",
  extensions: [".java"],
  grammar: "node_modules/@repomix/tree-sitter-wasms/out/tree-sitter-java.wasm",
};
