/** The memory's caches. One that is damaged, old, or came with a repository is not there. */
import { hashBytes } from "../../workspace/hash.ts";
import { prepareScratch, SCRATCH } from "../../workspace/places.ts";
import { decode, lstat, readBytes } from "../../workspace/read.ts";
import { VERSION } from "../../workspace/version.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { writeFile } from "../../workspace/write.ts";
import { folderMark } from "./mark.ts";

/** Raised whenever the shape of any of the caches changes. */
const FORMAT = 1;

function sealOf(workspace: Workspace, bytes: Uint8Array): string {
  return `${VERSION} ${FORMAT} ${folderMark(workspace)} ${hashBytes(bytes)}\n`;
}

/** What {@link writeCache} stored under a name; null if it cannot be trusted. */
export function readCache<T>(workspace: Workspace, name: string): T | null {
  const path = `${workspace.root}/${SCRATCH}/cache/${name}`;
  try {
    const bytes = lstat(path)?.isFile && readBytes(path);
    if (!bytes) return null;
    const start = bytes.indexOf(10) + 1;
    const body = bytes.subarray(start);
    const sound = decode(bytes.subarray(0, start)) === sealOf(workspace, body);
    return sound ? JSON.parse(decode(body)) : null;
  } catch {
    return null;
  }
}

/** Stores a value as JSON, and says whether that could be written. */
export function writeCache(workspace: Workspace, name: string, value: unknown): boolean {
  const encoder = new TextEncoder();
  const body = encoder.encode(JSON.stringify(value));
  const data = [encoder.encode(sealOf(workspace, body)), body];
  try {
    prepareScratch(workspace);
    writeFile(workspace.root, `${SCRATCH}/cache/${name}`, data, { disposable: true, mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}
