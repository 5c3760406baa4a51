/** What a command's exit code says, and about which of its parts. */
import { resolve } from "pathe";
import { hashText } from "../../workspace/hash.ts";
import { userHome } from "../../workspace/workspace.ts";
import { parseShell, programOf, type ShellStep } from "../shell.ts";

const MOVES = ["cd", "pushd", "Set-Location"];

/** Programs that only look or print. Their failing breaks nothing. */
const LOOKS = new Set([
  ...MOVES,
  ..."grep egrep fgrep rg ag ack findstr Select-String find fd which command type pgrep".split(" "),
  ..."diff cat nl head tail sed awk less ls dir tree stat wc sort uniq Get-Content".split(" "),
  ..."Get-ChildItem pwd echo printf true popd set export test [ [[ readlink realpath file".split(
    " ",
  ),
  ..."grep diff log show status blame ls-files rev-parse check-ignore".split(" ").map((verb) =>
    `git ${verb}`
  ),
  ..."merge-base describe cat-file ls-tree".split(" ").map((verb) => `git ${verb}`),
  ..."fetch search explore refs why status handoff".split(" ").map((verb) => `quipu ${verb}`),
]);
const QUERIES = new Set(
  "fetch search explore refs impact".split(" ").map((verb) => `quipu ${verb}`),
);
const MANNER = /^(?:-[vqxs]+|--(?:verbose|quiet|silent|nocapture|bail|tb=\w+)?)$/;

/** A command line, reduced to what its outcome depends on. */
export interface CommandShape {
  /** The absolute folder that its last step runs in. */
  folder: string;
  /** One key for each step that the exit code speaks for, with its folder. None if it only looks. */
  parts: string[];
  /** The exit code is that of a pipe's last program or of a background start, so it tells nothing. */
  piped: boolean;
  /** It has an `||`, so success does not mean that every step passed. */
  forgiving: boolean;
  /** How many of quipu's code queries it holds. */
  queries: number;
  savesNarrative: boolean;
}

/** A test run is the same run however much it prints, and whether or not it stops at a failure. */
function keyOf(folder: string, { words }: ShellStep): string {
  const isTest = words.some((word) => /(?:^|\/)(?:(?:py|unit|vi)?test|jest)$/.test(word));
  const telling = isTest ? words.filter((word) => !MANNER.test(word)) : words;
  return hashText(JSON.stringify([folder, telling])).toString(36);
}

/** The steps of a command line that do more than look or print, without their redirections. */
export function workingCommands(command: string): string[] {
  return parseShell(command).filter((step) => !LOOKS.has(programOf(step)))
    .map(({ words }) => words.join(" "));
}

/** Where `cd target` leads from `folder`. On Windows, Git Bash writes `C:/` as `/c/`. */
export function entered(folder: string, target: string): string {
  const path = target.replace(/^(?:~|\$HOME)(?=\/|$)/, (home) => userHome() ?? home);
  return resolve(folder, folder[1] === ":" ? path.replace(/^\/([a-z])(?:\/|$)/i, "$1:/") : path);
}

/** The shape of `command` when run in the absolute folder `start`. `real` resolves links. */
export function shapeOf(
  command: string,
  start: string,
  real = (folder: string): string => folder,
): CommandShape {
  const steps = parseShell(command);
  let folder = start;
  let list: { step: ShellStep; folder: string }[] = [];
  let decisive = list;
  let masked = false;
  for (const step of steps) {
    const program = programOf(step);
    if (MOVES.includes(program) && step.words[1]) {
      folder = real(entered(folder, step.words.at(-1)!));
    }
    list.push({ step, folder });
    if (step.then !== ";" && step !== steps.at(-1)) continue;
    // In `npm test; echo done` the tests are what matters, and the exit code is not theirs.
    const matters = list.some(({ step }) => !LOOKS.has(programOf(step)));
    if (matters) decisive = list;
    masked = !matters;
    list = [];
  }
  const pipefail = steps.some(({ words }) => words[0] === "set" && words.includes("pipefail"));
  const working = decisive.filter(({ step }) => !LOOKS.has(programOf(step)));
  const hides = ({ then }: ShellStep): boolean => then === "&" || then === "|" && !pipefail;
  return {
    folder: working.at(-1)?.folder ?? folder,
    parts: working.slice(0, 20).map(({ step, folder }) => keyOf(folder, step)),
    piped: masked || decisive.some(({ step }) => hides(step)),
    forgiving: decisive.some(({ step }) => step.then === "||"),
    queries: steps.filter((step) => QUERIES.has(programOf(step))).length,
    savesNarrative: steps.some((step) =>
      programOf(step) === "quipu handoff" && step.words.includes("save")
    ),
  };
}
