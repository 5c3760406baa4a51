/** The text form of a change's impact: what is broken first. */
import { oneLine, plural, takeWithin } from "../../workspace/text.ts";
import { displayPath, type Workspace } from "../../workspace/workspace.ts";
import { formatSkipped, type Layout, shortName } from "../format.ts";
import { isTestPath, lineRange, qualifiedName } from "../symbols.ts";
import type { ChangedSymbol, Impact } from "./mod.ts";
import type { NamedReference } from "./reach.ts";

function section<T>(
  title: string,
  budget: number,
  items: T[],
  word: (item: T, position: number) => string,
): string[] {
  const rows = takeWithin(budget, items, word);
  if (rows.length < items.length) {
    rows.push(` … ${items.length - rows.length} more: raise --budget, or use --json`);
  }
  return rows.length ? [`${title}:`, ...rows] : [];
}

/** For each symbol, one entry for each function outside the tests that uses it. */
function callersBySymbol(workspace: Workspace, callers: NamedReference[]): [string, string[]][] {
  const bySymbol = new Map<string, Map<string, string>>();
  for (const use of [...callers].sort((a, b) => Number(b.certain) - Number(a.certain))) {
    if (isTestPath(use.file)) continue;
    const places = bySymbol.get(use.name) ?? new Map();
    const place = `${use.in ? `${use.in} ` : ""}${displayPath(workspace, use.file)}:${use.line}${
      use.certain ? "" : " (uncertain)"
    }`;
    if (!places.has(`${use.file} ${use.in}`)) {
      bySymbol.set(use.name, places.set(`${use.file} ${use.in}`, place));
    }
  }
  return [...bySymbol].map(([name, places]) => [name, [...places.values()]]);
}

/** The impact of the change since `rev`, cut to a budget. */
export function formatImpact(
  workspace: Workspace,
  impact: Impact,
  rev: string,
  { budget }: Layout,
): string {
  const { changed, dangling, broken, callers, tests, skipped, omitted } = impact;
  const shown = (path: string): string => displayPath(workspace, path);
  const describe = (symbol: ChangedSymbol, position: number): string => {
    const { from, change, file } = symbol;
    const origin = from
      ? ` from ${
        [
          from.file !== file && shown(from.file),
          qualifiedName(from) !== qualifiedName(symbol) && shortName(from),
        ].filter(Boolean).join(":")
      }`
      : "";
    const lines = change === "removed" ? "" : ` ${lineRange(symbol)}`;
    return `${
      changed[position - 1]?.file === file ? "" : ` ${shown(file)}\n`
    }  ${change} ${symbol.kind} ${shortName(symbol)}${lines}${origin}`;
  };
  return [
    ...section(
      "no longer parses",
      budget * 0.1,
      broken,
      ({ file, line }) => ` ${shown(file)}:${line}`,
    ),
    ...section(
      "gone, but still used",
      budget * 0.25,
      dangling,
      (use) => ` ${use.name} at ${shown(use.file)}:${use.line}: ${oneLine(use.text, 100)}`,
    ),
    ...changed.length
      ? section(`${plural(changed.length, "symbol")} changed`, budget * 0.35, changed, describe)
      : [`no symbol changed ${rev.includes("..") ? "in" : "since"} ${rev}`],
    ...section(
      "callers",
      budget * 0.2,
      callersBySymbol(workspace, callers),
      ([name, places]) =>
        ` ${name}: ${places.slice(0, 5).join(", ")}${
          places.length > 5 ? `, and ${places.length - 5} more: refs ${name}` : ""
        }`,
    ),
    ...section(
      "tests that reach the change, nearest first",
      budget * 0.1,
      tests,
      (path) => ` ${shown(path)}`,
    ),
    ...omitted.callers
      ? [`${plural(omitted.callers, "distant caller")} not followed, so more tests may reach it`]
      : [],
    ...formatSkipped(workspace, skipped),
  ].join("\n");
}
