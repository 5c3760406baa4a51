import { syncStores } from "../../lib/memory/sync/close.ts";
import { defineCommand } from "../command.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand({
  brief: "Pull and push the stores",
  details: "Indexes are merged. Of a note that two machines changed, both versions are kept.",
  examples: ["quipu memory sync"],
  async run(flags) {
    const memory = await memoryInGit(flags);
    return printReport(flags, memory, await syncStores(memory));
  },
});
