import type { Memory } from "../../lib/memory/layout.ts";
import {
  acquireLock,
  type Holder,
  lockHolder,
  releaseLock,
} from "../../lib/memory/sync/wrap_lock.ts";
import { QuipuError } from "../../lib/workspace/errors.ts";
import { type CommonFlags, defineCommand, switchFlag } from "../command.ts";
import { report } from "../output.ts";
import { memoryInGit } from "./open.ts";

const COVERS = "It covers this machine only, and not the private store.";

async function acquire(flags: CommonFlags, memory: Memory, label = "a session"): Promise<number> {
  report(flags, await acquireLock(memory, label), ({ token, from }) =>
    [
      ...from ? [`! took over the lock of ${from}; look for half-written entries`] : [],
      `acquired. To end it: quipu memory lock release ${token}`,
      COVERS,
    ].join("\n"));
  return 0;
}

function show(flags: CommonFlags, holder: Holder | null, next: string): number {
  const state = !holder ? "free" : holder.stale ? "stale" : "held";
  const text = holder ? `${state}: ${holder.description}` : state;
  report(
    flags,
    { state, holder: holder?.description ?? null },
    () => [text, next].filter(Boolean).join("\n"),
  );
  return holder ? 1 : 0;
}

export default defineCommand<{ force?: boolean }>({
  brief: "Take, free or show the lock for rewriting an index or a status",
  details:
    "Only the session or shell that took it, or whoever has its token, can free it. After 30 minutes\n(WRAP_LOCK_MAX_AGE_MIN) it is stale and can be taken over. `quipu wrap` takes it by itself.",
  examples: [
    "quipu memory lock acquire consolidate",
    "quipu memory lock release",
    "quipu memory lock status",
  ],
  flags: { force: switchFlag("With release: free it whoever holds it") },
  args: { name: "action", brief: "acquire [LABEL], release [TOKEN] or status", min: 1, max: 2 },
  async run(flags, action, word) {
    const memory = await memoryInGit(flags);
    if (action === "acquire") return await acquire(flags, memory, word);
    if (action === "status") return show(flags, lockHolder(memory), COVERS);
    if (action !== "release") {
      throw new QuipuError(`"${action}" is no action`, "give acquire, release or status");
    }
    const holder = await releaseLock(memory, { token: word, force: flags.force });
    return show(
      flags,
      holder,
      holder ? "not released: give its token, or --force if its session has ended" : "",
    );
  },
});
