import type { Memory } from "../layout.ts";
import { fileLinks, noteLinks } from "../markdown.ts";
import { readQuota } from "../quota.ts";
import { rank } from "../rank.ts";
import { termsOf } from "../terms.ts";
import { FEW_NOTES, listMemory, type Note, readNotes, slugOf } from "./corpus.ts";
import { type Draft, nameOf } from "./draft.ts";

const SHORTLIST = 20;

/**
 * The notes that bear on writing a draft. In a large memory with no quota to add up, those are the
 * ones that it names, and those whose names or pointers are most like its title.
 */
export function notesBearingOn(memory: Memory, draft: Draft): Note[] {
  const { notes, indexes } = listMemory(memory);
  if (notes.length <= FEW_NOTES || readQuota(memory).present) return readNotes(notes);
  const names = new Set(
    [nameOf(draft), ...noteLinks(`${draft.title}\n${draft.body}`)].map((name) =>
      name.toLowerCase()
    ),
  );
  const pointers = readNotes(indexes).flatMap(({ text }) => text.split("\n"));
  const unindexed = notes.filter(({ scope }) => scope.name !== "project").map(({ path }) =>
    `](${path})`
  );
  const lines = [...pointers, ...unindexed].map((text) => ({ title: "", text }));
  for (const { item } of rank(lines, termsOf(draft.title)).slice(0, SHORTLIST)) {
    for (const target of fileLinks(item.text)) names.add(slugOf(target).toLowerCase());
  }
  return readNotes(notes.filter(({ path }) => names.has(slugOf(path).toLowerCase())));
}
