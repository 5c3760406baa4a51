import type { PatternJob, PatternMatch } from "./patterns.ts";
import { serve } from "./sandbox.ts";

serve(({ patterns, texts, flags = "" }: PatternJob): PatternMatch[] =>
  patterns.flatMap((source, pattern) => {
    const expression = new RegExp(source, `g${flags}`);
    return texts.flatMap((content, text) =>
      Array.from(content.matchAll(expression), (match) => ({
        pattern,
        text,
        start: match.index,
        end: match.index + match[0].length,
        groups: match.slice(1),
      }))
    );
  })
);
