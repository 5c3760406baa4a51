import type { Language } from "../language.ts";

/** The script blocks of a Vue component. */
export const vue: Language = {
  name: "vue",
  extensions: [".vue"],
  grammar: "node_modules/@repomix/tree-sitter-wasms/out/tree-sitter-typescript.wasm",
  queries: ["typescript", "ecmascript"],
  prepare: async (text) => (await import("../script_blocks.ts")).scriptBlocks(text),
};
