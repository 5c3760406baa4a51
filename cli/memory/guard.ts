import { isError } from "../../lib/memory/findings.ts";
import { guardFiles } from "../../lib/memory/sync/guard.ts";
import { readStdin } from "../../lib/workspace/read.ts";
import { shellWord } from "../../lib/workspace/text.ts";
import { defineCommand } from "../command.ts";
import { claimsOf } from "./claims.ts";
import { printReport } from "./findings.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand({
  brief: "Check that the named files are exactly the memory files that have changed",
  examples: ["quipu memory guard .agent-memory/MEMORY.md docs/statuses/NOW.md"],
  args: {
    name: "file",
    brief: "The files that this session wrote; or one a line on standard input",
  },
  async run(flags, ...typed) {
    const memory = await memoryInGit(flags);
    if (!typed.length && !Deno.stdin.isTerminal()) {
      typed = readStdin().split(/\r?\n/).filter(Boolean);
    }
    const { findings, changes } = await guardFiles(memory, claimsOf(memory, typed));
    const ok = !findings.some(isError);
    const commands = [...new Set(changes.map(({ repository }) => repository.root))].map((root) => {
      const paths = changes.filter(({ repository }) => repository.root === root).map(({ inner }) =>
        inner
      );
      const place = root === memory.workspace.cwd ? [] : ["-C", root];
      return ["git", ...place, "add", "--", ...paths].map(shellWord).join(" ");
    });
    const summary = ok ? ["safe to stage:", ...commands].join("\n") : "not safe to stage";
    return printReport(flags, memory, { ok, sections: [{ name: "guard", findings }], summary });
  },
});
