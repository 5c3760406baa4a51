/** The state of the index. */
import type { CodeIndex, SkippedFile } from "./index/mod.ts";

/** What the index covers. */
export interface IndexStatus {
  root: string;
  /** Files listed, source files among them, and source files parsed so far. */
  files: number;
  sources: number;
  parsed: number;
  languages: { name: string; files: number; engine: string }[];
  skipped: SkippedFile[];
  /** The size of the cache; 0 where it cannot be kept. */
  cache_bytes: number;
}

/** Describes an index without parsing anything. */
export function indexStatus(index: CodeIndex): IndexStatus {
  const { entries } = index;
  const counts = new Map<string, number>();
  for (const { language } of entries) counts.set(language, (counts.get(language) ?? 0) + 1);
  const parsed = entries.filter(({ path }) => index.known(path)).length;
  return {
    root: index.workspace.root,
    files: index.paths.length,
    sources: entries.length,
    parsed,
    languages: [...counts].sort((a, b) => b[1] - a[1]).map(([name, files]) => ({
      name,
      files,
      engine: "tree-sitter",
    })),
    skipped: index.skipped,
    cache_bytes: index.cache.size(),
  };
}
