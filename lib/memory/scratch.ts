/** What the memory keeps in the working tree's scratch folder, where a sandboxed agent can write. */
import { git } from "../workspace/git.ts";
import { prepareScratch, SCRATCH } from "../workspace/places.ts";
import { lstat, readFolder, readTextWithin } from "../workspace/read.ts";
import { displayPath, type Workspace } from "../workspace/workspace.ts";
import { appendFile, remove, writeFile } from "../workspace/write.ts";
import type { Draft } from "./notes/draft.ts";

const PENDING = `${SCRATCH}/pending`;
const WRITTEN = `${SCRATCH}/written`;
const VERSION = 1;

/** A write that waits because its store could not be written: a note, or a whole file. */
export type Waiting = { path: string } & ({ draft: Draft } | { text: string });

/** What no download can know of the folder that it lands in, and a renamed folder keeps. */
function folderMark({ root }: Workspace): string {
  const info = lstat(root);
  return `${info?.ino ?? info?.birthtime?.getTime()}`;
}

/** Keeps a write for the next memory command. */
export function leaveWaiting(workspace: Workspace, waiting: Waiting): void {
  const name = `memory-${Date.now()}-${crypto.randomUUID().slice(0, 8)}.json`;
  const record = JSON.stringify({ version: VERSION, folder: folderMark(workspace), ...waiting });
  prepareScratch(workspace);
  writeFile(workspace.root, `${PENDING}/${name}`, record, { mode: 0o600 });
}

/** The writes that wait, oldest first, each with the file that holds it. */
export async function waitingWrites(workspace: Workspace): Promise<(Waiting & { file: string })[]> {
  const { root } = workspace;
  const files = readFolder(`${root}/${PENDING}`).map(({ name }) => `${PENDING}/${name}`)
    .filter((file) => /\/memory-[\w-]+\.json$/.test(file)).sort();
  if (!files.length || (await git(root, ["ls-files", "--", SCRATCH])).stdout) return [];
  return files.flatMap((file) => {
    try {
      const { version, folder, ...waiting } = JSON.parse(readTextWithin(root, file)!);
      return version === VERSION && folder === folderMark(workspace) ? { ...waiting, file } : [];
    } catch {
      return [];
    }
  });
}

/** Keeps a text that was refused, so that it is not typed again. Returns where, if it could. */
export function keepRefused(workspace: Workspace, kind: string, text: string): string | null {
  const path = `${SCRATCH}/refused/${kind}-${crypto.randomUUID().slice(0, 6)}.md`;
  try {
    prepareScratch(workspace);
    writeFile(workspace.root, path, text, { mode: 0o600 });
    return displayPath(workspace, path);
  } catch {
    return null;
  }
}

/** Notes down files that quipu wrote, for the next wrap to commit. */
export function recordWritten(workspace: Workspace, paths: string[]): void {
  try {
    prepareScratch(workspace);
    const text = paths.map((path) => `${path}\n`).join("");
    appendFile(workspace.root, WRITTEN, text, { disposable: true });
  } catch { /* The wrap then names them among the changes that it left. */ }
}

/** The files that quipu wrote since the memory was last clean. */
export function writtenFiles({ root }: Workspace): Set<string> {
  return new Set(readTextWithin(root, WRITTEN)?.split("\n").filter(Boolean));
}

/** Takes committed files off that list. */
export function forgetWritten(workspace: Workspace, paths: string[]): void {
  const left = [...writtenFiles(workspace)].filter((path) => !paths.includes(path));
  try {
    if (!left.length) remove(workspace.root, WRITTEN);
    else writeFile(workspace.root, WRITTEN, `${left.join("\n")}\n`, { disposable: true });
  } catch { /* A file on the list that has no change is passed over. */ }
}
