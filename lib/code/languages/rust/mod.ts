import type { Language } from "../language.ts";

/** Rust. */
export const rust: Language = {
  name: "rust",
  extensions: [".rs"],
  grammar: "node_modules/@repomix/tree-sitter-wasms/out/tree-sitter-rust.wasm",
  declares: (name, asContainer) =>
    new RegExp(asContainer ? name : `${name}(?!\\w)(?<!(?:[\\w.]|::)${name})`),
};
