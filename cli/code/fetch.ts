import { formatAnswer } from "../../lib/code/fetch/format.ts";
import { type Answer, fetchAddress } from "../../lib/code/fetch/mod.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { print, printJson } from "../output.ts";
import { budget, type BudgetFlags, layoutOf, query } from "./query.ts";

interface Flags extends BudgetFlags {
  numbers?: boolean;
}

export default defineCommand<Flags>({
  brief: "Print the exact source of symbols or lines",
  details:
    "An address is name, Container.name, file:name, file:line[:column] (the symbol around it),\nfile:A-B, file:imports or a whole file. The budget is for each address.",
  examples: [
    "quipu fetch Session.close expire",
    "quipu fetch src/store.ts:40 src/store.ts:imports -n",
  ],
  flags: { numbers: switchFlag("Number the lines"), budget },
  aliases: { n: "numbers" },
  args: { name: "address", brief: "What to print", min: 1 },
  run: (flags, ...addresses) =>
    query(flags, async (index) => {
      const answers: Answer[] = [];
      for (const address of addresses) answers.push(await fetchAddress(index, address));
      const misses = answers.flatMap(({ miss }) => miss ?? []);
      if (flags.json) {
        const symbols = answers.flatMap(({ excerpts }) =>
          excerpts.map(({ symbol }) => ({ ...symbol, notes: [] }))
        );
        printJson({ symbols, missing: misses.map(({ address }) => address), misses });
      } else {
        const layout = { ...layoutOf(flags), numbered: flags.numbers };
        print(
          (await Promise.all(answers.map((answer) => formatAnswer(index, answer, layout)))).join(
            "\n\n",
          ),
        );
      }
      return misses.length ? 1 : 0;
    }),
});
