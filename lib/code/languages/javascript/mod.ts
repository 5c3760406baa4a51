import type { Language } from "../language.ts";

/** JavaScript, with JSX. */
export const javascript: Language = {
  name: "javascript",
  extensions: [".js", ".mjs", ".cjs", ".jsx"],
  grammar: "node_modules/@repomix/tree-sitter-wasms/out/tree-sitter-javascript.wasm",
  piecewise: true,
  interpreters: ["node", "nodejs"],
  queries: ["javascript", "ecmascript", "jsx"],
  // Anywhere but in `new name`, `name.member` and `object.name(…)`; any mention may be a container.
  declares: (name, asContainer) =>
    new RegExp(
      asContainer ? name : `${name}(?![\\w$.])(?<!new ${name})(?:(?<!\\.${name})|(?!\\())`,
    ),
};
