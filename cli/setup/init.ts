import { HOSTS } from "../../lib/hosts/mod.ts";
import { init } from "../../lib/setup/init.ts";
import { QUERIES } from "../../lib/setup/permissions.ts";
import { plural } from "../../lib/workspace/text.ts";
import { findWorkspace } from "../../lib/workspace/workspace.ts";
import { defineCommand, listFlag, switchFlag } from "../command.ts";
import { report } from "../output.ts";
import { installationLine, reportRefusals, showParts, summary } from "./summary.ts";

interface InitFlags {
  host?: string[];
  project?: boolean;
  allowQueries?: boolean;
  dryRun?: boolean;
}

const ALLOW = `Let agents run quipu ${QUERIES.join(", ")} without asking`;

export default defineCommand<InitFlags>({
  brief: "Install quipu at a stable path and connect your agent CLIs",
  details: "It registers hooks and skills for your user, after a backup, and changes no tracked\n" +
    "file without --project. Running it again is safe.",
  examples: ["quipu init", "quipu init --dry-run", "quipu init --project --allow-queries"],
  flags: {
    host: listFlag("name", `Connect only this one: ${HOSTS.map(({ name }) => name).join(", ")}`),
    project: switchFlag("Also add the skills and a short instruction block to this repository"),
    allowQueries: switchFlag(ALLOW),
    dryRun: switchFlag("Show what would change, and write nothing"),
  },
  async run(flags) {
    const { host: hosts, project, dryRun } = flags;
    const mayAsk = !dryRun && !flags.json && Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
    const allowQueries = (): boolean => flags.allowQueries || mayAsk && confirm(`${ALLOW}?`);
    const result = await init(findWorkspace(flags.directory), {
      hosts,
      project,
      dryRun,
      allowQueries,
    });
    const first = [installationLine(result.executable)];
    if (result.narratives) {
      first.push(`${plural(result.narratives, "narrative")} carried over from chaski`);
    }
    const shown = { ...result, parts: await showParts(result.parts, dryRun) };
    report(flags, shown, () => summary(first, shown, dryRun));
    return reportRefusals(result.parts);
  },
});
