import { decode } from "../workspace/read.ts";
import { readContent } from "./index/content.ts";
import type { CodeIndex, SkippedFile } from "./index/mod.ts";

/** The skipped files that could hold a text: those that do, and those that cannot be looked into. */
export function skipsExplaining(index: CodeIndex, text: string): SkippedFile[] {
  // Without its zero bytes, UTF-16 shows the ASCII parts of the text, and only those.
  const parts = text.split(/\P{ASCII}+/u);
  return index.skipped.filter(({ file, reason }) => {
    const { bytes } = reason.startsWith("larger") ? {} : readContent(index.workspace.root, file, 0);
    const content = bytes && decode(bytes).replaceAll("\0", "");
    return content === undefined || parts.every((part) => content.includes(part));
  });
}
