import { type IndexStatus, indexStatus } from "../../lib/code/status.ts";
import { type Served, sessionQueries } from "../../lib/handoff/served.ts";
import { hostTitle } from "../../lib/hosts/mod.ts";
import { oneLine, plural, takeWithin } from "../../lib/workspace/text.ts";
import { displayPath, type Workspace } from "../../lib/workspace/workspace.ts";
import { defineCommand } from "../command.ts";
import { report } from "../output.ts";
import { budget, type BudgetFlags, layoutOf, query } from "./query.ts";

function formatStatus(workspace: Workspace, status: IndexStatus, tokens: number): string {
  const { root, files, sources, parsed, languages, skipped, cache_bytes } = status;
  const cache = cache_bytes
    ? `${(cache_bytes / 2 ** 20).toFixed(1)} MB`
    : "not kept, since .quipu is tracked, a link or not writable";
  const skips = takeWithin(
    tokens,
    skipped,
    ({ file, reason }) => `skipped ${displayPath(workspace, file)}: ${reason}`,
  );
  if (skips.length < skipped.length) {
    skips.push(`… ${skipped.length - skips.length} more: --json lists all`);
  }
  return [
    `${root}: ${plural(files, "file")}, ${sources} of them source, ${parsed} parsed so far`,
    `cache: ${cache}`,
    ...languages.map(({ name, files, engine, advice }) =>
      `${oneLine(name)}: ${plural(files, "file")}, ${engine === "none" ? "no symbols" : engine}${
        advice ? `; ${advice}` : ""
      }`
    ),
    ...skips,
  ].join("\n");
}

function formatServed({ host, queries, tokens_served, files, file_tokens }: Served): string {
  const source = files ? ` from ${plural(files, "file")} of ${file_tokens} tokens` : "";
  return `${hostTitle(host)} session (estimate): ${plural(queries, "query", "queries")} served ` +
    `${tokens_served} tokens${source}`;
}

export default defineCommand<BudgetFlags>({
  brief: "Show what the index covers and skips, and what this session's queries served",
  examples: ["quipu status"],
  flags: { budget },
  run: (flags) =>
    query(flags, async (index) => {
      const status = {
        ...await indexStatus(index),
        session: await sessionQueries(index.workspace),
      };
      report(flags, status, ({ session }) =>
        [
          formatStatus(index.workspace, status, layoutOf(flags).budget),
          ...session ? [formatServed(session)] : [],
        ].join("\n"));
    }),
});
