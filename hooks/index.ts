import { parseEverything } from "../lib/code/all_symbols.ts";
import { withIndex } from "../lib/code/index/mod.ts";
import { isEnabled } from "../lib/handoff/switches.ts";
import { withLock } from "../lib/workspace/lock.ts";
import { stateFolder } from "../lib/workspace/places.ts";
import type { HookCall } from "./call.ts";

const WAIT_MS = 500_000;

/** A session starts, on a host that need not wait: every file is parsed, by one process at a time. */
export default async function index({ event, workspace }: HookCall): Promise<null> {
  if (event.source === "compact" || !isEnabled(workspace)) return null;
  const build = () => withIndex(workspace, parseEverything);
  await withLock(stateFolder(workspace), "locks/index", build, WAIT_MS);
  return null;
}
