/** The files that differ between two states of a repository, and their texts. */
import { hiddenPaths } from "../../secrets/paths.ts";
import { OutOfTime, timeLeft } from "../../workspace/deadline.ts";
import { QuipuError } from "../../workspace/errors.ts";
import { fields, git } from "../../workspace/git.ts";
import type { RunResult } from "../../workspace/programs.ts";
import { decode } from "../../workspace/read.ts";
import { sourceLanguage } from "../engines/choose.ts";
import type { CodeIndex, SkippedFile, SourceFile } from "../index/mod.ts";
import { couldBeSource } from "../index/listing.ts";

/** Stands for the working tree's copy, where a blob's id would. */
const ON_DISK = "on disk";

/** A file that differs, with its blob on each side; null where it does not exist. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

/** A file parsed on each side; null where it does not exist. */
export interface FileVersions {
  path: string;
  before: SourceFile | null;
  after: SourceFile | null;
}

async function run(index: CodeIndex, args: string[], input?: string): Promise<RunResult> {
  const result = await git(index.workspace.root, args, {
    input,
    timeoutMs: timeLeft(index.options.deadline),
  });
  if (result.timedOut) throw new OutOfTime();
  return result;
}

/** `git diff`'s entries; null if `rev` is HEAD and there is no commit yet. */
async function rawDiff(index: CodeIndex, rev: string): Promise<string[] | null> {
  if (!index.workspace.git) {
    throw new QuipuError(
      `${index.workspace.root} is no git repository`,
      "changes are measured against a commit: run git init",
    );
  }
  const diff = rev.startsWith("-")
    ? null
    : await run(index, ["diff", "--raw", "-z", "--no-renames", "--no-abbrev", rev, "--"]);
  if (diff?.ok) return fields(diff);
  const head = await run(index, ["rev-parse", "--quiet", "--verify", "HEAD"]);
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

/** The source files that differ since a revision, or within a range such as `main...HEAD`. */
export async function changedFiles(index: CodeIndex, rev: string): Promise<FileChange[]> {
  const isRange = rev.includes("..");
  const [entries, untracked] = await Promise.all([
    rawDiff(index, rev),
    isRange ? null : run(index, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const changes = new Map<string, FileChange>();
  const onDisk = (path: string): string | null => index.has(path) ? ON_DISK : null;
  for (const path of entries && untracked ? fields(untracked) : entries ? [] : index.paths) {
    changes.set(path, { path, before: null, after: onDisk(path) });
  }
  for (let at = 0; entries && at < entries.length; at += 2) {
    const [oldMode, newMode, oldBlob, newBlob] = entries[at]!.slice(1).split(" ");
    const blob = (mode?: string, id?: string): string | null =>
      mode?.startsWith("100") ? id! : null;
    const path = entries[at + 1]!;
    // A file that a sparse clone leaves out is not on disk, but git knows its content.
    const committed = /[^0]/.test(newBlob!) ? blob(newMode, newBlob) : null;
    changes.set(path, {
      path,
      before: blob(oldMode, oldBlob),
      after: isRange ? committed : onDisk(path) ?? committed,
    });
  }
  const sources = [...changes.values()].filter(({ path, before, after }) =>
    (before || after) && couldBeSource(index.settings, path)
  );
  const hidden = await hiddenPaths(
    index.settings,
    sources.map(({ path }) => path).filter((path) => !index.has(path)),
  );
  return sources.filter(({ path }) => !hidden.has(path));
}

async function readBlobs(index: CodeIndex, ids: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const { bytes } = ids.length
    ? await run(index, ["cat-file", "--batch"], `${ids.join("\n")}\n`)
    : { bytes: new Uint8Array() };
  for (let at = 0; at < bytes.length;) {
    const start = bytes.indexOf(10, at) + 1;
    const [id, , size] = decode(bytes.subarray(at, start - 1)).split(" ");
    at = size ? start + Number(size) + 1 : start;
    if (size) texts.set(id!, decode(bytes.subarray(start, at - 1)));
  }
  return texts;
}

/** One change parsed; why that cannot be done; or null if the file proves to be no source. */
async function parseChange(
  index: CodeIndex,
  { path, ...sides }: FileChange,
  blobs: Map<string, string>,
): Promise<FileVersions | SkippedFile | null> {
  const ids = [sides.before, sides.after];
  const [before = null, after = null] = await Promise.all(ids.map((id) => {
    if (id === ON_DISK) return index.file(path);
    return id && blobs.has(id) ? index.parseText(path, blobs.get(id)!) : null;
  }));
  if (!before === !sides.before && !after === !sides.after) return { path, before, after };
  if (!before && !after && !sourceLanguage(index.settings, path)) return null;
  const reason = ids.some((id) => id && id !== ON_DISK && !blobs.has(id))
    ? "this clone lacks its committed version"
    : index.unread.find(({ file }) => file === path)?.reason ?? "one version is no readable source";
  return { file: path, reason };
}

/**
 * Begins to parse both sides of some changes. They finish in about the order given, so a deadline
 * costs only the last ones.
 */
export async function parseVersions(
  index: CodeIndex,
  changes: FileChange[],
): Promise<Promise<FileVersions | SkippedFile | null>[]> {
  const ids = changes.flatMap(({ before, after }) => [before, after]);
  const blobs = await readBlobs(index, ids.filter((id) => id && id !== ON_DISK) as string[]);
  return changes.map((change) => parseChange(index, change, blobs));
}
