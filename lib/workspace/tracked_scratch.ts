import { QuipuError } from "./errors.ts";
import { git } from "./git.ts";
import { SCRATCH } from "./places.ts";
import type { Workspace } from "./workspace.ts";

/** Whether the scratch folder came with the repository: git may not ignore it, and it is not ours. */
export async function isScratchTracked({ root, git: folders }: Workspace): Promise<boolean> {
  return Boolean(folders && (await git(root, ["ls-files", "--", SCRATCH])).stdout);
}

/** Throws if {@link isScratchTracked}, as what is left there would never be taken. */
export async function refuseTrackedScratch(workspace: Workspace): Promise<void> {
  if (!await isScratchTracked(workspace)) return;
  throw new QuipuError(`${SCRATCH} is tracked by git`, `run git rm -r --cached ${SCRATCH}`);
}
