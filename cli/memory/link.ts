import { reportOf } from "../../lib/memory/findings.ts";
import { linkHost } from "../../lib/memory/stores/host_link.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand<{ check?: boolean }>({
  brief: "Make Claude Code's own memory folder a link to this memory",
  details: "What Claude Code remembers by itself then lands among the project's notes.",
  examples: ["quipu memory link", "quipu memory link --check"],
  flags: { check: switchFlag("Only say whether it is linked") },
  async run(flags) {
    const memory = await memoryInGit(flags);
    const findings = linkHost(memory, Boolean(flags.check));
    return printReport(flags, memory, reportOf(findings));
  },
});
