/** Search by name, and failing that by path and by text. */
import type { CodeIndex, SkippedFile } from "../index/mod.ts";
import { comparePaths } from "../symbols.ts";
import { fileFilter, parseQuery, type Query } from "./query.ts";
import { searchSymbols, type SymbolResults } from "./symbols.ts";
import type { TextResults } from "./text.ts";

/** How a search is read, and how many results it returns. */
export interface SearchOptions {
  text?: boolean;
  regex?: boolean;
  limit?: number;
}

/** Symbols or else the files and the text that match, and the skipped files that could hold more. */
export interface SearchResults extends SymbolResults {
  files?: string[];
  text?: TextResults;
  skipped: SkippedFile[];
}

/** The files whose paths hold every term, unless the search asks for something of a symbol. */
function matchingFiles(index: CodeIndex, query: Query): string[] {
  if (query.kind.length || query.in.length || query.sig.length) return [];
  const filters = [query.file, ...query.terms.map((term) => [term.toLowerCase()])]
    .map((file) => fileFilter({ file }));
  return index.paths.filter((path) => filters.every((passes) => passes(path))).sort(comparePaths);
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
  // That a bundle repeats a name is worth saying only if nothing else has it.
  const matters = ({ reason }: SkippedFile): boolean => !found.total || reason !== "minified";
  const passes = fileFilter(query);
  const skipped = index.skipped.some(matters)
    ? (await import("../skips.ts")).skipsExplaining(index, query.terms[0] ?? "")
      .filter((one) => matters(one) && passes(one.file))
    : [];
  if (found.total) {
    // A test is often titled with the message that it expects, and the message is what is sought.
    const isMessage = query.terms.some((term) => term.includes(" ")) && !query.kind.length;
    return { ...found, skipped, ...isMessage && { text: await asText(query.terms, query.file) } };
  }
  const text = query.terms.length ? await asText(query.terms, query.file) : undefined;
  const files = matchingFiles(index, query);
  return { ...found, files, text, skipped };
}
