import { printable } from "../lib/workspace/text.ts";
import { writeAll } from "../lib/workspace/write.ts";
import type { CommonFlags } from "./command.ts";

type Stream = typeof Deno.stdout;

function colourful(stream: Stream): boolean {
  return stream.isTerminal() && !Deno.noColor && Deno.env.get("TERM") !== "dumb";
}

let progressShown = false;

function send(stream: Stream, text: string): void {
  try {
    if (progressShown) writeAll(Deno.stderr, "\r\x1b[K");
    progressShown = false;
    writeAll(stream, text);
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    throw error;
  }
}

function channel(stream: Stream): { write(text: string): void; getColorDepth(): number } {
  return { write: (text) => send(stream, text), getColorDepth: () => colourful(stream) ? 4 : 1 };
}

/** The standard streams, unfiltered. A closed pipe ends the process quietly. */
export const stdout = channel(Deno.stdout);
export const stderr = channel(Deno.stderr);

// Bold travels as noncharacters until it is printed, so that the escapes in a repository's own
// text can be disarmed and quipu's cannot be imitated.
const [BOLD, PLAIN] = ["\ufdd0", "\ufdd1"];
let styled: boolean | undefined;

/** Text for {@link print} that stands out on a terminal. */
export function bold(text: string): string {
  styled ??= colourful(Deno.stdout);
  return styled ? BOLD + text + PLAIN : text;
}

/** Prints a result and a line end, with control characters spelled out. Prints nothing for "". */
export function print(text: string): void {
  if (!text) return;
  const safe = printable(text);
  const shown = styled ? safe.replaceAll(BOLD, "\x1b[1m").replaceAll(PLAIN, "\x1b[0m") : safe;
  stdout.write(`${shown}\n`);
}

/** Prints a remark that is no part of the result. */
export function warn(text: string): void {
  stderr.write(`${printable(text)}\n`);
}

/** Prints a result as one line of JSON. */
export function printJson(result: unknown): void {
  // JSON leaves these control characters as they are, and terminals obey them.
  const text = JSON.stringify(result).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
  stdout.write(`${text}\n`);
}

/** Prints a result as JSON if that was asked for, else as `format` words it. */
export function report<T>(flags: CommonFlags, result: T, format: (result: T) => string): void {
  if (flags.json) printJson(result);
  else print(format(result));
}

let nextProgress = 400;

/** Shows how far long work has come, on a terminal only. The next output erases it. */
export function progress(label: string, done: number, total: number): void {
  if (performance.now() < nextProgress || !Deno.stderr.isTerminal()) return;
  nextProgress = performance.now() + 100;
  send(Deno.stderr, `${label} ${done}/${total}`);
  progressShown = true;
}
