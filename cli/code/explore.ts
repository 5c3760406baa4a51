import { formatTarget } from "../../lib/code/explore/format.ts";
import { findTarget, symbolsIn } from "../../lib/code/explore/mod.ts";
import { defineCommand } from "../command.ts";
import { print, printJson } from "../output.ts";
import { budget, type BudgetFlags, layoutOf, query } from "./query.ts";

export default defineCommand<BudgetFlags>({
  brief: "Outline a file, folder or class, or map the repository",
  details: "A folder too large to outline gets a map. The budget is for each path.",
  examples: ["quipu explore", "quipu explore src/api src/store.ts", "quipu explore Session"],
  flags: { budget },
  args: { name: "path", brief: "A file, folder or symbol; the current folder if none is given" },
  run: (flags, ...paths) =>
    query(flags, async (index) => {
      const targets = await Promise.all(
        (paths.length ? paths : ["."]).map((path) => findTarget(index, path)),
      );
      if (flags.json) {
        const symbols = (await Promise.all(targets.map((target) => symbolsIn(index, target))))
          .flat();
        return printJson({
          symbols,
          total: symbols.length,
          skipped: targets.flatMap((target) => target.skipped()),
        });
      }
      const texts = await Promise.all(
        targets.map((target) => formatTarget(index, target, layoutOf(flags))),
      );
      print(texts.join("\n\n"));
    }),
});
