import { upgrade } from "../../lib/setup/upgrade.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { report } from "../output.ts";
import { installationLine, reportRefusals, showParts, summary } from "./summary.ts";

export default defineCommand<{ force?: boolean }>({
  brief: "Replace the installed quipu with this one, or say how to get a newer one",
  details: "quipu has no network: get the newer executable first, and run this from it.\n" +
    "Hook entries stay as they are, and the skills are refreshed.",
  examples: ["./quipu upgrade"],
  flags: { force: switchFlag("Replace it even if it is newer than this one") },
  async run(flags) {
    const result = await upgrade(flags);
    const { outcome, update } = result.executable;
    const first = [installationLine(result.executable)];
    if (outcome === "current" || outcome === "newer") first.push(`For a newer one: ${update}`);
    const shown = { ...result, parts: await showParts(result.parts) };
    report(flags, shown, () => summary(first, shown));
    return reportRefusals(result.parts);
  },
});
