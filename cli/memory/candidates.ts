import { findCandidates } from "../../lib/memory/candidates.ts";
import { defineCommand } from "../command.ts";
import { printReport } from "./findings.ts";
import { memoryOf } from "./open.ts";

export default defineCommand({
  brief: "List the notes that overlap, have aged, have drifted from their code or are cold",
  examples: ["quipu memory candidates", "quipu memory candidates storage"],
  args: { name: "half", brief: "Look at this topic folder only", max: 1 },
  async run(flags, half) {
    const memory = await memoryOf(flags);
    return printReport(flags, memory, await findCandidates(memory, half), true);
  },
});
