import { recheckKnowledge } from "../../lib/memory/recheck.ts";
import { countFlag, defineCommand, switchFlag, textFlag } from "../command.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand<{ only?: string; days?: number; noRun?: boolean }>({
  brief: "Check the facts in knowledge/notes: their headers, their age and their commands",
  details:
    "A command runs only once it is approved. Exits with 1 if one gives another answer than expected.",
  examples: ["quipu memory recheck", "quipu memory recheck --no-run --days 30"],
  flags: {
    only: textFlag("text", "Only the facts whose path holds this"),
    days: countFlag("days", "Report facts verified longer ago than this (90)"),
    noRun: switchFlag("Report on headers and age, and run nothing"),
  },
  runsPrograms: true,
  async run(flags) {
    const memory = await memoryInGit(flags);
    return printReport(
      flags,
      memory,
      await recheckKnowledge(memory, { ...flags, run: !flags.noRun }),
    );
  },
});
