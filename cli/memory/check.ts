import { checkFiles } from "../../lib/memory/sync/review.ts";
import { defineCommand } from "../command.ts";
import { claimsOf } from "./claims.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand({
  brief: "Show what committing the named memory files would meet and hold",
  details: "It runs lint and guard. Only a fault in the named files makes it fail.",
  examples: ["quipu memory check .agent-memory/MEMORY.md docs/statuses/NOW.md"],
  args: { name: "file", brief: "The files that this session wrote" },
  async run(flags, ...typed) {
    const memory = await memoryInGit(flags);
    return printReport(flags, memory, await checkFiles(memory, claimsOf(memory, typed)));
  },
});
