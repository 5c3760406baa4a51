import { formatTarget } from "../../lib/code/explore/format.ts";
import { exploreSymbols, findTarget } from "../../lib/code/explore/mod.ts";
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
      const typed = paths.length ? paths : ["."];
      if (flags.json) return printJson(await exploreSymbols(index, typed));
      const outcomes = await Promise.allSettled(
        typed.map(async (one) =>
          formatTarget(index, await findTarget(index, one), layoutOf(flags))
        ),
      );
      // One mistyped path does not cost the answers to the others.
      print(outcomes.flatMap((one) => one.status === "fulfilled" ? [one.value] : []).join("\n\n"));
      for (const one of outcomes) if (one.status === "rejected") throw one.reason;
    }),
});
