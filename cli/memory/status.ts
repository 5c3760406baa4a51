import { memoryStatus } from "../../lib/memory/status/mod.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand<{ flow?: boolean }>({
  brief: "Report on running jobs, git, the remotes, the stores and the status files",
  details: "It fetches from the remotes, and runs the project's status script if that is approved.",
  examples: ["quipu memory status", "quipu memory status --flow"],
  flags: { flow: switchFlag("Add lint, translations, the lock, worktrees and memory commits") },
  runsPrograms: true,
  async run(flags) {
    const memory = await memoryInGit(flags);
    return printReport(flags, memory, await memoryStatus(memory, Boolean(flags.flow)));
  },
});
