/** The files that differ between two states of a repository, and their texts. */
import { hiddenPaths } from "../../secrets/paths.ts";
import { OutOfTime, timeLeft } from "../../workspace/deadline.ts";
import { QuipuError } from "../../workspace/errors.ts";
import { fields, git } from "../../workspace/git.ts";
import type { RunResult } from "../../workspace/programs.ts";
import { decode } from "../../workspace/read.ts";
import type { CodeIndex, SourceFile } from "../index/mod.ts";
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
  if (rev === "HEAD" && (await run(index, ["symbolic-ref", "-q", "HEAD"])).ok) return null;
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
    changes.set(path, {
      path,
      before: blob(oldMode, oldBlob),
      after: isRange ? blob(newMode, newBlob) : onDisk(path),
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

/** Parses both sides of some changes. One with a side that cannot be parsed is left out. */
export async function parseVersions(
  index: CodeIndex,
  changes: FileChange[],
): Promise<FileVersions[]> {
  const ids = changes.flatMap(({ before, after }) => [before, after]).filter((id) =>
    id && id !== ON_DISK
  );
  const blobs = readBlobs(index, ids as string[]);
  const parse = async (path: string, id: string | null): Promise<SourceFile | null> => {
    if (id === ON_DISK) return await index.file(path);
    const text = id ? (await blobs).get(id) : undefined;
    return text === undefined ? null : await index.parseText(path, text);
  };
  const versions = await Promise.all(changes.map(async (change) => {
    const [before, after] = await Promise.all([
      parse(change.path, change.before),
      parse(change.path, change.after),
    ]);
    return !before === !change.before && !after === !change.after
      ? [{ path: change.path, before, after }]
      : [];
  }));
  return versions.flat();
}
