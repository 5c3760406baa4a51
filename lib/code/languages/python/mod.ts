import type { Language } from "../language.ts";

/** Python. */
export const python: Language = {
  name: "python",
  extensions: [".py", ".pyi", ".pyw"],
  indented: true,
  grammar: "node_modules/@repomix/tree-sitter-wasms/out/tree-sitter-python.wasm",
  interpreters: ["python", "pypy", "uv"],
};
