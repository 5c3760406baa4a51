import { DEFAULT_BUDGET } from "../../lib/code/format.ts";
import { noteOpened, recall } from "../../lib/flows/why.ts";
import { formatRecall } from "../../lib/flows/why_format.ts";
import { memoryNotices, openMemory, shownPath } from "../../lib/memory/layout.ts";
import { oneLine } from "../../lib/workspace/text.ts";
import { countFlag, defineCommand } from "../command.ts";
import { report, warn } from "../output.ts";
import { projectOf } from "./open.ts";

const DEFAULT_LIMIT = 5;
const UNREAD_SHOWN = 3;

export default defineCommand<{ budget?: number; limit?: number }>({
  brief: "Search the notes, past handoffs and decisions",
  details:
    "Ask in plain words, in any language. The answers come with their text, date and evidence.",
  examples: ["quipu why did we drop the retry queue", "quipu why parseToken --limit 10"],
  flags: {
    limit: countFlag("count", `Give at most this many answers (${DEFAULT_LIMIT}; in JSON, all)`),
    budget: countFlag("tokens", `Cut the text to about this many tokens (${DEFAULT_BUDGET})`),
  },
  args: { name: "term", brief: "The question", min: 1 },
  async run(flags, ...words) {
    const memory = openMemory(await projectOf(flags));
    const question = words.join(" ");
    const found = await recall(
      memory,
      question,
      flags.limit ?? (flags.json ? Infinity : DEFAULT_LIMIT),
    );
    const { text, shown } = formatRecall(memory, question, found, flags.budget ?? DEFAULT_BUDGET);
    report(flags, found, () => text || "nothing was written down about that");
    memoryNotices(memory).forEach(warn);
    for (const { path, reason } of found.unread.slice(0, UNREAD_SHOWN)) {
      warn(oneLine(`not searched: ${shownPath(memory, path)}: ${reason}`));
    }
    if (found.unread.length > UNREAD_SHOWN) warn("… and more: quipu memory lint lists them");
    await noteOpened(memory, shown);
    return found.total ? 0 : 1;
  },
});
