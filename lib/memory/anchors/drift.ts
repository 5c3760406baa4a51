/** Says which notes describe code that has changed. The code index is loaded only if one might. */
import type { CodeIndex } from "../../code/index/mod.ts";
import { shellWord } from "../../workspace/text.ts";
import { type Finding, warning } from "../findings.ts";
import type { Memory } from "../layout.ts";
import type { Note } from "../notes/corpus.ts";
import { type Anchor, anchorAddress, anchorLine } from "../notes/header.ts";
import type { Resolved } from "./resolve.ts";

/** Whether a note still fits its code. */
export interface Drift {
  stale: boolean;
  /** The words that mark a stale note wherever it is shown; "" for one that is not. */
  mark: string;
}

/** The drift of a note whose anchors were resolved to these. */
export function driftOf(resolved: Resolved[]): Drift {
  const has = (state: Resolved["state"]): boolean => resolved.some((one) => one.state === state);
  const mark = has("gone") ? "code removed since" : has("changed") ? "code changed since" : "";
  return { stale: Boolean(mark), mark };
}

/** Resolves several lists of anchors, each distinct anchor once. */
export async function resolveLists(index: CodeIndex, lists: Anchor[][]): Promise<Resolved[][]> {
  const { resolveAnchor } = await import("./resolve.ts");
  const files = new Set(lists.flatMap((anchors) => anchors.map(({ file }) => file)));
  await index.parse([...files].filter((file) => index.has(file)));
  const known = new Map<string, Resolved>();
  for (const anchor of lists.flat()) {
    const key = anchorLine(anchor);
    if (!known.has(key)) known.set(key, await resolveAnchor(index, anchor));
  }
  return lists.map((anchors) => anchors.map((anchor) => known.get(anchorLine(anchor))!));
}

/** {@link resolveLists}, for a caller that has no index open. */
export async function resolveNow({ workspace }: Memory, lists: Anchor[][]): Promise<Resolved[][]> {
  if (!lists.some((anchors) => anchors.length)) return lists.map(() => []);
  const { withIndex } = await import("../../code/index/mod.ts");
  return await withIndex(workspace, (index) => resolveLists(index, lists));
}

/** What happened to an anchor's code, in a few words; "" if nothing did. */
export function describeDrift({ anchor, state, now }: Resolved): string {
  const address = anchorAddress(anchor);
  const moved = now && anchorAddress(now) !== address ? `moved to ${anchorAddress(now)}` : "";
  if (state === "gone") return `${address} is gone`;
  if (state === "changed") return `${address} has changed${moved && ` and ${moved}`}`;
  return moved && `${address} has ${moved}`;
}

/** A warning for each note whose code has changed or gone. */
export async function driftFindings(memory: Memory, notes: Note[]): Promise<Finding[]> {
  const anchored = notes.filter(({ anchors }) => anchors.length);
  const resolved = await resolveNow(memory, anchored.map(({ anchors }) => anchors));
  return anchored.flatMap(({ path, slug }, at) => {
    const drifted = resolved[at]!.filter(({ state }) => state !== "same");
    if (!drifted.length) return [];
    const next = `if the note still holds, run quipu memory confirm ${shellWord(slug)}`;
    const what = [...new Set(drifted.map(describeDrift))].join(", ");
    return warning("drift", `stale: ${what}; ${next}`, path);
  });
}
