import { allSymbols, parseEverything } from "../../lib/code/all_symbols.ts";
import { formatSkipped } from "../../lib/code/format.ts";
import { plural } from "../../lib/workspace/text.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { print, printJson } from "../output.ts";
import { query } from "./query.ts";

export default defineCommand<{ force?: boolean }>({
  brief: "Parse every source file now",
  details: "Never required: each query parses what it needs. This only makes later ones quicker.",
  examples: ["quipu index", "quipu index --force --json"],
  flags: { force: switchFlag("Throw the cache away first") },
  run: (flags) =>
    query(flags, async (index) => {
      if (flags.json) return printJson(await allSymbols(index));
      const symbols = await parseEverything(index);
      const summary = `${plural(symbols, "symbol")} in ${plural(index.sources.length, "file")}`;
      print([summary, ...formatSkipped(index.workspace, index.skipped)].join("\n"));
    }, { force: flags.force }),
});
