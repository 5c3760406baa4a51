/**
 * What the captures of a `scopes.scm` mean. Marks carry no links: each belongs to the nearest
 * container that is larger than itself, its holder. Uses are not captured; they are read from the
 * text when a query needs them.
 *
 * These marks describe the names in their holder:
 *
 * | role | the marked text is |
 * |---|---|
 * | `type` | their declared type, a generic's bound, or what a function returns |
 * | `value`, `element`, `entered` | their initialiser, what they iterate, their context manager |
 * | `fallback` | a default value, which says nothing of the type |
 * | `module` | the module that they come from; without one, an import's path is read as written |
 * | `result` | a value that the function around it returns |
 * | `extends`, `implements` | a supertype |
 * | `subject` | the type, declared elsewhere, that the holder adds members to |
 * | `promoted` | a modifier that makes a parameter a field too |
 * | `label` | the member that the next `alias` takes |
 * | `wildcard` | an import of every member |
 * | `attribute`, `pun` | a member's name in markup; one that is also a variable's |
 */

/** Containers that names are declared in. A `lambda` has no `this` of its own. */
export const SCOPES: ReadonlySet<string> = new Set(
  ["file", "scope", "function", "lambda", "class", "object", "namespace", "typedef"],
);

/** All containers. An `export` declares names for importers only; a `pattern` destructures; `markup` is a tag. */
export const CONTAINERS: ReadonlySet<string> = new Set(
  [...SCOPES, "declaration", "export", "pattern", "markup"],
);

/** Marks that declare a name. */
export const BINDERS: ReadonlySet<string> = new Set([
  "name", // of its holder, in the scope around that
  "inner", // of its holder, seen only inside it
  "local", // a variable, parameter or field
  "hoisted", // a variable of the whole function
  "part", // a variable of which nothing is known
  "content", // a variable that holds what its holder's value wraps
  "generic", // a type parameter
  "case", // an instance of the type around it
  "outer", // says that the name belongs to a scope further out
  "assigned", // a member of the receiver before it
  "shorthand", // a member whose value is the variable of that name
  "key", // takes the member of that name from a module or value
  "alias", // takes the member that the `label` before it names
  "default", // takes a module's default export
  "main", // is a module's default export
  "package", // a module's name that also binds it
]);

/** Whether a container is a function of either sort. */
export function isCallable({ role }: { role: string }): boolean {
  return role === "function" || role === "lambda";
}
