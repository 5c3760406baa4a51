import { QuipuError } from "./errors.ts";
import { Sandbox } from "./sandbox.ts";

/** One match of a pattern in a text. */
export interface PatternMatch {
  /** Which pattern, and which text, by position in the lists given. */
  pattern: number;
  text: number;
  start: number;
  end: number;
  groups: (string | undefined)[];
}

/** Regular expressions, the texts to try them on, and flags besides `g`. */
export interface PatternJob {
  patterns: string[];
  texts: string[];
  flags?: string;
  /** Tries each line by itself, as grep does, and gives its first match. */
  byLine?: boolean;
}

/**
 * Every match of patterns that a user or repository supplied. They run in a worker, so that a
 * runaway one ends in an error that names `origin`, and not in a hang.
 */
export async function matchPatterns(
  job: PatternJob,
  origin: string,
  timeoutMs = 3000,
): Promise<PatternMatch[]> {
  if (!job.patterns.length || !job.texts.length) return [];
  const sandbox = new Sandbox<PatternJob, PatternMatch[]>(
    new URL("./patterns_worker.ts", import.meta.url),
  );
  try {
    const matches = await sandbox.ask(job, timeoutMs);
    if (matches) return matches;
    throw new QuipuError(
      `a pattern in ${origin} was stopped after ${timeoutMs} ms`,
      `remove nested repetition, such as (a+)+, from ${job.patterns.join(" or ")}`,
    );
  } finally {
    sandbox.close();
  }
}
