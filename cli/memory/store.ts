import { checkStore } from "../../lib/memory/stores/check.ts";
import { wireStore } from "../../lib/memory/stores/wire.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand<{ check?: boolean; migrate?: boolean }>({
  brief: "Connect this machine to the team's store, and approve its place",
  details:
    "It clones or pulls public_repo and links the memory into it. Without public_repo, it approves the\nfolder outside the repository that the memory leads to. Read .floppy/config first.",
  examples: ["quipu memory store", "quipu memory store --migrate"],
  flags: {
    check: switchFlag("Only say whether it is connected"),
    migrate: switchFlag("Move the notes in the working tree into the store"),
  },
  async run(flags) {
    const memory = await memoryInGit(flags);
    const migration = flags.migrate ? "apply" : "refuse";
    return printReport(
      flags,
      memory,
      await (flags.check ? checkStore(memory) : wireStore(memory, "public", migration)),
    );
  },
});
