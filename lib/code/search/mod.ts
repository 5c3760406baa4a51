/** Search by name, and failing that by text. */
import type { CodeIndex, SkippedFile } from "../index/mod.ts";
import { parseQuery } from "./query.ts";
import { searchSymbols, type SymbolResults } from "./symbols.ts";
import type { TextResults } from "./text.ts";

/** How a search is read, and how many results it returns. */
export interface SearchOptions {
  text?: boolean;
  regex?: boolean;
  limit?: number;
}

/** Symbols and, if there are none, what a search of the text found and what was never read. */
export interface SearchResults extends SymbolResults {
  text?: TextResults;
  skipped?: SkippedFile[];
}

/** Runs a search as the command line words it. */
export async function search(
  index: CodeIndex,
  words: string[],
  options: SearchOptions = {},
): Promise<SearchResults | TextResults> {
  const asText = async (terms: string[], file: string[]): Promise<TextResults> =>
    await (await import("./text.ts")).searchText(index, terms.join(" "), { ...options, file });
  if (options.text || options.regex) {
    const filters = words.length > 1 ? words.filter((word) => /^file:\S+$/.test(word)) : [];
    return await asText(words.filter((word) => !filters.includes(word)), parseQuery(filters).file);
  }
  const query = parseQuery(words);
  const found = await searchSymbols(index, query, options.limit);
  if (found.total) return found;
  const { skipsExplaining } = await import("../skips.ts");
  const text = query.terms.length ? await asText(query.terms, query.file) : undefined;
  return { ...found, text, skipped: skipsExplaining(index, query.terms[0] ?? "") };
}
