/**
 * Puts a branch's own commits on top of the remote's. The rebase happens in a worktree of its own,
 * so the real one is never left in the middle of it, and its staged and unstaged work stays as it is.
 */
import { QuipuError } from "../../workspace/errors.ts";
import { hashText } from "../../workspace/hash.ts";
import { lstat } from "../../workspace/read.ts";
import { remove } from "../../workspace/write.ts";
import { treeAround } from "../files.ts";
import { someOf } from "../findings.ts";
import { advance } from "./advance.ts";
import { isMemoryFile, type Repository } from "./changes.ts";
import { type Conflict, settleConflicts, unmergedFiles } from "./conflicts.ts";
import { gitIn, outputOf } from "./run_git.ts";

/** Each of a repository's working trees has a temporary one of its own. */
function worktreeName(gitDir: string): string {
  return `quipu-sync-${hashText(gitDir).toString(36)}`;
}

/** Removes the temporary worktree, even one that was half made and would stop git from fetching. */
export function discardWorktree({ root, gitDir }: Repository): void {
  const { commonDir } = treeAround(root).git!;
  remove(commonDir, `worktrees/${worktreeName(gitDir)}`, { recursive: true });
  remove(gitDir, worktreeName(gitDir), { recursive: true });
}

/** Whether a run that was cut short has left its temporary worktree behind. */
export function hasWorktree({ gitDir }: Repository): boolean {
  return Boolean(lstat(`${gitDir}/${worktreeName(gitDir)}`));
}

async function rebased(
  repository: Repository,
  head: string,
  upstream: string,
  conflicts: Conflict[],
): Promise<string> {
  const { root, gitDir } = repository;
  const tree = `${gitDir}/${worktreeName(gitDir)}`;
  const [outer, run] = [gitIn(root), gitIn(tree)];
  discardWorktree(repository);
  try {
    outputOf(await outer("worktree", "add", "--force", "--force", "--detach", tree, head));
    let step = await run("rebase", "--merge", upstream);
    while (!step.ok) {
      const unmerged = await unmergedFiles(run);
      if (!unmerged.length) outputOf(step);
      const foreign = unmerged.filter((inner) => !isMemoryFile(repository, inner));
      if (foreign.length) {
        throw new QuipuError(
          `conflict in ${someOf(foreign)}: yours is committed here, and the other is on the remote`,
          "join them with git pull --rebase, then push",
          1,
        );
      }
      conflicts.push(...await settleConflicts(run, tree, unmerged));
      step = await run(
        "rebase",
        (await run("diff", "--cached", "--quiet")).ok ? "--skip" : "--continue",
      );
    }
    return outputOf(await run("rev-parse", "HEAD"));
  } finally {
    discardWorktree(repository);
  }
}

/** Brings in a fetched `upstream`. Returns the conflicts, all of which have both versions kept. */
export async function integrate(repository: Repository, upstream: string): Promise<Conflict[]> {
  const run = gitIn(repository.root);
  const head = (await run("rev-parse", "-q", "--verify", "HEAD")).stdout.trim() || null;
  const contains = async (a: string, b: string): Promise<boolean> =>
    (await run("merge-base", "--is-ancestor", b, a)).ok;
  if (head && await contains(head, upstream)) return [];
  const conflicts: Conflict[] = [];
  const target = head && !await contains(upstream, head)
    ? await rebased(repository, head, upstream, conflicts)
    : outputOf(await run("rev-parse", upstream));
  await advance(repository, head, target);
  return conflicts;
}
