/** Writes notes and their pointers. Where a store cannot be written, they wait and are not lost. */
import { QuipuError } from "../../workspace/errors.ts";
import { lstat } from "../../workspace/read.ts";
import { remove } from "../../workspace/write.ts";
import { isUnwritable, reachFile, whileWriting, writeMemoryFile } from "../files.ts";
import { type Memory, realFile } from "../layout.ts";
import { isNarrativeFile } from "../narratives.ts";
import { leaveWaiting, recordWritten, waitingWrites } from "../scratch.ts";
import { type Draft, nameOf } from "./draft.ts";
import { checkPrivacy, type Plan, planNote } from "./plan.ts";
import { addPointer, EMPTY_INDEX, rootIndex } from "./pointers.ts";
import { notesBearingOn } from "./shortlist.ts";

/** What came of a write. */
export interface Saved {
  path: string;
  /** The files that were changed: this one and its indexes. */
  changed: string[];
  /** It waits for the next memory command. */
  pending: boolean;
}

/** Creates the root index if there is none. Returns its path if it did. */
export function ensureRootIndex(memory: Memory): string[] {
  const real = realFile(memory, rootIndex(memory));
  if (!real || lstat(real)) return [];
  try {
    writeMemoryFile(memory, rootIndex(memory), EMPTY_INDEX, { exclusive: true });
    return [rootIndex(memory)];
  } catch (failure) {
    if (failure instanceof Deno.errors.AlreadyExists) return [];
    throw failure;
  }
}

function writeNote(memory: Memory, draft: Draft, first: Plan): Promise<string[]> {
  return whileWriting(memory, first.note.real, async () => {
    let plan = first;
    // Another writer may have come between the plan and the lock.
    if (plan.former || lstat(plan.note.real)) {
      plan = await planNote(memory, notesBearingOn(memory, draft), draft);
    }
    const { note, data, former } = plan;
    writeMemoryFile(memory, note.path, data);
    const indexes = note.scope.name === "project"
      ? addPointer(memory, note.path, note.description, former?.description)
      : ensureRootIndex(memory);
    recordWritten(memory.workspace, [note.path, ...indexes]);
    return [note.path, ...indexes];
  });
}

async function writeWhole(memory: Memory, path: string, text: string): Promise<string[]> {
  await checkPrivacy(memory, path);
  await whileWriting(memory, reachFile(memory, path), () => writeMemoryFile(memory, path, text));
  const changed = [path, ...ensureRootIndex(memory)];
  recordWritten(memory.workspace, changed);
  return changed;
}

/** Whether a write may work later: it met a sandbox, a full disk, or a lock that was held too long. */
function mayWorkLater(failure: unknown): boolean {
  return isUnwritable(failure) || failure instanceof QuipuError && failure.exitCode === 1;
}

async function orWait(
  path: string,
  write: () => Promise<string[]>,
  wait: () => void,
): Promise<Saved> {
  try {
    return { path, changed: await write(), pending: false };
  } catch (failure) {
    if (!mayWorkLater(failure)) throw failure;
    try {
      wait();
    } catch {
      throw failure;
    }
    return { path, changed: [], pending: true };
  }
}

/** Writes a planned note. */
export function saveNote(memory: Memory, draft: Draft, plan: Plan): Promise<Saved> {
  const { path } = plan.note;
  const wait = (): void => leaveWaiting(memory.workspace, { path, draft });
  return orWait(path, () => writeNote(memory, draft, plan), wait);
}

/** Writes a whole file, such as a status. */
export function saveFile(memory: Memory, path: string, text: string): Promise<Saved> {
  const wait = (): void => leaveWaiting(memory.workspace, { path, text });
  return orWait(path, () => writeWhole(memory, path, text), wait);
}

async function deliverNote(memory: Memory, draft: Draft): Promise<string[]> {
  const notes = notesBearingOn(memory, draft);
  const plan = await planNote(memory, notes, draft).catch(() => null);
  if (plan) return await writeNote(memory, draft, plan);
  // Its name was taken while it waited, and both notes are kept.
  const renamed = { ...draft, name: `${nameOf(draft)}-${crypto.randomUUID().slice(0, 4)}` };
  return await writeNote(memory, renamed, await planNote(memory, notes, renamed));
}

/** Makes the writes that wait, as far as that is possible now. Returns the paths written. */
export async function deliverWaiting(memory: Memory): Promise<string[]> {
  const delivered: string[] = [];
  for (const waiting of await waitingWrites(memory.workspace)) {
    try {
      const [path] = "draft" in waiting
        ? await deliverNote(memory, waiting.draft)
        : isOwnFile(memory, waiting.path)
        ? await writeWhole(memory, waiting.path, waiting.text)
        : [];
      remove(memory.workspace.root, waiting.file);
      if (path) delivered.push(path);
    } catch { /* It goes on waiting, and `memory status` says so. */ }
  }
  return delivered;
}

/** Whether a path is one of those that a wrap writes whole. */
function isOwnFile(memory: Memory, path: string): boolean {
  const { status, personalStatus } = memory.config;
  return path.endsWith(".md") && [status, personalStatus].includes(path) ||
    isNarrativeFile(memory, path);
}
