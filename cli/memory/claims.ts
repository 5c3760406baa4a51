/** What the commands that take a list of files to commit share. */
import type { Memory } from "../../lib/memory/layout.ts";
import { typedPath } from "../../lib/memory/sync/changes.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { switchFlag, textFlag } from "../command.ts";

/** The flags that say how a commit ends. */
export interface CommitFlags {
  message?: string;
  push?: boolean;
  noPush?: boolean;
  token?: string;
}

/** {@link CommitFlags}, for the flag parser. */
export const COMMIT_FLAGS = {
  message: textFlag("text", "The commit message"),
  push: switchFlag("Push this repository too, with all its commits"),
  noPush: switchFlag("Pull the stores, and push nothing"),
  token: textFlag("token", "What `memory lock acquire` printed, if you hold the lock"),
};

/** True to push everything, false to push nothing, or else the settings decide. */
export function pushOf({ push, noPush }: CommitFlags): boolean | undefined {
  if (push && noPush) throw new QuipuError("--push and --no-push contradict", "give one of them");
  return push || (noPush ? false : undefined);
}

/** The files that were typed, spelled from the root. Throws if there are none. */
export function claimsOf(memory: Memory, typed: string[]): string[] {
  if (!typed.length) {
    throw new QuipuError("no files were named", "name each file that this session wrote");
  }
  return [...new Set(typed.map((path) => typedPath(memory, path)))];
}
