import type { Excerpt } from "../code/fetch/mod.ts";
import type { CodeIndex } from "../code/index/mod.ts";
import { resolveLists } from "../memory/anchors/drift.ts";
import type { Resolved } from "../memory/anchors/resolve.ts";
import { type AnchoredNote, toAnchoredNote, withoutHidden } from "../memory/anchors/shown.ts";
import { notesOfRows } from "../memory/anchors/table.ts";
import type { Memory } from "../memory/layout.ts";
import { shows } from "./fetch_notes_rows.ts";

/** Reads the notes that `rows` name and gives each excerpt its own, those on the whole file last. */
export async function matchNotes(
  memory: Memory,
  index: CodeIndex,
  rows: string[][],
  excerpts: Excerpt[],
): Promise<Map<Excerpt, AnchoredNote[]>> {
  const notes = await withoutHidden(index.settings, notesOfRows(memory, rows));
  const resolved = await resolveLists(index, notes.map(({ anchors }) => anchors));
  const notesWhere = (test: (one: Resolved) => boolean): number[] =>
    resolved.flatMap((list, at) => list.some(test) ? at : []);
  return new Map(excerpts.map((excerpt) => {
    const positions = new Set([
      ...notesWhere(({ located }) => Boolean(located && shows(excerpt, located))),
      ...notesWhere(({ now }) => now?.file === excerpt.symbol.file && !now.symbol),
    ]);
    return [excerpt, [...positions].map((at) => toAnchoredNote(memory, notes[at]!, resolved[at]!))];
  }));
}
