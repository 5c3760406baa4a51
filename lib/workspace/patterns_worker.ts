import type { PatternJob, PatternMatch } from "./patterns.ts";
import { serve } from "./sandbox.ts";

/** The first match in each line, placed in the whole text. */
function* matchLines(content: string, expression: RegExp): Generator<RegExpExecArray> {
  let start = 0;
  for (const line of content.split("\n")) {
    expression.lastIndex = 0;
    const match = expression.exec(line.endsWith("\r") ? line.slice(0, -1) : line);
    if (match) yield Object.assign(match, { index: start + match.index });
    start += line.length + 1;
  }
}

serve(({ patterns, texts, flags = "", byLine }: PatternJob): PatternMatch[] =>
  patterns.flatMap((source, pattern) => {
    const expression = new RegExp(source, `g${flags}`);
    return texts.flatMap((content, text) =>
      Array.from(
        byLine ? matchLines(content, expression) : content.matchAll(expression),
        (match) => ({
          pattern,
          text,
          start: match.index,
          end: match.index + match[0].length,
          groups: match.slice(1),
        }),
      )
    );
  })
);
