/** Turns source text into facts. */
export { closeEngines, parseSource, type Skipped, warmUp } from "./pool.ts";
