import { captureSession, openScene } from "../lib/handoff/capture.ts";
import { takePending } from "../lib/handoff/pending.ts";
import type { HookCall } from "./call.ts";

/** Hosts wait only a second or two for a session's end. */
const DEADLINE_MS = 1000;

/** A session ends, fails or is compacted, or a subagent ends: its record is brought up to date. */
export default async function capture({ host, event, workspace }: HookCall): Promise<null> {
  const scene = await openScene(workspace);
  await takePending(workspace);
  const reading = { deadline: DEADLINE_MS, maybeOver: true };
  return await captureSession(scene, host, event, reading, (session) => {
    session.injected = undefined;
    return null;
  });
}
