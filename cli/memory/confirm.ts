import { confirmNotes } from "../../lib/memory/confirm.ts";
import { defineCommand, listFlag } from "../command.ts";
import { printReport } from "./findings.ts";
import { memoryOf } from "./open.ts";

export default defineCommand<{ about?: string[] }>({
  brief: "Record that notes still hold for today's code",
  details: "Their anchors get today's places and fingerprints, and as_of gets today's date.",
  examples: [
    "quipu memory confirm close-must-stay-idempotent",
    "quipu memory confirm close-must-stay-idempotent --about Pool.release",
  ],
  flags: { about: listFlag("address", "Anchor them to this code instead") },
  args: { name: "note", brief: "A note's name or path", min: 1 },
  async run(flags, ...names) {
    const memory = await memoryOf(flags);
    return printReport(flags, memory, await confirmNotes(memory, names, flags.about), true);
  },
});
