import { compareText, oneLine } from "../../workspace/text.ts";
import type { SourceFile } from "../index/mod.ts";
import { linesOf } from "../lines.ts";
import { enclosing, pathTier, qualifiedName } from "../symbols.ts";
import type { Target } from "./targets.ts";

/** A use of a symbol, as commands report it. */
export interface Reference {
  /** From the repository's root, with `/`. */
  file: string;
  line: number;
  column: number;
  /** Its line, trimmed; of a very long line, the part around it. */
  text: string;
  /** The symbol around it; null at top level. */
  in: string | null;
  /** Whether scope, an import or a declared type ties it to the definition. */
  certain: boolean;
}

/** A use as the engine finds it. `target` is absent where only the spelling was sought. */
export interface Use {
  file: SourceFile;
  at: number;
  word: string;
  certain: boolean;
  target?: Target;
}

const MAX_TEXT = 200;

/** A use as commands report it. */
export function toReference(
  { file, at, certain }: Pick<Use, "file" | "at" | "certain">,
): Reference {
  const lines = linesOf(file);
  const line = lines.lineAt(at);
  const start = lines.start(line), end = lines.start(line + 1);
  const from = at - start > MAX_TEXT - 40 ? at - MAX_TEXT / 2 : start;
  const part = file.text.slice(from, Math.min(end, from + MAX_TEXT * 2)).trim();
  const text = (from > start ? "…" : "") +
    (part.length > MAX_TEXT ? oneLine(part, MAX_TEXT) : part);
  const around = enclosing(file, at);
  const name = around && qualifiedName(around);
  return { file: file.path, line, column: at - start + 1, text, in: name, certain };
}

/** How many folders two paths have in common. */
function sharedFolders(a: string, b: string): number {
  let count = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") count++;
  return count;
}

/**
 * Uses in the order of a report: the certain ones first, in each part source before tests, and then
 * the files that are nearest to the definition.
 */
export function sortUses(uses: Use[]): Use[] {
  const ranks = new Map<SourceFile, { tier: number; near: number }>();
  for (const { file, target } of uses) {
    if (ranks.has(file)) continue;
    const near = sharedFolders(file.path, target?.file.path ?? "");
    ranks.set(file, { tier: pathTier(file.path), near });
  }
  return uses.sort((a, b) => {
    const first = ranks.get(a.file)!, second = ranks.get(b.file)!;
    return Number(b.certain) - Number(a.certain) || first.tier - second.tier ||
      second.near - first.near || compareText(a.file.path, b.file.path) || a.at - b.at;
  });
}
