import { HOSTS } from "../../lib/hosts/mod.ts";
import { defineCommand } from "../command.ts";

const EVENTS = HOSTS.map(({ name, hooks }) =>
  `${name}: ${hooks.map((hook) => hook.name).join(" ")}`
);

export default defineCommand({
  brief: "Answer an agent CLI's hook, whose payload is on standard input",
  details: `Hosts call this, and it always exits 0. The events are:\n${EVENTS.join("\n")}`,
  examples: ["quipu hook claude SessionStart < payload.json"],
  args: { name: "host event", brief: "The CLI, and its own name for the event", min: 2, max: 2 },
  async run(_flags, host, event): Promise<void> {
    await (await import("../../hooks/main.ts")).runHook(host!, event!);
  },
});
