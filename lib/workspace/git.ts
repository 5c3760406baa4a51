import { type RunOptions, runProgram, type RunResult } from "./programs.ts";

/** Variables by which a calling git, as in a commit hook, would point ours at another repository. */
const REDIRECTS = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|NAMESPACE)$/;

const INERT_SETTINGS = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "core.quotePath=false",
  "color.ui=false",
  "diff.autoRefreshIndex=false",
  "diff.ignoreSubmodules=dirty",
  "log.showSignature=false",
  "protocol.allow=never",
];

const INERT_FLAGS: Record<string, string[]> = {
  diff: ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"],
  log: ["--no-ext-diff", "--no-textconv"],
  show: ["--no-ext-diff", "--no-textconv"],
  status: ["--ignore-submodules=dirty"],
};

const filtersByFolder = new Map<string, Promise<string[]>>();

/** Settings that switch off the content filters named in a repository's own git config. */
async function disabledFilters(folder: string): Promise<string[]> {
  const query = ["config", "-z", "--show-scope", "--name-only", "--get-regexp", "^filter\\."];
  const fields = (await git(folder, query)).stdout.split("\0");
  const own = fields.filter((_, at) => at % 2 === 1 && /^(local|worktree)$/.test(fields[at - 1]!));
  return own.flatMap((key) => {
    const driver = key.slice(0, key.lastIndexOf("."));
    return [`${driver}.clean=`, `${driver}.process=`, `${driver}.required=false`];
  });
}

/**
 * Runs a git command that only reads, in such a way that git takes no optional lock, opens no
 * connection, and starts no program that the repository names. `args[0]` is the subcommand.
 */
export async function git(
  folder: string,
  args: string[],
  options: RunOptions = {},
): Promise<RunResult> {
  const [verb = "", ...rest] = args;
  const settings = [...INERT_SETTINGS];
  if (verb === "status" || verb === "diff") {
    if (!filtersByFolder.has(folder)) filtersByFolder.set(folder, disabledFilters(folder));
    settings.push(...await filtersByFolder.get(folder)!);
  }
  const env: Record<string, string> = {
    GIT_CONFIG_COUNT: String(settings.length),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_ALLOW_PROTOCOL: "",
    GIT_NO_LAZY_FETCH: "1",
    GIT_LITERAL_PATHSPECS: verb === "check-ignore" ? "0" : "1",
    LC_ALL: "C",
  };
  settings.forEach((setting, at) => {
    const split = setting.lastIndexOf("=");
    env[`GIT_CONFIG_KEY_${at}`] = setting.slice(0, split);
    env[`GIT_CONFIG_VALUE_${at}`] = setting.slice(split + 1);
  });
  return await userGit(folder, [verb, ...INERT_FLAGS[verb] ?? [], ...rest], {
    ...options,
    env: { ...env, ...options.env },
  });
}

/** Runs git as the user would, with their hooks and remotes. Never for a hook or a query. */
export function userGit(
  folder: string,
  args: string[],
  options: RunOptions = {},
): Promise<RunResult> {
  return runProgram("git", args, { ...options, cwd: folder, without: REDIRECTS });
}

/** The fields of a result that git printed with `-z`. */
export function fields(result: RunResult): string[] {
  return result.stdout.split("\0").slice(0, -1);
}
