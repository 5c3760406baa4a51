/** Writes that wait in the scratch folder, because their store could not be written. */
import { prepareScratch, SCRATCH } from "../../workspace/places.ts";
import { readFolder, readTextWithin } from "../../workspace/read.ts";
import { isScratchTracked, refuseTrackedScratch } from "../../workspace/tracked_scratch.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { writeFile } from "../../workspace/write.ts";
import type { Draft } from "../notes/draft.ts";
import { folderMark } from "./mark.ts";

const FOLDER = `${SCRATCH}/pending`;
const VERSION = 1;

/** A note, or a whole file. */
export type Waiting = { path: string } & ({ draft: Draft } | { text: string });

/** Keeps a write for the next memory command. */
export async function leaveWaiting(workspace: Workspace, waiting: Waiting): Promise<void> {
  await refuseTrackedScratch(workspace);
  const name = `memory-${Date.now()}-${crypto.randomUUID().slice(0, 8)}.json`;
  const record = JSON.stringify({ version: VERSION, folder: folderMark(workspace), ...waiting });
  prepareScratch(workspace);
  writeFile(workspace.root, `${FOLDER}/${name}`, record, { mode: 0o600 });
}

/** The files that hold waiting writes, oldest first, whether or not they can be used. */
export function waitingFiles({ root }: Workspace): string[] {
  return readFolder(`${root}/${FOLDER}`).map(({ name }) => `${FOLDER}/${name}`)
    .filter((file) => /\/memory-[\w-]+\.json$/.test(file)).sort();
}

/** Whether a record's fields are all texts. Throws if it is not even of the right shape. */
function isSound(waiting: Waiting): boolean {
  const isText = (value: unknown): boolean => typeof value === "string";
  if (!("draft" in waiting)) return [waiting.path, waiting.text].every(isText);
  const { title, body, anchors = [], replace: _, ...rest } = waiting.draft;
  const parts = anchors.flatMap(({ file, symbol, hash }) => [file, symbol, hash]);
  return [title, body, ...Object.values(rest), ...parts].every(isText);
}

/** The sound writes that were left in this very folder, each with the file that holds it. */
export async function waitingWrites(workspace: Workspace): Promise<(Waiting & { file: string })[]> {
  const files = waitingFiles(workspace);
  if (!files.length || await isScratchTracked(workspace)) return [];
  return files.flatMap((file) => {
    try {
      const { version, folder, ...waiting } = JSON.parse(readTextWithin(workspace.root, file)!);
      const own = version === VERSION && folder === folderMark(workspace);
      return own && isSound(waiting) ? { ...waiting, file } : [];
    } catch {
      return [];
    }
  });
}
