import { readPayloads } from "../../lib/handoff/health.ts";
import { isProbing, probeFolder, setProbing } from "../../lib/handoff/switches.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { plural } from "../../lib/workspace/text.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { bold, report } from "../output.ts";
import { short } from "./summary.ts";

function show(): string {
  const lines = readPayloads().map(({ at, host, event, payload }) =>
    `${bold(`${new Date(at).toISOString()} ${host} ${event}`)}\n${JSON.stringify(payload)}`
  );
  if (lines.length) return lines.join("\n");
  return isProbing()
    ? "no payload yet: use an agent CLI in a repository; quipu doctor checks its hooks"
    : "the probe is off: start it with quipu probe";
}

export default defineCommand<{ show?: boolean; clean?: boolean }>({
  brief: "Keep the payloads that agent CLIs send to the hooks, to see why one misbehaves",
  details: "Secrets are filtered out. No config changes, and open sessions need no restart.",
  examples: ["quipu probe", "quipu probe --show", "quipu probe --clean"],
  flags: {
    show: switchFlag("Print the payloads kept so far"),
    clean: switchFlag("Stop, and delete them"),
  },
  run(flags) {
    if (flags.show && flags.clean) {
      throw new QuipuError("--show and --clean do not go together", "give one at a time");
    }
    const payloads = readPayloads();
    if (flags.show) {
      report(flags, { on: isProbing(), payloads }, show);
      return payloads.length ? 0 : 1;
    }
    setProbing(!flags.clean);
    report(
      flags,
      { on: !flags.clean },
      ({ on }) =>
        on
          ? `the probe is on, and keeps payloads in ${short(probeFolder())}\n` +
            "use an agent CLI, then: quipu probe --show; to stop: quipu probe --clean"
          : `the probe is off; ${plural(payloads.length, "payload")} deleted`,
    );
  },
});
