/** Prints a Markdown table under a heading. */
export function printTable(title: string, head: string[], rows: string[][]): void {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

/** Milliseconds, worded. NaN stands for a wrong answer, and undefined for no measurement. */
export function duration(ms: number | undefined): string {
  if (ms === undefined) return "";
  if (Number.isNaN(ms)) return "no right answer";
  return ms < 1000
    ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms`
    : `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 1)} s`;
}

/** A ratio, worded. */
export function ratio(a: number, b: number): string {
  return `${(a / b).toFixed(a / b < 10 ? 1 : 0)}×`;
}
