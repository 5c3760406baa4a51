import { fetchedOf, fetchSource, formatFetch } from "../../lib/flows/fetch.ts";
import { readStdin } from "../../lib/workspace/read.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { print, printJson } from "../output.ts";
import { budget, type BudgetFlags, layoutOf, query } from "./query.ts";

interface Flags extends BudgetFlags {
  numbers?: boolean;
  calls?: boolean;
}

export default defineCommand<Flags>({
  brief: "Print the exact source of symbols or lines",
  details:
    `An address is name, Container.name, file:name, file:line[:column] (the symbol around it),
file:A-B, file:imports or a whole file; - reads a stack trace on stdin and prints its frames.
The budget is for each address.`,
  examples: [
    "quipu fetch Session.close expire",
    "quipu fetch src/store.ts:40 src/store.ts:imports -n",
    "quipu fetch Session.close --calls",
    "npm test 2>&1 | quipu fetch -",
  ],
  flags: {
    numbers: switchFlag("Number the lines"),
    calls: switchFlag("Add the short functions that each symbol calls, and name the long ones"),
    budget,
  },
  aliases: { n: "numbers" },
  args: { name: "address", brief: "What to print", min: 1 },
  run(flags, ...words) {
    const trace = words.includes("-") ? readStdin() : undefined;
    return query(flags, async (index) => {
      const addresses = words.filter((word) => word !== "-");
      const result = await fetchSource(index, addresses, { calls: flags.calls, trace });
      if (flags.json) printJson(fetchedOf(result));
      else print(await formatFetch(index, result, { ...layoutOf(flags), numbered: flags.numbers }));
      await result.notes.finish();
      return result.answers.some(({ miss }) => miss) ? 1 : 0;
    });
  },
});
