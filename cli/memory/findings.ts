/** How the memory commands print what they found. */
import { type Finding, isError, type Report } from "../../lib/memory/findings.ts";
import { type Memory, shownPath } from "../../lib/memory/layout.ts";
import type { CommonFlags } from "../command.ts";
import { bold, report } from "../output.ts";

const MARKS = { error: "x ", warning: "! ", info: "" };

/** How many lines of one section are printed. */
const LINES_MAX = 40;

/** A finding as one line. */
export function findingLine(memory: Memory, { level, path, text }: Finding): string {
  return `${MARKS[level]}${path ? `${shownPath(memory, path)}: ` : ""}${text}`.replace(
    /\r?\n|[\f\u2028\u2029]/g,
    " ",
  );
}

function sectionLines(memory: Memory, name: string, findings: Finding[]): string[] {
  const cut = findings.length - LINES_MAX;
  const ordered = cut > 0
    ? [...findings.filter(isError), ...findings.filter((one) => !isError(one))]
    : findings;
  const lines = ordered.slice(0, LINES_MAX).map((finding) => findingLine(memory, finding));
  if (cut > 0) lines.push(`… ${cut} more: add --json`);
  return name && lines.length ? [bold(`-- ${name}`), ...lines.map((line) => `  ${line}`)] : lines;
}

/** Prints a report, under the repository's path unless `bare`. Returns the exit code. */
export function printReport(
  flags: CommonFlags,
  memory: Memory,
  result: Report,
  bare = false,
): number {
  const repo = memory.workspace.root;
  report(flags, { repo, ...result }, ({ sections, summary }) =>
    [
      bare ? "" : `repo: ${repo}`,
      ...sections.flatMap(({ name, findings }) => sectionLines(memory, name, findings)),
      summary,
    ].filter(Boolean).join("\n"));
  return result.ok ? 0 : 1;
}
