import { COMPLETIONS } from "../../lib/setup/completions.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { completeLine } from "../app.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { print } from "../output.ts";

const SHELLS = Object.keys(COMPLETIONS).join(", ");

export default defineCommand<{ line?: boolean }>({
  brief: "Print a shell's completion script",
  examples: ['eval "$(quipu completions bash)"', "quipu completions fish | source"],
  flags: { line: { ...switchFlag("Complete these words, for the scripts"), hidden: true } },
  args: { name: "shell", brief: SHELLS, min: 1 },
  async run(flags, ...words) {
    if (flags.line) {
      // The last word comes after a colon, since Windows PowerShell drops an empty argument.
      const proposals = await completeLine([...words.slice(0, -1), words.at(-1)!.slice(1)]);
      return print(proposals.join("\n"));
    }
    const shell = words.join(" ");
    if (!Object.hasOwn(COMPLETIONS, shell)) {
      throw new QuipuError(`no completions for "${shell}"`, `choose one of ${SHELLS}`);
    }
    print(COMPLETIONS[shell]!.script);
  },
});
