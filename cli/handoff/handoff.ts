import { handoffWorkspace } from "../../lib/handoff/container.ts";
import { onBranch } from "../../lib/handoff/head.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { readStdin } from "../../lib/workspace/read.ts";
import { type CommonFlags, defineCommand, switchFlag } from "../command.ts";
import { report } from "../output.ts";

interface Flags extends CommonFlags {
  full?: boolean;
}

async function show(flags: Flags): Promise<void> {
  const { readHandoff } = await import("../../lib/flows/briefing.ts");
  const handoff = await readHandoff(await handoffWorkspace(flags.directory), {
    full: flags.full || flags.json,
  });
  report(flags, handoff, ({ text, branch }) => text || `nothing to hand over ${onBranch(branch)}`);
}

async function save(flags: Flags): Promise<void> {
  const { saveNarrative } = await import("../../lib/handoff/narrative.ts");
  const text = Deno.stdin.isTerminal() ? "" : readStdin();
  report(
    flags,
    await saveNarrative(await handoffWorkspace(flags.directory), text),
    ({ branch, pending }) =>
      `saved the narrative ${onBranch(branch)}${pending ? "; the next hook files it" : ""}`,
  );
}

export default defineCommand<Flags>({
  brief: "Print what the next agent would be given, or save a narrative for it",
  details: "`handoff save` reads the narrative on standard input: goal, decisions, rejected " +
    "options, what is in flight, and the next step.",
  examples: ["quipu handoff", "quipu handoff --full", "quipu handoff save < narrative.md"],
  flags: { full: switchFlag("Leave nothing out for size") },
  args: { name: "save", brief: "Store the narrative on standard input", max: 1 },
  run(flags, verb): Promise<void> {
    if (verb === undefined) return show(flags);
    if (verb === "save") return save(flags);
    throw new QuipuError(`no command "handoff ${verb}"`, "run quipu handoff or quipu handoff save");
  },
});
