import { diagnose, type Diagnosis, type HostReport } from "../../lib/setup/doctor.ts";
import { findWorkspace } from "../../lib/workspace/workspace.ts";
import { defineCommand } from "../command.ts";
import { bold, report } from "../output.ts";
import { short } from "./summary.ts";

function hostLines({ title, config, commands, plugin, heartbeat }: HostReport): string[] {
  const ways = [...commands.length ? [short(config)] : [], ...plugin ? ["the plugin"] : []];
  if (!ways.length) return [];
  const last = heartbeat
    ? `${heartbeat.event} at ${new Date(heartbeat.at).toISOString().slice(0, 19)}Z in ${
      short(heartbeat.folder)
    }`
    : "none yet; start a new session in a repository";
  return [
    `${bold(title)}: ${ways.join(" and ")}`,
    ...commands.map((command) => `  ${command}`),
    `  last hook: ${last}`,
  ];
}

function format({ ok, version, installed, hosts, problems }: Diagnosis): string {
  const copy = installed
    ? `${installed.version ?? "an unknown version"} is installed at ${short(installed.path)}`
    : "no copy is installed by init";
  return [
    `${bold(`quipu ${version}`)}; ${copy}`,
    ...hosts.flatMap(hostLines),
    "Leaves this machine: nothing. quipu has no network access; only a memory sync that you set up",
    "runs git push. What hooks add to a session goes to that agent's model, like the rest of it.",
    "",
    ...problems.map(({ warning, message, fix }) =>
      `${bold(warning ? "warning" : "fault")}: ${message}\n  fix: ${fix}`
    ),
    ...ok ? ["no faults"] : [],
  ].join("\n");
}

export default defineCommand({
  brief: "Check the hooks of each agent CLI, and say how to mend a fault",
  details: "It exits 1 on a fault, and changes nothing.",
  examples: ["quipu doctor"],
  async run(flags) {
    const diagnosis = await diagnose(findWorkspace(flags.directory));
    report(flags, diagnosis, format);
    return diagnosis.ok ? 0 : 1;
  },
});
