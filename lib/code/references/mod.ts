/** Who uses a symbol, what it calls, and where it stands among types. */
export { calleesOf } from "./callees.ts";
export { danglingReferences } from "./dangling.ts";
export { referencesTo } from "./gather.ts";
export { type Hierarchy, hierarchyOf } from "./hierarchy.ts";
export { findReferences, type FoundReference, type References } from "./query.ts";
export type { Reference } from "./reference.ts";
