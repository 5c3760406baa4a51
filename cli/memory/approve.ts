import { approve } from "../../lib/memory/approvals.ts";
import { readFacts, recheckProgram } from "../../lib/memory/knowledge.ts";
import type { Memory } from "../../lib/memory/layout.ts";
import {
  digestOf,
  isApproved,
  type Program,
  statusScript,
  storeHooks,
} from "../../lib/memory/programs.ts";
import { repositoriesOf } from "../../lib/memory/sync/changes.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { oneLine } from "../../lib/workspace/text.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { print, report } from "../output.ts";
import { memoryInGit } from "./open.ts";

async function unapproved(memory: Memory): Promise<Program[]> {
  const all = [
    statusScript(memory),
    ...readFacts(memory).map(recheckProgram),
    ...repositoriesOf(memory).map(storeHooks),
  ];
  const waiting: Program[] = [];
  for (const program of all) {
    if (program && !await isApproved(memory, program)) waiting.push(program);
  }
  return waiting;
}

/** Characters that would make a text look other than it runs are spelled out. */
function describe({ kind, source, text }: Program): string {
  const plain = text.trimEnd().replace(
    /\p{Cf}/gu,
    (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`,
  );
  return `${kind} in ${oneLine(source)}:\n${plain.replace(/^/gm, "  | ")}`;
}

export default defineCommand<{ list?: boolean }>({
  brief: "Allow the scripts and commands that came with a repository to run",
  details:
    "It shows the status script, each recheck command and a store's git hooks, and asks about each.\nAn approval holds for that exact text, in this project, on this machine. It needs a terminal.",
  examples: ["quipu memory approve", "quipu memory approve --list"],
  flags: { list: switchFlag("Only show what is not approved") },
  async run(flags) {
    const memory = await memoryInGit(flags);
    const programs = await unapproved(memory);
    if (flags.list || flags.json || !programs.length) {
      return report(
        flags,
        { programs },
        () => programs.map(describe).join("\n") || "nothing waits for approval",
      );
    }
    if (!Deno.stdin.isTerminal() || !Deno.stdout.isTerminal()) {
      throw new QuipuError(
        "only a person can approve",
        "ask the user to run quipu memory approve in a terminal",
      );
    }
    for (const program of programs) {
      print(describe(program));
      if (confirm("Allow this to run?")) {
        await approve(memory.workspace, "programs", [await digestOf(program)]);
      }
    }
  },
});
