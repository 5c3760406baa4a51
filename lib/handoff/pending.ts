/** Narratives written inside a sandbox wait in the working tree until a hook takes them. */
import { withLock } from "../workspace/lock.ts";
import { prepareScratch, SCRATCH, stateFolder } from "../workspace/places.ts";
import { lstat, readFolder, readText, realPath } from "../workspace/read.ts";
import { isScratchTracked, refuseTrackedScratch } from "../workspace/tracked_scratch.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { remove, writeFile } from "../workspace/write.ts";
import type { Head } from "./head.ts";
import {
  branchNarratives,
  isNarrative,
  type Narrative,
  readHistory,
  restoreNarrative,
  type StoredNarrative,
  storeNarrative,
} from "./history.ts";
import { seal, unseal } from "./signing.ts";

const FOLDER = `${SCRATCH}/pending`;
const LARGEST_FILE = 256 * 1024;
const MOST_FILES = 50;

type Waiting = Narrative & { repository: string };

/** Leaves a filtered narrative for the next hook, signed and bound to this repository. */
export async function leavePending(workspace: Workspace, narrative: Narrative): Promise<void> {
  await refuseTrackedScratch(workspace);
  const sealed = await seal({ ...narrative, repository: stateFolder(workspace) });
  prepareScratch(workspace);
  writeFile(workspace.root, `${FOLDER}/narrative-${narrative.id}.json`, sealed, { mode: 0o600 });
}

/** The narratives that wait, oldest first. Files that quipu did not write here are left alone. */
export async function pendingNarratives(workspace: Workspace): Promise<Narrative[]> {
  const folder = `${workspace.root}/${FOLDER}`;
  if (!lstat(folder) || realPath(folder) !== folder) return [];
  const files = readFolder(folder).filter(({ name, isFile }) => isFile && /^narrative-/.test(name));
  if (!files.length || await isScratchTracked(workspace)) return [];
  const found: Narrative[] = [];
  for (const { name } of files.slice(0, MOST_FILES)) {
    if ((lstat(`${folder}/${name}`)?.size ?? 0) > LARGEST_FILE) continue;
    const opened = await unseal<Waiting>(readText(`${folder}/${name}`) ?? "", isNarrative);
    if (!opened?.verified || name !== `narrative-${opened.record.id}.json`) continue;
    const { repository, ...narrative } = opened.record;
    if (repository === stateFolder(workspace)) found.push(narrative);
  }
  return found.sort((a, b) => a.at - b.at);
}

/** Moves the narratives that wait into the history, each once. */
export async function takePending(workspace: Workspace): Promise<void> {
  const waiting = await pendingNarratives(workspace);
  if (!waiting.length) return;
  await withLock(stateFolder(workspace), "pending.lock", async () => {
    const taken = new Set((await readHistory(workspace)).map(({ id }) => id));
    for (const narrative of waiting) {
      // A run that was cut short may have reached the history, and no further.
      await (taken.has(narrative.id) ? restoreNarrative : storeNarrative)(workspace, narrative);
      remove(workspace.root, `${FOLDER}/narrative-${narrative.id}.json`);
    }
  }, 1000);
}

/** The current branch's narratives, newest first, with those that still wait for a hook. */
export async function currentNarratives(
  { workspace, head }: { workspace: Workspace; head: Head },
): Promise<StoredNarrative[]> {
  const waiting = (await pendingNarratives(workspace)).filter(({ branch }) =>
    branch === head.branch
  )
    .map((narrative) => ({ ...narrative, verified: true }));
  return [...waiting, ...await branchNarratives(workspace, head.branch)].sort((a, b) =>
    b.at - a.at
  );
}
