import type { Language } from "../language.ts";

/** Julia. */
export const julia: Language = {
  name: "julia",
  extensions: [".jl"],
  interpreters: ["julia"],
  grammar: "node_modules/tree-sitter-julia/tree-sitter-julia.wasm",
};
