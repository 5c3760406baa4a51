import { openScene } from "../../lib/handoff/capture.ts";
import { handoffWorkspace } from "../../lib/handoff/container.ts";
import { draftDecision, writeDecision } from "../../lib/handoff/share.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { displayPath } from "../../lib/workspace/workspace.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { print, report } from "../output.ts";

export default defineCommand<{ yes?: boolean }>({
  brief: "Publish this branch's narrative in decisions/, for the team",
  details: "It is filtered for secrets again and shown first. No file is ever replaced.",
  examples: ["quipu share retry policy", "quipu share --yes"],
  flags: { yes: switchFlag("Write it without asking") },
  aliases: { y: "yes" },
  args: { name: "topic", brief: "The decision's title; by default, the branch's name" },
  async run(flags, ...topic): Promise<number> {
    const workspace = await handoffWorkspace(flags.directory);
    const decision = await draftDecision(await openScene(workspace), topic.join(" "));
    const path = displayPath(workspace, decision.path);
    if (!flags.json) print(`${path} would hold:\n\n${decision.text}`);
    if (!flags.yes && (flags.json || !Deno.stdin.isTerminal())) {
      throw new QuipuError("nothing was written, as nobody confirmed it", "add --yes to write it");
    }
    const written = Boolean(flags.yes) || confirm(`Write ${path}?`);
    if (written) writeDecision(workspace, decision);
    report(
      flags,
      decision,
      () => written ? `wrote ${path}; commit it to share it` : "nothing written",
    );
    return written ? 0 : 2;
  },
});
