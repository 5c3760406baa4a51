/** The wording that `init`, `upgrade` and `uninstall` share. */
import { dirname } from "pathe";
import type { Change } from "../../lib/setup/changes.ts";
import type { Installation } from "../../lib/setup/install.ts";
import type { Part } from "../../lib/setup/outcome.ts";
import { redact } from "../../lib/secrets/redact.ts";
import { quipuHome } from "../../lib/workspace/places.ts";
import { pathWithin } from "../../lib/workspace/read.ts";
import { plural } from "../../lib/workspace/text.ts";
import { userHome } from "../../lib/workspace/workspace.ts";
import { bold, warn } from "../output.ts";

/** A path with `~` for the home folder. */
export function short(path: string): string {
  const inner = pathWithin(userHome() ?? path, path);
  return inner ? `~/${inner}` : path;
}

/** A change as it is reported. A config's whole text is not, since it may hold keys. */
export interface ShownChange {
  path: string;
  what: string;
  action: "created" | "updated" | "removed";
  diff?: string;
}

/** A part as it is reported. */
export type ShownPart = Omit<Part, "changes"> & { changes: ShownChange[] };

async function diffOf({ path, before, after }: Change): Promise<string> {
  const { createTwoFilesPatch } = await import("diff");
  const [from, to] = [before, after].map((text) => text === null ? "/dev/null" : short(path));
  const patch = createTwoFilesPatch(from!, to!, before ?? "", after ?? "", undefined, undefined, {
    context: 1,
  });
  return redact(patch.slice(patch.indexOf("--- ")).trimEnd());
}

/** Parts as they are reported; for a dry run, with their diffs. */
export function showParts(parts: Part[], dryRun?: boolean): Promise<ShownPart[]> {
  const show = async (change: Change): Promise<ShownChange> => ({
    path: change.path,
    what: change.what,
    action: change.before === null ? "created" : change.after === null ? "removed" : "updated",
    // Skills are quipu's own text, and would bury the rest.
    diff: dryRun && change.what !== "skills" ? await diffOf(change) : undefined,
  });
  return Promise.all(parts.map(async (part) => (
    { ...part, changes: await Promise.all(part.changes.map(show)) }
  )));
}

function commonFolder(paths: string[]): string {
  let folder = dirname(paths[0]!);
  while (paths.some((path) => !pathWithin(folder, path)) && folder !== dirname(folder)) {
    folder = dirname(folder);
  }
  return folder;
}

function partLines({ title, changes, refusal }: ShownPart): string[] {
  if (!changes.length) return [`${bold(title)}: ${refusal ? "not changed" : "up to date"}`];
  const kinds = new Map<string, string[]>();
  for (const { action, what, path } of changes) {
    const kind = `${action} ${what === "skills" ? what : path}`;
    kinds.set(kind, [...kinds.get(kind) ?? [], path]);
  }
  const lines = [...kinds.values()].map((paths) => {
    const { action, what, path } = changes.find(({ path }) => path === paths[0])!;
    const place = paths.length > 1
      ? `${plural(paths.length, "file")} in ${short(commonFolder(paths))}`
      : short(path);
    return `  ${action} ${place} (${what})`;
  });
  return [bold(title), ...lines, ...changes.flatMap(({ diff }) => diff ?? [])];
}

/** What became of the executable. */
export function installationLine({ path, outcome, version, previous }: Installation): string {
  const state = {
    installed: "installed",
    replaced: `installed in place of ${
      previous && previous !== version ? previous : "another build"
    }`,
    current: "up to date",
    newer: "newer than this copy, and kept",
  }[outcome];
  return `${bold(`quipu ${version}`)}: ${state} at ${short(path)}`;
}

/** The whole summary: first lines, each part, and the user's own steps. */
export function summary(
  first: string[],
  { parts, steps }: { parts: ShownPart[]; steps: string[] },
  dryRun?: boolean,
): string {
  const backedUp = parts.some(({ changes }) => changes.some(({ action }) => action !== "created"));
  return [
    ...dryRun ? ["Dry run: this is what would change. Nothing was written."] : [],
    ...first,
    ...parts.flatMap(partLines),
    ...backedUp && !dryRun ? [`Earlier versions are in ${short(quipuHome())}/backups`] : [],
    ...steps.length && !dryRun ? ["", bold("Next:"), ...steps.map((step) => `- ${step}`)] : [],
  ].join("\n");
}

/** Prints the parts' refusals as errors, and returns the exit code. */
export function reportRefusals(parts: Part[]): number {
  const refusals = parts.flatMap(({ refusal }) => refusal ?? []);
  for (const { message, hint } of refusals) warn(`quipu: ${message}\nhint: ${hint}`);
  return refusals.length ? 2 : 0;
}
