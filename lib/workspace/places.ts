import { basename, resolve } from "pathe";
import { QuipuError } from "./errors.ts";
import { hashText } from "./hash.ts";
import { lstat } from "./read.ts";
import { userHome, type Workspace } from "./workspace.ts";
import { writeFile } from "./write.ts";

/** The per-user folder: signing key, heartbeats, approvals and the installed executable. */
export function quipuHome(): string {
  const chosen = Deno.env.get("QUIPU_HOME");
  if (chosen) return resolve(Deno.cwd(), chosen);
  const home = userHome();
  if (!home) throw new QuipuError("no home folder is set", "set HOME or QUIPU_HOME");
  return `${home}/.quipu`;
}

/** Where a project's session records, narratives and history live. It never arrives in a clone. */
export function stateFolder({ root, git }: Workspace): string {
  if (git) return `${git.commonDir}/quipu`;
  return `${quipuHome()}/projects/${basename(root)}-${hashText(root).toString(36)}`;
}

/** The folder in the working tree that a sandboxed agent can write to. It ignores itself. */
export const SCRATCH = ".quipu";

/** Creates the scratch folder if needed. Throws if it is a link or cannot be written. */
export function prepareScratch({ root }: Workspace): void {
  if (lstat(`${root}/${SCRATCH}/.gitignore`)) return;
  writeFile(root, `${SCRATCH}/.gitignore`, "*\n", { disposable: true });
}
