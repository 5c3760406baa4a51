/** Reads an agent's shell command far enough to tell what it runs. Nothing is expanded or run. */

/** One simple command, without its redirections, leading assignments, `time`, `timeout` or `env`. */
export interface ShellStep {
  words: string[];
  /** The operator that follows it: `&&`, `||`, `|`, `&`, or `;` for a semicolon or a line end. */
  then: string;
}

const LONGEST_COMMAND = 200_000;
const MOST_STEPS = 200;
const OPERATOR = /&&|\|\||\|&?|;+|\n|&(?!>)/y;
const REDIRECTION = /(?:\d?(?:<<<|<<-?|>>|>\||[<>]&?)|&>>?)[ \t]*/y;
const BLANK = /(?:[ \t\r(){}](?<![{}](?=\S))|\\\r?\n|#.*)+/y;
const WORD_PART =
  /'([^']*)'?|"((?:[^"\\]|\\[^])*)"?|\\([^\w\n])|(\$\([^()]*\)?|`[^`]*`?|[^\s'"`\\;&|<>()$]+|[$\\])/y;

/** A command without the programs that only wrap it, so that it is the same with them or without. */
function unwrapped(words: string[]): string[] {
  const wrapper = /^(?:time|env|nice|timeout)$/;
  if (!wrapper.test(words[0]!)) return words;
  const at = words.findIndex((word) =>
    !wrapper.test(word) && !/^(?:\w+=|[\d.]+[smh]?$)/.test(word)
  );
  return at < 0 || words[at]!.startsWith("-") ? words : words.slice(at);
}

/** The simple commands in a command line, in order. */
export function parseShell(command: string): ShellStep[] {
  const text = command.slice(0, LONGEST_COMMAND);
  const steps: ShellStep[] = [];
  let words: string[] = [];
  let heredocs: string[] = [];
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const takeWord = (): string => {
    let word = "";
    for (let part; (part = take(WORD_PART));) {
      word += part[1] ?? part[2]?.replace(/\\(["\\$`])/g, "$1") ?? part[3] ?? part[4];
    }
    return word;
  };
  const skipHeredocs = (): void => {
    for (const end of heredocs) {
      while (at < text.length && take(/[^\n]*\n?/y)![0].trim() !== end);
    }
    heredocs = [];
  };
  while (at < text.length && steps.length < MOST_STEPS) {
    if (take(BLANK)) continue;
    const operator = take(OPERATOR)?.[0];
    if (operator) {
      const then = /^[;\n]/.test(operator) ? ";" : operator.replace("|&", "|");
      if (words.length) steps.push({ words: unwrapped(words), then });
      // After a closing bracket's own line end, the operator belongs to the step before.
      else if (then !== ";" && steps.length) steps.at(-1)!.then = then;
      words = [];
      if (operator === "\n") skipHeredocs();
      continue;
    }
    const redirection = take(REDIRECTION)?.[0];
    const start = at;
    const word = takeWord();
    if (redirection) {
      if (/^\d?<<(?!<)/.test(redirection)) heredocs.push(word);
    } else if (at === start) at++;
    else if (words.length || !/^\w+=/.test(word)) words.push(word);
  }
  if (words.length) steps.push({ words: unwrapped(words), then: ";" });
  return steps;
}

/** The program that a step runs, without its folder or `.exe`; `git` comes with its verb. */
export function programOf({ words }: ShellStep): string {
  const [first = ""] = words;
  const name = first.split(/[\\/]/).at(-1)!.replace(/\.(exe|cmd)$/i, "");
  if (name !== "git" && name !== "quipu") return name;
  const verb = words.find((word, at) =>
    at && !word.startsWith("-") && !/^-[Cc]$/.test(words[at - 1]!)
  );
  return `${name} ${verb}`;
}
