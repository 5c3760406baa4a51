/** Universal Ctags as an oracle. It has faults of its own, so read the disagreements. */
import { type Oracle, readRows } from "./definitions_oracle.ts";
import { outputOn } from "./programs.ts";

/** An oracle that lists the `kinds` of a language, both as ctags spells them. */
export function ctagsOracle(language: string, files: RegExp, kinds: string): Oracle {
  const flags = [
    "--quiet",
    "--options=NONE",
    `--language-force=${language}`,
    `--kinds-${language}=${kinds}`,
    "--extras=-{anonymous}",
    "--sort=no",
    "-x",
    "--_xformat=%F\t%N\t%K\t%n\t%n",
    "-L",
  ];
  const isNamed = (line: string) => !/\t(?:_|__anon\w+)\t/.test(line);
  return {
    name: `ctags for ${language}`,
    files,
    exact: false,
    read: (folder, paths) => readRows(outputOn("ctags", flags, folder, paths).filter(isNamed)),
  };
}
