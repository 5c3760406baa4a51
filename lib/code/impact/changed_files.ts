/** The files that differ between two states of a repository and of its submodules. */
import { hiddenPaths } from "../../secrets/paths.ts";
import { OutOfTime, timeLeft } from "../../workspace/deadline.ts";
import { QuipuError } from "../../workspace/errors.ts";
import { fields, git } from "../../workspace/git.ts";
import type { RunResult } from "../../workspace/programs.ts";
import type { CodeIndex, SkippedFile } from "../index/mod.ts";
import { couldBeSource } from "../index/listing.ts";

/** Stands for the working tree's copy, where a blob's id would. */
export const ON_DISK = "on disk";
const SUBMODULE = "160000";
/** The characters of paths that are put on a command line. Windows takes 32,000 in all. */
const PATHS_LENGTH = 16_000;

/** A file that differs, with its blob on each side; null where it does not exist. */
export interface FileChange {
  path: string;
  /** The submodule that has its blobs, from the root and with a final slash; else "". */
  within: string;
  before: string | null;
  after: string | null;
}

/** The files that differ, and the submodules that could not be compared. */
export interface FileChanges {
  changes: FileChange[];
  skipped: SkippedFile[];
}

/** Runs git in the repository or in a submodule, until the index's deadline. */
export async function run(
  index: CodeIndex,
  within: string,
  args: string[],
  input?: string,
): Promise<RunResult> {
  const folder = within ? `${index.workspace.root}/${within}` : index.workspace.root;
  const result = await git(folder, args, { input, timeoutMs: timeLeft(index.options.deadline) });
  if (result.timedOut) throw new OutOfTime();
  return result;
}

/** `git diff`'s entries; null if `rev` is HEAD and there is no commit yet. */
async function rawDiff(
  index: CodeIndex,
  within: string,
  rev: string,
  only: string[],
): Promise<string[] | null> {
  const diff = rev.startsWith("-") ? null : await run(index, within, [
    "diff",
    "--raw",
    "-z",
    "--no-renames",
    "--no-abbrev",
    rev,
    "--",
    ...only,
  ]);
  if (diff?.ok) return fields(diff);
  const head = await run(index, within, ["rev-parse", "--quiet", "--verify", "HEAD"]);
  if (rev === "HEAD" && head.code === 1) return null;
  if (diff && (rev === "HEAD" || head.code > 1)) {
    throw new QuipuError(
      `git cannot read this repository: ${(head.stderr || diff.stderr).split("\n")[0]}`,
      "git status says how to mend that; the other queries work without git",
    );
  }
  throw new QuipuError(
    `cannot compare with ${rev}${diff ? `: ${diff.stderr.split("\n")[0]}` : ""}`,
    "name a commit, a branch or a range such as main...HEAD; in a shallow clone, fetch it first",
  );
}

/** The submodules directly in a repository that are checked out, each with a final slash. */
async function submodulesIn(index: CodeIndex, within: string): Promise<string[]> {
  if (!index.has(`${within}.gitmodules`)) return [];
  return fields(await run(index, within, ["ls-files", "-z", "--stage"]))
    .filter((entry) => entry.startsWith(SUBMODULE))
    .map((entry) => `${within}${entry.slice(entry.indexOf("\t") + 1)}/`)
    .filter((folder) => index.paths.some((path) => path.startsWith(folder)));
}

async function collect(
  index: CodeIndex,
  within: string,
  rev: string,
  found: FileChanges,
  only: string[] = [],
): Promise<void> {
  const isRange = rev.includes("..");
  const [entries, untracked, submodules] = await Promise.all([
    rawDiff(index, within, rev, only),
    isRange
      ? null
      : run(index, within, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...only]),
    submodulesIn(index, within),
  ]);
  const changes = new Map<string, FileChange>();
  const onDisk = (path: string): string | null => index.has(path) ? ON_DISK : null;
  const added = entries
    ? (untracked ? fields(untracked) : []).map((path) => within + path)
    : index.paths.filter((path) => path.startsWith(within));
  for (const path of added) changes.set(path, { path, within, before: null, after: onDisk(path) });
  const innerRevs = new Map(isRange || !entries ? [] : submodules.map((one) => [one, "HEAD"]));
  for (let at = 0; entries && at < entries.length; at += 2) {
    const [oldMode, newMode, oldBlob, newBlob] = entries[at]!.slice(1).split(" ");
    const blob = (mode?: string, id?: string): string | null =>
      mode?.startsWith("100") ? id! : null;
    const path = within + entries[at + 1]!;
    if (oldMode === SUBMODULE && newMode === SUBMODULE && submodules.includes(`${path}/`)) {
      innerRevs.set(`${path}/`, isRange ? `${oldBlob}..${newBlob}` : oldBlob!);
    }
    // A file that a sparse clone leaves out is not on disk, but git knows its content.
    const committed = /[^0]/.test(newBlob!) ? blob(newMode, newBlob) : null;
    const after = isRange ? committed : onDisk(path) ?? committed;
    changes.set(path, { path, within, before: blob(oldMode, oldBlob), after });
  }
  for (const change of changes.values()) found.changes.push(change);
  for (const [folder, innerRev] of innerRevs) {
    await collect(index, folder, innerRev, found).catch((error) => {
      if (!(error instanceof QuipuError)) throw error;
      found.skipped.push({ file: folder.slice(0, -1), reason: error.message });
    });
  }
}

/**
 * The source files that differ since a revision, or within a range such as `main...HEAD`. Those
 * that are not among `wanted` may be left out, which spares git a look at the whole tree.
 */
export async function changedFiles(
  index: CodeIndex,
  rev: string,
  wanted: string[] = [],
): Promise<FileChanges> {
  if (!index.workspace.git) {
    throw new QuipuError(
      `${index.workspace.root} is no git repository`,
      "changes are measured against a commit: run git init",
    );
  }
  const found: FileChanges = { changes: [], skipped: [] };
  const narrows = !index.has(".gitmodules") && wanted.join(" ").length < PATHS_LENGTH &&
    wanted.every((path) => index.has(path));
  await collect(index, "", rev, found, narrows ? wanted : []);
  const sources = found.changes.filter(({ path, before, after }) =>
    (before || after) && couldBeSource(index.settings, path)
  );
  const hidden = await hiddenPaths(
    index.settings,
    sources.map(({ path }) => path).filter((path) => !index.has(path)),
  );
  return { ...found, changes: sources.filter(({ path }) => !hidden.has(path)) };
}
