/** How the memory commands start. */
import { type Memory, openMemory } from "../../lib/memory/layout.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { SCRATCH } from "../../lib/workspace/places.ts";
import { readFolder, readStdin } from "../../lib/workspace/read.ts";
import { findWorkspace } from "../../lib/workspace/workspace.ts";
import type { CommonFlags } from "../command.ts";
import { warn } from "../output.ts";

/** The memory around the caller, after the writes that a sandbox left waiting have been made. */
export async function memoryOf(flags: CommonFlags): Promise<Memory> {
  const memory = openMemory(findWorkspace(flags.directory));
  if (readFolder(`${memory.workspace.root}/${SCRATCH}/pending`).length) {
    const { deliverWaiting } = await import("../../lib/memory/notes/save.ts");
    for (const path of await deliverWaiting(memory)) warn(`wrote ${path}, which was waiting`);
  }
  return memory;
}

/** {@link memoryOf}, for a command that needs git. */
export async function memoryInGit(flags: CommonFlags): Promise<Memory> {
  const memory = await memoryOf(flags);
  if (memory.workspace.git) return memory;
  throw new QuipuError(
    `${memory.workspace.cwd} is not in a git repository`,
    "run git init, or use -C",
    1,
  );
}

/** Standard input. A person at a terminal is told what is expected there. */
export function readInput(what: string): string {
  const end = Deno.build.os === "windows" ? "Ctrl-Z" : "Ctrl-D";
  if (Deno.stdin.isTerminal()) warn(`Type ${what}, then ${end} on a line of its own.`);
  return readStdin();
}
