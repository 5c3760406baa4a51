import { uninstall } from "../../lib/setup/uninstall.ts";
import { findWorkspace } from "../../lib/workspace/workspace.ts";
import { defineCommand, listFlag, switchFlag } from "../command.ts";
import { report } from "../output.ts";
import { reportRefusals, short, showParts, summary } from "./summary.ts";

export default defineCommand<{ host?: string[]; project?: boolean; dryRun?: boolean }>({
  brief: "Remove quipu's hooks, skills and installed executable",
  details: "Your notes, narratives, settings and backups stay.",
  examples: ["quipu uninstall", "quipu uninstall --dry-run", "quipu uninstall --project"],
  flags: {
    host: listFlag("name", "Disconnect only this agent CLI, and keep the executable"),
    project: switchFlag("Also remove the skills and the instruction block from this repository"),
    dryRun: switchFlag("Show what would change, and write nothing"),
  },
  async run(flags) {
    const { host: hosts, project, dryRun } = flags;
    const result = await uninstall(findWorkspace(flags.directory), { hosts, project, dryRun });
    const { executable, parts } = result;
    const first = executable
      ? [`removed ${short(executable)}; your notes and narratives stay`]
      : [];
    if (!executable && !parts.length) first.push("nothing of quipu's was found");
    const shown = { ...result, parts: await showParts(parts, dryRun) };
    report(flags, shown, () => summary(first, shown, dryRun));
    return reportRefusals(parts);
  },
});
