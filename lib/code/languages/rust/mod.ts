import type { Language } from "../language.ts";

/** Rust. */
export const rust: Language = {
  name: "rust",
  extensions: [".rs"],
  grammar: "node_modules/@repomix/tree-sitter-wasms/out/tree-sitter-rust.wasm",
};
