import { isMisencoded, NOT_UTF8 } from "../encoding.ts";
import { error, type Finding } from "../findings.ts";
import type { Memory } from "../layout.ts";
import { countCharacters } from "../lines.ts";
import { committedText } from "./changes.ts";

/** The cells of each table row, without the heading and the rule below it. */
function rowsOf(text: string): string[][] {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const isRule = (line = ""): boolean => /^\|[\s:|-]+$/.test(line) && line.includes("-");
  return lines.filter((line, at) => line.startsWith("|") && !isRule(line) && !isRule(lines[at + 1]))
    .map((line) => line.replace(/^\||\|$/g, "").split("|"))
    .map((cells) => cells.map((cell) => cell.replaceAll("**", "").trim()));
}

/** What keeps a text from being the project status: its size, or a metric that it drops. */
export async function statusFindings(memory: Memory, text: string): Promise<Finding[]> {
  const { status, statusCharsMax, regressMarks } = memory.config;
  if (isMisencoded(text)) return [error("status", NOT_UTF8, status)];
  const size = countCharacters(text);
  const kept = new Set(rowsOf(text).map(([name]) => name));
  const dropped = rowsOf(await committedText(memory, status)).filter((cells) =>
    cells[0] && !kept.has(cells[0]) &&
    (!regressMarks.length || regressMarks.some((mark) => cells.at(-1)!.includes(mark)))
  );
  return [
    ...size > statusCharsMax
      ? [`${size} characters, over statuses_now_chars_max=${statusCharsMax}; shorten it`]
      : [],
    ...dropped.map((cells) =>
      `a row is gone; keep it, with today's value: | ${cells.join(" | ")} |`
    ),
  ].map((problem) => error("status", problem, status));
}
