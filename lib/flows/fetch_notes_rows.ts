/** Picks, without reading a note, the anchors that could lead to fetched source. */
import { basename } from "pathe";
import type { Excerpt } from "../code/fetch/mod.ts";
import type { CodeIndex } from "../code/index/mod.ts";
import type { Located } from "../code/symbols.ts";
import { type AnchorTable, rowsWith } from "../memory/anchors/table.ts";

/** Whether an excerpt shows a definition: all of a symbol, or for plain lines any part of one. */
export function shows({ symbol, located }: Excerpt, { file, definition }: Located): boolean {
  if (file.path !== symbol.file) return false;
  return located
    ? definition.start >= located.definition.start && definition.end <= located.definition.end
    : definition.startLine <= symbol.end_line && definition.endLine >= symbol.start_line;
}

async function rowsOf(index: CodeIndex, table: AnchorTable, excerpt: Excerpt): Promise<string[][]> {
  const path = excerpt.symbol.file;
  const file = excerpt.located?.file ?? await index.file(path);
  const all = file ? file.facts.definitions.map((definition) => ({ file, definition })) : [];
  const inside = all.filter((located) => shows(excerpt, located));
  const bare = ({ definition }: Located): string => definition.name.split(".").at(-1)!;
  const rows = [...new Set(inside.map(bare))].flatMap((name) => rowsWith(table, name));
  const here = rowsWith(table, path);
  rows.push(...here.filter(([, name]) => !name));
  // What has lost its name or its file may be this code under another.
  const defined = new Set(all.map(bare));
  const renamed = here.filter(([, name]) => name && !defined.has(name));
  const homeless = rowsWith(table, "").filter(([home]) => !index.has(home!));
  if (!renamed.length && !homeless.length) return rows;
  const { fileAnchor, isSameCode } = await import("../memory/anchors/resolve.ts");
  const own = homeless.length ? await fileAnchor(index, path) : null;
  return [
    ...rows,
    ...homeless.filter(([home, , hash]) =>
      hash === own?.hash || basename(home!) === basename(path)
    ),
    ...renamed.filter(([, symbol, hash]) =>
      inside.some((located) => isSameCode(located, { file: path, symbol: symbol!, hash: hash! }))
    ),
  ];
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
