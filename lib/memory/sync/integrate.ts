/**
 * Puts a branch's own commits on top of the remote's. The rebase happens in a worktree of its own,
 * so the real one is never left in the middle of it, and its staged and unstaged work stays as it is.
 */
import { QuipuError } from "../../workspace/errors.ts";
import { fields, userGit } from "../../workspace/git.ts";
import type { RunResult } from "../../workspace/programs.ts";
import { readBytes } from "../../workspace/read.ts";
import { remove, writeFile } from "../../workspace/write.ts";
import { someOf } from "../findings.ts";
import { isBelow } from "../layout.ts";
import { isIndex } from "../notes/corpus.ts";
import { gitStatus, type Repository } from "./changes.ts";
import { type Conflict, type Git, settleConflicts, unmergedFiles, versionOf } from "./conflicts.ts";
import { mergeIndex } from "./merge_index.ts";

const WORKTREE = "quipu-sync";
const SETTINGS = ["core.hooksPath=/dev/null", "rerere.enabled=false", "rebase.updateRefs=false"];

function gitIn(folder: string): Git {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  const env = { GIT_EDITOR: ":", GIT_LITERAL_PATHSPECS: "1" };
  return (...args) => userGit(folder, [...settings, ...args], { env, input: "" });
}

/** What git printed. Throws, with git's words, if it failed. */
export function outputOf({ ok, stdout, stderr }: RunResult): string {
  if (ok) return stdout.trim();
  const cause = (stderr.trim() || stdout.trim()).replace(/^hint:.*\n?/gm, "").trim();
  throw new QuipuError(cause, "mend that, then try again", 1);
}

function isMemoryFile({ root, isStore, scopes }: Repository, inner: string): boolean {
  return isStore || scopes.some(({ folder }) => isBelow(folder!, `${root}/${inner}`));
}

async function rebased(
  repository: Repository,
  head: string,
  upstream: string,
  conflicts: Conflict[],
): Promise<string> {
  const { root, gitDir } = repository;
  const tree = `${gitDir}/${WORKTREE}`;
  const [outer, run] = [gitIn(root), gitIn(tree)];
  const discard = async (): Promise<void> => {
    await outer("worktree", "remove", "--force", "--force", tree);
    remove(gitDir, WORKTREE, { recursive: true });
  };
  await discard();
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
    await discard();
  }
}

/** Moves the branch and its files. An index with uncommitted pointers keeps them. */
async function advance(repository: Repository, head: string | null, target: string): Promise<void> {
  const { root } = repository;
  const run = gitIn(root);
  const from = head ?? outputOf(await run("mktree"));
  const incoming = fields(
    await run("diff-tree", "-r", "-z", "--name-only", "--diff-filter=AM", from, target),
  );
  const edited = (await gitStatus(root)).filter(({ inner, status }) =>
    [" M", "??"].includes(status) && isIndex(inner) && incoming.includes(inner) &&
    isMemoryFile(repository, inner)
  ).map(({ inner }) => inner);
  const merged: Uint8Array[][] = [];
  for (const inner of edited) {
    const [base, theirs] = await Promise.all(
      [from, target].map((rev) => versionOf(run, rev, inner)),
    );
    merged.push(mergeIndex(base ?? new Uint8Array(), theirs!, readBytes(`${root}/${inner}`)!));
  }
  // Git leaves a file alone whose staged version is already the one that it moves to.
  if (edited.length) outputOf(await run("reset", "-q", target, "--", ...edited));
  await run("update-index", "-q", "--refresh");
  const moved = await run("read-tree", "-m", "-u", from, target);
  if (!moved.ok && edited.length) await run("reset", "-q", from, "--", ...edited);
  outputOf(moved);
  edited.forEach((inner, at) => writeFile(root, inner, merged[at]!));
  outputOf(await run("update-ref", "-m", "quipu: sync", "HEAD", target, head ?? ""));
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
