import type { Language } from "../language.ts";

/** Go. */
export const go: Language = {
  name: "go",
  extensions: [".go"],
  grammar: "node_modules/@repomix/tree-sitter-wasms/out/tree-sitter-go.wasm",
  piecewise: true,
  declares: (name) => new RegExp(`${name}(?!\\w)(?<![\\w.]${name})`),
};
