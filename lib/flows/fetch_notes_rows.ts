/** Picks, without reading a note, the anchors that could lead to fetched source. */
import { basename } from "pathe";
import type { Definition } from "../code/facts.ts";
import type { Excerpt } from "../code/fetch/mod.ts";
import type { CodeIndex } from "../code/index/mod.ts";
import type { Located } from "../code/symbols.ts";
import { type AnchorTable, rowsWith } from "../memory/anchors/table.ts";
import { Verdicts } from "../memory/anchors/verdicts.ts";

function shows({ symbol, located }: Excerpt, definition: Definition): boolean {
  return located
    ? definition.start >= located.definition.start && definition.end <= located.definition.end
    : definition.startLine <= symbol.end_line && definition.endLine >= symbol.start_line;
}

/** The definitions of an excerpt's file, and those that it shows: whole, or for plain lines in part. */
export async function definitionsOf(
  index: CodeIndex,
  excerpt: Excerpt,
): Promise<{ all: Located[]; inside: Located[] }> {
  const file = excerpt.located?.file ?? await index.file(excerpt.symbol.file);
  const all = file ? file.facts.definitions.map((definition) => ({ file, definition })) : [];
  return { all, inside: all.filter(({ definition }) => shows(excerpt, definition)) };
}

async function rowsOf(index: CodeIndex, table: AnchorTable, excerpt: Excerpt): Promise<string[][]> {
  const path = excerpt.symbol.file;
  const { all, inside } = await definitionsOf(index, excerpt);
  const bare = ({ definition }: Located): string => definition.name.split(".").at(-1)!;
  const rows = [...new Set(inside.map(bare))].flatMap((name) => rowsWith(table, name));
  const here = rowsWith(table, path);
  rows.push(...here.filter(([, name]) => !name));
  // What has lost its name or its file may be this code under another.
  const defined = new Set(all.map(bare));
  const lost = here.filter(([, name]) => name && !defined.has(name))
    .map((row) => ({ row, anchor: { file: path, symbol: row[1]!, hash: row[2]! } }));
  // A verdict is kept for the whole file, so that only the first fetch from it compares tokens.
  const verdicts = lost.length ? new Verdicts(index.workspace) : null;
  const renamed = lost.filter(({ anchor }) => verdicts!.get(path, anchor) !== "");
  const homeless = rowsWith(table, "").filter(([home]) => !index.has(home!));
  if (!renamed.length && !homeless.length) return rows;
  const { fileAnchor, isSameCode } = await import("../memory/anchors/resolve.ts");
  const own = homeless.length ? await fileAnchor(index, path) : null;
  for (const { row, anchor } of renamed) {
    if (all.some((located) => isSameCode(located, anchor))) rows.push(row);
    else verdicts!.set(path, anchor, "");
  }
  if (index.cache.usable) verdicts?.save();
  const isOwn = ([home, , hash]: string[]): boolean =>
    hash === own?.hash || basename(home!) === basename(path);
  return [...rows, ...homeless.filter(isOwn)];
}

/** The rows of the anchors that may resolve to any of the excerpts. */
export async function candidateRows(
  index: CodeIndex,
  table: AnchorTable,
  excerpts: Excerpt[],
): Promise<string[][]> {
  if (table.length < 2) return [];
  return (await Promise.all(excerpts.map((excerpt) => rowsOf(index, table, excerpt)))).flat();
}
