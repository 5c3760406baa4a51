import { dirname, relative, resolve } from "pathe";
import { QuipuError } from "./errors.ts";
import { lstat, readText, realPath } from "./read.ts";

/** The project that a command works on. Paths are absolute, resolved, and use `/`. */
export interface Workspace {
  /** The top of the working tree. */
  root: string;
  /** The caller's folder, at or below the root. */
  cwd: string;
  /** This worktree's git folder and the one shared by all worktrees; null without git. */
  git: { dir: string; commonDir: string } | null;
}

function gitFolders(root: string): Workspace["git"] {
  const entry = `${root}/.git`;
  const info = lstat(entry);
  if (!info) return null;
  const pointer = info.isFile && readText(entry)?.match(/^gitdir: (.+?)\s*$/m)?.[1];
  const dir = realPath(pointer ? resolve(root, pointer) : entry);
  if (!dir || !lstat(`${dir}/HEAD`)) return null;
  const common = lstat(`${dir}/commondir`) && readText(`${dir}/commondir`)?.trim();
  return { dir, commonDir: common && realPath(resolve(dir, common)) || dir };
}

/** The user's home folder, or null if the environment names none. */
export function userHome(): string | null {
  const home = Deno.env.get(Deno.build.os === "windows" ? "USERPROFILE" : "HOME");
  return home ? realPath(home) ?? resolve(home) : null;
}

/**
 * The workspace around a folder: its git working tree, else the nearest folder above it that quipu
 * has settings or a cache in, else the folder itself. Runs no program.
 */
export function findWorkspace(directory = "."): Workspace {
  const cwd = realPath(directory);
  if (!cwd || !lstat(cwd)?.isDirectory) {
    throw new QuipuError(`${directory} is not a folder`, "give -C the folder of a project");
  }
  const above: string[] = [];
  for (let folder = cwd; folder !== above.at(-1); folder = dirname(folder)) {
    const git = gitFolders(folder);
    if (git) return { root: folder, cwd, git };
    above.push(folder);
  }
  const home = userHome();
  const marked = above.find((folder) =>
    folder !== home && (lstat(`${folder}/quipu.json`) || lstat(`${folder}/.quipu/cache`))
  );
  return { root: marked ?? cwd, cwd, git: null };
}

/** A path from the root, respelled so that it works from the caller's folder, on one line. */
export function displayPath({ root, cwd }: Workspace, path: string): string {
  const shown = root === cwd ? path : relative(cwd, `${root}/${path}`) || ".";
  return shown.replaceAll("\n", "\\x0a");
}
