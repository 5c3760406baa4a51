import { lstat } from "../../workspace/read.ts";
import { settledStamp } from "../../workspace/stamps.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Anchor, anchorLine } from "../notes/header.ts";
import { readCache, writeCache } from "../scratch/cache.ts";

const CACHE = "verdicts";

interface Entry {
  stamp: number;
  found: Record<string, string>;
}

/**
 * What a look for an anchor in a file found, for as long as that file has not changed: the
 * fingerprint of the code in the anchor's own place, or "" where the code was not to be found.
 */
export class Verdicts {
  readonly #workspace: Workspace;
  readonly #checked = new Map<string, Entry>();
  readonly #stored: Map<string, Entry>;
  #changed = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#stored = new Map(readCache<[string, Entry][]>(workspace, CACHE));
  }

  #entry(file: string): Entry {
    if (!this.#checked.has(file)) {
      const info = lstat(`${this.#workspace.root}/${file}`);
      // The file may have been read at any time since this process began.
      const stamp = info ? settledStamp(info, performance.timeOrigin) : NaN;
      const stored = this.#stored.get(file);
      this.#checked.set(file, stored?.stamp === stamp ? stored : { stamp, found: {} });
    }
    return this.#checked.get(file)!;
  }

  /** What is known of an anchor in a file; undefined if nothing is. */
  get(file: string, anchor: Anchor): string | undefined {
    return this.#entry(file).found[anchorLine(anchor)];
  }

  /** Records what was found. */
  set(file: string, anchor: Anchor, found: string): void {
    this.#changed ||= this.get(file, anchor) !== found;
    this.#entry(file).found[anchorLine(anchor)] = found;
  }

  /** Keeps what was learned, if that can be written. */
  save(): void {
    if (!this.#changed) return;
    const files = [...new Map([...this.#stored, ...this.#checked])].filter(([, { stamp }]) =>
      stamp
    );
    writeCache(this.#workspace, CACHE, files);
  }
}
