/** Tells which tool calls quipu can answer better. It runs before every call, so it stays small. */
import { resolve } from "pathe";
import { parseShell, programOf, type ShellStep } from "../handoff/shell.ts";
import type { ToolCall } from "../hosts/host.ts";
import { lstat, realPath } from "../workspace/read.ts";

/** About 5,000 tokens. */
const LARGE_BYTES = 20_000;
const MOST_NAMES = 3;

/** What a tool call is after. Paths are absolute and real. */
export type Intent =
  | { kind: "read" | "cat"; path: string }
  | { kind: "symbols"; names: string[] }
  | { kind: "glob"; pattern: string };

const DECLARING =
  /^(?:(?:export|default|async|pub|static|function|def|fn|func|class|struct|enum|trait|interface|type|impl|const|let|var|new)(?: +|\\s[+*]?))+/;
/** Options of grep and rg that take the next word as their value. */
const VALUED =
  /^(?:-[A-Za-z]*[ABCdfgjmMtT]|--(?:glob|iglob|type|type-not|include|exclude|exclude-dir|context|after-context|before-context|max-count|max-depth|max-columns|sort|replace|file))$/;

function symbolsIn(pattern: string): Intent | null {
  if (pattern.length > 300) return null;
  const bare = pattern.replace(/\\[b<>]/g, "").replace(/^\^(?:\\s\*)?/, "").replace(DECLARING, "");
  const receiver = /^\\?\(\w+ \\?\*?(\w+)\\?\) /;
  const names = bare.replace(receiver, "$1.").replace(/^\((?:\?:)?(.*\|.*)\)/, "$1").split(/\\?\|/)
    .map((choice) =>
      choice.replace(DECLARING, "").replace(/(?:\\s\*| )?\\?\($/, "").replace(/^\\?\./, "")
        .replaceAll("\\.", ".")
    );
  const isName = (name: string): boolean =>
    /^[A-Za-z_$][\w$]*(?:(?:\.|::)[A-Za-z_$][\w$]*)*$/.test(name) && name.length >= 3 &&
    !/^(?:TODO|FIXME|XXX|HACK)$/.test(name);
  return names.every(isName) ? { kind: "symbols", names: names.slice(0, MOST_NAMES) } : null;
}

function largeFile(folder: string, path: string): string | null {
  const real = realPath(resolve(folder, path));
  const info = real ? lstat(real) : null;
  return info?.isFile && info.size > LARGE_BYTES ? real : null;
}

function searchedFor(words: string[]): string {
  const marked = words.findIndex((word) => word === "-e" || word === "--regexp");
  if (marked >= 0) return words[marked + 1] ?? "";
  return words.find((word, at) => !word.startsWith("-") && !VALUED.test(words[at - 1] ?? "")) ?? "";
}

function stepIntent(step: ShellStep, folder: string): Intent | null {
  const program = programOf(step);
  const words = step.words.slice(program === "git grep" ? step.words.indexOf("grep") + 1 : 1);
  if (program === "find" || program === "rg" && words.includes("--files")) {
    const pattern = words.find((word) => /\*\./.test(word));
    return pattern ? { kind: "glob", pattern } : null;
  }
  if (/^(?:[ef]?grep|rg|git grep)$/.test(program)) return symbolsIn(searchedFor(words));
  if (!/^(?:cat|Get-Content)$/.test(program) || step.then === "|") return null;
  const path = words.slice(0, 20).map((word) => largeFile(folder, word)).find(Boolean);
  return path ? { kind: "cat", path } : null;
}

function shellIntent(command: string, folder: string): Intent | null {
  if (!/grep|\b(?:rg|cat|find|Get-Content)\b/.test(command)) return null;
  const steps = parseShell(command);
  for (const [at, step] of steps.entries()) {
    if (step.words[0] === "cd") folder = resolve(folder, step.words.at(-1)!);
    // After a pipe, grep reads another program's output and not the code.
    const intent = steps[at - 1]?.then !== "|" && stepIntent(step, folder);
    if (intent) return intent;
  }
  return null;
}

/** What a call made in the folder `cwd` is after; null for the many that simply pass. */
export function intentOf(call: ToolCall, cwd: string): Intent | null {
  if (call.kind === "shell") return shellIntent(call.command, resolve(cwd, call.folder ?? ""));
  if (call.kind !== "read") {
    return call.kind === "glob" ? { kind: "glob", pattern: call.pattern } : symbolsIn(call.pattern);
  }
  const path = !call.ranged && largeFile(cwd, call.path);
  return path ? { kind: "read", path } : null;
}
