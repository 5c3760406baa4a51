/** The branch and commit, read from git's files so that a turn's hooks start no program. */
import { git } from "../workspace/git.ts";
import { lstat, readText } from "../workspace/read.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** What stands for the branch when HEAD is detached. No branch can have this name. */
export const DETACHED = "detached HEAD";

/** What stands for the branch in a project without git. */
export const NO_GIT = "no git";

/** Where a working tree is in its history. */
export interface Head {
  /** During a rebase, the branch being rebased. */
  branch: string;
  /** Null before the first commit. */
  commit: string | null;
}

function readRef(folder: string, ref: string): string | undefined {
  const loose = readText(`${folder}/${ref}`);
  if (loose !== null) return loose.trim();
  const packed = readText(`${folder}/packed-refs`) ?? "";
  const end = packed.indexOf(` ${ref}\n`);
  return end < 0 ? undefined : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
}

/** The current branch and commit. */
export async function readHead({ root, git: folders }: Workspace): Promise<Head> {
  if (!folders) return { branch: NO_GIT, commit: null };
  const { dir, commonDir } = folders;
  const ask = async (...args: string[]): Promise<string> => (await git(root, args)).stdout.trim();
  const head = readText(`${dir}/HEAD`)?.trim() ?? "";
  let ref = head.match(/^ref: (.+)/)?.[1];
  // The reftable format leaves this name in HEAD, and keeps the truth in binary files.
  if (ref === "refs/heads/.invalid") ref = await ask("symbolic-ref", "-q", "HEAD");
  const loose = ref === undefined ? head : ref && readRef(commonDir, ref);
  const commit = loose && /^[0-9a-f]{40,64}$/.test(loose)
    ? loose
    : await ask("rev-parse", "-q", "--verify", "HEAD");
  ref ||= (readText(`${dir}/rebase-merge/head-name`) ?? readText(`${dir}/rebase-apply/head-name`))
    ?.trim();
  return { branch: ref?.match(/^refs\/heads\/(.+)/)?.[1] ?? DETACHED, commit: commit || null };
}

/** When the working tree last changed branch. */
export function switchedAt({ git }: Workspace): number {
  return git && lstat(`${git.dir}/HEAD`)?.mtime?.getTime() || 0;
}

/** Whether a branch was there before `time`, as far as its reflog tells. */
export function existedBefore({ git }: Workspace, branch: string, time: number): boolean {
  const path = `${git?.commonDir}/logs/refs/heads/${branch}`;
  const log = git && lstat(path);
  if (!log?.isFile) return false;
  const second = Number(readText(path)?.match(/> (\d+) [+-]\d{4}/)?.[1]) * 1000;
  // The log counts whole seconds; its file's age settles a tie.
  return second + 1000 <= time || ((log.birthtime ?? log.mtime)?.getTime() ?? Infinity) < time;
}

/** The name that a branch had before it was last renamed, as far as its reflog tells. */
export function formerName({ git }: Workspace, branch: string): string | undefined {
  const path = `${git?.commonDir}/logs/refs/heads/${branch}`;
  const log = git && lstat(path)?.isFile ? readText(path) : null;
  return [...log?.matchAll(/\tBranch: renamed refs\/heads\/(\S+) to /g) ?? []].at(-1)?.[1];
}

/** Where something belongs, to end a sentence: "on main", or "here" without git. */
export function onBranch(branch: string): string {
  return branch === NO_GIT ? "here" : `on ${branch}`;
}
