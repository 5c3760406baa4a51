import { decode } from "../workspace/read.ts";
import { readContent } from "./index/content.ts";
import type { CodeIndex, SkippedFile } from "./index/mod.ts";

/** The skipped files that could hold a text: those that do, and those that cannot be looked into. */
export function skipsExplaining(index: CodeIndex, text: string): SkippedFile[] {
  return index.skipped.filter(({ file, reason }) => {
    if (/^(larger|UTF-16|not readable)/.test(reason)) return true;
    const { bytes } = readContent(index.workspace.root, file, 0);
    return !bytes || decode(bytes).includes(text);
  });
}
