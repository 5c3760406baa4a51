/** The log of which notes were opened, kept per working copy and never committed. */
import { withLock } from "../workspace/lock.ts";
import { prepareScratch, SCRATCH } from "../workspace/places.ts";
import { lstat, readTextWithin } from "../workspace/read.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { appendFile, writeFile } from "../workspace/write.ts";
import { today } from "./dates.ts";
import { addMissingLines } from "./files.ts";

const LOG = ".floppy/heat.log";
/** Used where a sandbox keeps the usual log from being hidden from git. */
const SPARE_LOG = `${SCRATCH}/heat.log`;
const LINES_MAX = 5000;
const LINES_KEPT = 4000;

/** What the log says. */
export interface Heat {
  /** The date of its first line; "" if it is empty. */
  since: string;
  /** How often each note was opened, by name. */
  opens: Map<string, number>;
}

async function append(workspace: Workspace, log: string, text: string): Promise<void> {
  const { root } = workspace;
  appendFile(root, log, text, { disposable: true });
  // No line is shorter than a date and a one-letter name.
  if ((lstat(`${root}/${log}`)?.size ?? 0) < LINES_MAX * 13) return;
  const read = (): string[] => readTextWithin(root, log)!.split("\n");
  if (read().length <= LINES_MAX + 1) return;
  prepareScratch(workspace);
  await withLock(root, `${SCRATCH}/heat.lock`, () => {
    writeFile(root, log, read().slice(-LINES_KEPT - 1).join("\n"), { disposable: true });
  }, 200);
}

/** Logs that these notes were opened, and says whether that could be written. */
export async function logHeat(workspace: Workspace, slugs: string[]): Promise<boolean> {
  if (!slugs.length) return true;
  const text = slugs.map((slug) => `${today()} ${slug.replace(/\s/g, "-")}\n`).join("");
  for (const log of [LOG, SPARE_LOG]) {
    try {
      if (log === SPARE_LOG) prepareScratch(workspace);
      else if (workspace.git) addMissingLines(workspace.git.commonDir, "info/exclude", [`${LOG}*`]);
      await append(workspace, log, text);
      return true;
    } catch { /* Try the next place. */ }
  }
  return false;
}

/** The log's content; null if there is no log. */
export function readHeat({ root }: Workspace): Heat | null {
  const logs = [LOG, SPARE_LOG].map((log) => readTextWithin(root, log));
  if (logs.every((text) => text === null)) return null;
  const heat: Heat = { since: "", opens: new Map() };
  for (const [, date, slug] of logs.join("\n").matchAll(/^(\d{4}-\d\d-\d\d) (\S+)/gm)) {
    if (!heat.since || date! < heat.since) heat.since = date!;
    heat.opens.set(slug!, (heat.opens.get(slug!) ?? 0) + 1);
  }
  return heat;
}
