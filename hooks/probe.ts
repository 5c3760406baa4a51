import { type HookRun, recordPayload } from "../lib/handoff/health.ts";
import { filterTexts } from "../lib/secrets/filter.ts";
import { redact } from "../lib/secrets/redact.ts";
import { loadSettings } from "../lib/workspace/settings.ts";
import type { Workspace } from "../lib/workspace/workspace.ts";

/** Keeps a payload for `quipu probe --show`, with every text in it filtered. */
export async function keepPayload(
  run: HookRun,
  payload: unknown,
  workspace: Workspace | null,
): Promise<void> {
  const replaceTexts = (replace: (text: string) => string): unknown =>
    JSON.parse(
      JSON.stringify(payload),
      (_, value) => typeof value === "string" ? replace(value) : value,
    );
  const texts: string[] = [];
  replaceTexts((text) => String(texts.push(text.slice(0, 20_000))));
  const filtered = workspace
    ? await filterTexts(workspace.root, loadSettings(workspace), texts)
    : texts.map((text) => redact(text));
  recordPayload(run, replaceTexts(() => filtered.shift()!.slice(0, 2000)));
}
