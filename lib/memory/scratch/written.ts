/**
 * Which files quipu wrote, for the next wrap to commit. Each write has a record of its own, so
 * clearing the records that were seen never loses one that another process adds meanwhile.
 */
import { prepareScratch, SCRATCH } from "../../workspace/places.ts";
import { readFolder, readTextWithin } from "../../workspace/read.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { remove, writeFile } from "../../workspace/write.ts";
import { folderMark } from "./mark.ts";

const FOLDER = `${SCRATCH}/written`;

/** A file that was written, and the record that says so. Both are paths from the root. */
export interface Written {
  path: string;
  record: string;
}

/** Notes down files that have just been written. */
export function recordWritten(workspace: Workspace, paths: string[]): void {
  try {
    prepareScratch(workspace);
    for (const path of paths) {
      const record = `${FOLDER}/${folderMark(workspace)}-${crypto.randomUUID()}`;
      writeFile(workspace.root, record, path, { disposable: true });
    }
  } catch { /* The wrap then names them among the changes that it left. */ }
}

/** The records, in no order. */
export function readWritten(workspace: Workspace): Written[] {
  const { root } = workspace;
  const own = `${folderMark(workspace)}-`;
  return readFolder(`${root}/${FOLDER}`).flatMap(({ name }) => {
    const record = `${FOLDER}/${name}`;
    const path = name.startsWith(own) && readTextWithin(root, record);
    return path ? { path, record } : [];
  });
}

/** Clears records whose files have been committed. */
export function forgetWritten({ root }: Workspace, written: Written[]): void {
  try {
    for (const { record } of written) remove(root, record);
  } catch { /* A record of a file that has no change is passed over. */ }
}
