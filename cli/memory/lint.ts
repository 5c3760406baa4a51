import { lintMemory } from "../../lib/memory/lint/mod.ts";
import { defineCommand } from "../command.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand({
  brief: "Check every note's header, links, index line, size and code",
  details: "Exits with 1 on an error. Age, coldness and changed code are warnings.",
  examples: ["quipu memory lint"],
  async run(flags) {
    const memory = await memoryInGit(flags);
    return printReport(flags, memory, await lintMemory(memory));
  },
});
