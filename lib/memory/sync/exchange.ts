/** Pulls and pushes one repository, and says exactly what is still local afterwards. */
import { QuipuError } from "../../workspace/errors.ts";
import { git } from "../../workspace/git.ts";
import type { RunResult } from "../../workspace/programs.ts";
import { oneLine, plural, shellWord } from "../../workspace/text.ts";
import { problemOf } from "../failures.ts";
import { whileWriting } from "../files.ts";
import { error, type Finding, info, warning } from "../findings.ts";
import type { Memory } from "../layout.ts";
import { hookSettings } from "../programs.ts";
import { type Repository, spellingOf, unpushedCount } from "./changes.ts";
import type { Conflict } from "./conflicts.ts";
import { discardWorktree, hasWorktree, integrate } from "./integrate.ts";
import { outputOf, transfer } from "./run_git.ts";

const ATTEMPTS = 5;
const OVERTAKEN =
  /non-fast-forward|fetch first|cannot lock ref|failed to update ref|incorrect old value/;
const PROTECTED = /protected branch|GH006|GH013|pre-receive hook declined|not allowed to push/i;

async function ask(root: string, ...args: string[]): Promise<string> {
  return (await git(root, args)).stdout.trim();
}

/** The remote's branch that this one follows; "" if it has none yet. */
async function followed(
  { root, isStore }: Repository,
  remote: string,
  branch: string,
): Promise<string> {
  const tracked = (await ask(root, "config", `branch.${branch}.merge`)).replace("refs/heads/", "");
  const names =
    (await ask(root, "for-each-ref", "--format=%(refname:lstrip=3)", `refs/remotes/${remote}`))
      .split("\n").filter((name) => name && name !== "HEAD");
  // A topic branch that was started from the main one must never be pushed onto it.
  if (!isStore) return tracked === branch && names.includes(branch) ? branch : "";
  // Two machines that cloned an empty store may each have named its first branch.
  return [tracked, branch].find((name) => names.includes(name)) ??
    (names.length === 1 ? names[0]! : "");
}

function conflictFinding(memory: Memory, { root }: Repository, { inner, copy }: Conflict): Finding {
  const text = copy
    ? `conflict: both machines changed it. Theirs is here and yours is in ${
      spellingOf(memory, `${root}/${copy}`)
    }; join them and delete the copy`
    : "conflict: one machine changed it and the other deleted it; it is kept";
  return error("conflict", text, spellingOf(memory, `${root}/${inner}`));
}

async function pullAndPush(
  memory: Memory,
  repository: Repository,
  push: boolean,
  findings: Finding[],
): Promise<void> {
  const { root } = repository;
  const branch = await ask(root, "symbolic-ref", "-q", "--short", "HEAD");
  if (!branch) throw new QuipuError("HEAD is detached", "switch to a branch", 1);
  const tracked = await ask(root, "config", `branch.${branch}.remote`);
  const remote = tracked && tracked !== "." ? tracked : "origin";
  // Asked before each use, since a pull can bring other hooks.
  const send = async (...args: string[]): Promise<RunResult> =>
    transfer(root, [...await hookSettings(memory, repository), ...args]);
  if (hasWorktree(repository)) await whileWriting(memory, root, () => discardWorktree(repository));
  for (let attempt = 1;; attempt++) {
    const fetched = await send("fetch", "-q", "--", remote);
    // Another quipu may be fetching into the same clone.
    if (attempt < ATTEMPTS && OVERTAKEN.test(fetched.stderr)) continue;
    outputOf(fetched);
    const name = await followed(repository, remote, branch);
    if (name) {
      const upstream = `refs/remotes/${remote}/${name}`;
      const conflicts = await whileWriting(memory, root, () => integrate(repository, upstream));
      findings.push(...conflicts.map((conflict) => conflictFinding(memory, repository, conflict)));
    }
    if (
      !push || !await ask(root, "rev-list", "-1", name ? `${remote}/${name}..HEAD` : "HEAD", "--")
    ) return;
    const target = `HEAD:refs/heads/${name || branch}`;
    const pushed = await send("push", ...tracked ? [] : ["-u"], "--", remote, target);
    if (PROTECTED.test(pushed.stderr)) {
      const recipe = `git -C ${shellWord(root)} push ${
        shellWord(remote)
      } HEAD:refs/heads/memory-update`;
      throw new QuipuError(`${branch} is protected`, `run ${recipe}, then open a pull request`, 1);
    }
    if (attempt === ATTEMPTS || !OVERTAKEN.test(pushed.stderr)) return void outputOf(pushed);
  }
}

/** Brings in the remote's commits and, with `push`, sends this machine's. Never forces. */
export async function exchange(
  memory: Memory,
  repository: Repository,
  push: boolean,
): Promise<Finding[]> {
  const { root, title, isStore } = repository;
  const findings: Finding[] = [];
  const failure = await pullAndPush(memory, repository, push, findings).then(() => "", problemOf);
  const local = await unpushedCount(root);
  const left = `${plural(local, "commit")} only on this machine`;
  if (failure) {
    const again = isStore ? " with quipu memory sync" : "";
    const state = local ? `NOT pushed, ${left}` : "NOT pulled";
    const text = oneLine(failure, 600).replace(/try again$/, `try again${again}`);
    return [...findings, error("sync", `${title}: ${state}: ${text}`)];
  }
  return [
    ...findings,
    local
      ? warning("sync", `${title}: pulled; ${left}`)
      : info("sync", `${title}: in step with its remote`),
  ];
}
