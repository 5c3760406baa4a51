import { formatSearch } from "../../lib/code/search/format.ts";
import { search } from "../../lib/code/search/mod.ts";
import { defineCommand, switchFlag } from "../command.ts";
import { report } from "../output.ts";
import { budget, type BudgetFlags, layoutOf, query } from "./query.ts";

interface Flags extends BudgetFlags {
  text?: boolean;
  regex?: boolean;
}

/** No result takes fewer tokens than this, so more than the budget allows are never read. */
const LEAST_TOKENS = 8;

export default defineCommand<Flags>({
  brief: "Find symbols by name, files, or any text",
  details:
    "A term matches a part of a name, or its initials. Filters: kind:class, file:auth, in:Session,\nsig:Promise. If no symbol matches, the path and the text of every file are searched.",
  examples: [
    "quipu search validate kind:function",
    "quipu search kind:method in:Invoice",
    'quipu search --text "token expired" file:src/',
  ],
  flags: {
    text: switchFlag("Search the text of every file, and name the symbol around each match"),
    regex: switchFlag("Like --text, with a regular expression"),
    budget,
  },
  args: { name: "term", brief: "A name, a filter, or with --text the text", min: 1 },
  run: (flags, ...words) =>
    query(flags, async (index) => {
      const layout = layoutOf(flags);
      const limit = flags.json ? Infinity : Math.ceil(layout.budget / LEAST_TOKENS);
      const found = await search(index, words, { text: flags.text, regex: flags.regex, limit });
      report(flags, found, () => formatSearch(index.workspace, words.join(" "), found, layout));
      return found.total || "files" in found && (found.files?.length || found.text?.total) ? 0 : 1;
    }),
});
