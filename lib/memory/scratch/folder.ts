/** The working tree's scratch folder, where a sandboxed agent can write. */
import { git } from "../../workspace/git.ts";
import { SCRATCH } from "../../workspace/places.ts";
import { lstat } from "../../workspace/read.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Whether it came with the repository, so that git may not ignore it and nothing in it is ours. */
export async function isScratchTracked({ root, git: folders }: Workspace): Promise<boolean> {
  return Boolean(folders && (await git(root, ["ls-files", "--", SCRATCH])).stdout);
}

/** What no download can know of the folder that it lands in, and a renamed folder keeps. */
export function folderMark({ root }: Workspace): string {
  const info = lstat(root);
  return `${info?.ino ?? info?.birthtime?.getTime()}`;
}
