/**
 * A cached list of which notes are anchored where, so that a query reads only the notes that it
 * shows. It holds while no folder of the memory has changed: git, quipu and most editors replace a
 * file, and that changes its folder. It names notes and holds none of their text.
 */
import { prepareScratch, SCRATCH } from "../../workspace/places.ts";
import { lstat, readTextWithin } from "../../workspace/read.ts";
import { settledStamp, stampOf } from "../../workspace/stamps.ts";
import { writeFile } from "../../workspace/write.ts";
import { isDocument, type Memory, realFile, scopeOf } from "../layout.ts";
import { holdsHere, listMemory, type MemoryFile, type Note, readNotes } from "../notes/corpus.ts";
import { bareName } from "../notes/header.ts";

const FILE = `${SCRATCH}/cache/anchors`;
const VERSION = 1;
/** An anchor typed into an old note by an editor that saves in place is found after this long. */
const LIFETIME_MS = 60_000;

/** Rows of file, bare name, fingerprint and notes, each field after a tab. */
export type AnchorTable = string;

function identity({ scopes, config }: Memory): string {
  const places = Object.values(scopes).map(({ path, folder }) => [path, folder]);
  return JSON.stringify([VERSION, places, config.machine, config.workplace]);
}

function load(memory: Memory): AnchorTable | null {
  try {
    const text = readTextWithin(memory.workspace.root, FILE) ?? "";
    const split = text.indexOf("\n");
    const { key, at, size, stamps } = JSON.parse(text.slice(0, split));
    const age = Date.now() - at;
    const holds = key === identity(memory) && age >= 0 && age < LIFETIME_MS &&
      size === text.length - split &&
      stamps.every(([path, stamp]: [string, number]) => stampOf(lstat(path)) === stamp);
    return holds ? text.slice(split) : null;
  } catch {
    return null;
  }
}

function build(memory: Memory, save: boolean): AnchorTable {
  const at = Date.now();
  const listing = listMemory(memory);
  const notes = readNotes(listing.notes.filter((file) => holdsHere(memory, file)));
  const rows = new Map<string, string[]>();
  for (const { anchors, path } of notes) {
    for (const key of anchors.map((one) => `\t${one.file}\t${bareName(one)}\t${one.hash}`)) {
      (rows.get(key) ?? rows.set(key, [key]).get(key)!).push(path);
    }
  }
  const table = `\n${[...rows.values()].map((row) => `${row.join("\t")}\n`).join("")}`;
  if (!save) return table;
  // A file that was only just created may still be waiting for its text.
  const unfinished = notes.filter(({ body }) => !body).map(({ real }) => real);
  const stamps = [...listing.folders, ...unfinished].map((p) => [p, settledStamp(lstat(p), at)]);
  const head = JSON.stringify({ key: identity(memory), at, size: table.length, stamps });
  try {
    prepareScratch(memory.workspace);
    writeFile(memory.workspace.root, FILE, head + table, { disposable: true });
  } catch { /* Without a cache, the next query reads the notes again. */ }
  return table;
}

/** The memory's anchors. With `save`, a table that had to be rebuilt is kept. */
export function anchorTable(memory: Memory, save: boolean): AnchorTable {
  return load(memory) ?? build(memory, save);
}

/** The rows that have `value` as their file, bare name or fingerprint. */
export function rowsWith(table: AnchorTable, value: string): string[][] {
  const rows: string[][] = [];
  for (let at = 0; (at = table.indexOf(`\t${value}\t`, at)) >= 0;) {
    const start = table.lastIndexOf("\n", at) + 2;
    rows.push(table.slice(start, at = table.indexOf("\n", at) >>> 0).split("\t"));
  }
  return rows;
}

/** Every file that an anchor names. */
export function anchoredFiles(table: AnchorTable): Set<string> {
  return new Set(table.match(/(?<=\n\t)[^\t]+/g));
}

/** The notes that rows name, as they are now. */
export function notesOfRows(memory: Memory, rows: string[][]): Note[] {
  return readNotes(
    [...new Set(rows.flatMap((row) => row.slice(3)))].flatMap((path): MemoryFile[] => {
      const scope = scopeOf(memory, path);
      const real = scope && realFile(memory, path);
      return real && isDocument(memory, real) && lstat(real)?.isFile ? [{ path, real, scope }] : [];
    }),
  );
}
