import { memoryEnvironment } from "../../lib/memory/environment.ts";
import { shellWord } from "../../lib/workspace/text.ts";
import { defineCommand } from "../command.ts";
import { report } from "../output.ts";
import { memoryInGit } from "./open.ts";

export default defineCommand({
  brief: "Print the memory's resolved settings as FLOPPY_* variables",
  examples: ["quipu memory env"],
  async run(flags) {
    report(
      flags,
      await memoryEnvironment(await memoryInGit(flags)),
      (values) =>
        Object.entries(values).map(([key, value]) => `${key}=${value && shellWord(value)}`).join(
          "\n",
        ),
    );
  },
});
