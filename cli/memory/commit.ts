import { reportOf } from "../../lib/memory/findings.ts";
import { commitFiles } from "../../lib/memory/sync/close.ts";
import { ownFiles } from "../../lib/memory/sync/own_files.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { claimsOf, COMMIT_FLAGS, type CommitFlags, pushOf } from "./claims.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand<CommitFlags & { written?: boolean }>({
  brief: "Check and commit the named memory files, and sync the stores",
  details:
    "Staged work stays staged. This repository is pushed only on --push, or if commit_push says so.",
  examples: [
    "quipu memory commit -m 'Merge two notes' .agent-memory/MEMORY.md .agent-memory/retry.md",
  ],
  flags: {
    ...COMMIT_FLAGS,
    written: switchFlag("Add the files that note, confirm and wrap wrote"),
  },
  aliases: { m: "message" },
  args: { name: "file", brief: "The files that this session wrote" },
  async run(flags, ...typed) {
    const { message, token } = flags;
    if (!message?.trim()) throw new QuipuError("there is no commit message", "give one with -m");
    const push = pushOf(flags);
    const memory = await memoryInGit(flags);
    const written = flags.written ? (await ownFiles(memory)).files : [];
    const named = typed.length || !flags.written ? claimsOf(memory, typed) : [];
    const files = [...new Set([...named, ...written])];
    if (!files.length) return printReport(flags, memory, reportOf([], "nothing to commit"));
    return printReport(flags, memory, await commitFiles(memory, files, { message, push, token }));
  },
});
