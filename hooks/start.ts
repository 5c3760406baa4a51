import { BRIEFING_BYTES, deliver, gatherBriefing } from "../lib/flows/briefing.ts";
import { usageLines } from "../lib/flows/briefing_usage.ts";
import { byteLength } from "../lib/handoff/brief/render.ts";
import { markSeen } from "../lib/handoff/brief/select.ts";
import { captureSession, openScene, type Scene } from "../lib/handoff/capture.ts";
import { takePending } from "../lib/handoff/pending.ts";
import { prune } from "../lib/handoff/prune.ts";
import type { Session } from "../lib/handoff/session/record.ts";
import { isEnabled } from "../lib/handoff/switches.ts";
import type { HookReply, Host } from "../lib/hosts/host.ts";
import { excludeLocalSettings } from "../lib/workspace/local_settings.ts";
import type { HookCall } from "./call.ts";
import { inject, newsFor } from "./prompt.ts";

/** Leaves room, within two seconds, to start the process and to filter and print the result. */
const DEADLINE_MS = 1400;

/** A second registration of the hook fires within this time of the first. */
const SAME_START_MS = 30_000;

/** What a session is told when its start hook fails. It holds no text from the repository. */
export function failedStart(host: Host): HookReply {
  const notice =
    "quipu could not prepare the handoff. Tell the user that `quipu doctor` shows why.";
  return { kind: "context", text: `${usageLines(host)}\n\n${notice}` };
}

/** The usage lines and the whole handoff for `own`, whose record notes what it was told. */
export async function openingFor(scene: Scene, host: Host, own: Session): Promise<string> {
  const briefing = await gatherBriefing(scene, { own, deadline: DEADLINE_MS });
  markSeen(own, briefing.sessions, Date.now());
  own.compacted = undefined;
  const usage = isEnabled(scene.workspace) ? usageLines(host) : "";
  const handoff = await deliver(
    scene.workspace,
    briefing,
    BRIEFING_BYTES - byteLength(`${usage}\n\n`),
  );
  return [usage, handoff].filter(Boolean).join("\n\n");
}

/** A session starts, resumes or has been compacted. It is answered once, however often asked. */
export default async function start(call: HookCall): Promise<HookReply | null> {
  const { host, event, workspace } = call;
  const scene = await openScene(workspace);
  excludeLocalSettings(workspace);
  await takePending(workspace);
  const source = event.source || "startup";
  const reading = { deadline: DEADLINE_MS / 4 };
  const text = await captureSession(scene, host, event, reading, (session, isNew) => {
    const { injected } = session;
    if (injected?.source === source && Date.now() - injected.at < SAME_START_MS) return "";
    session.injected = { source, at: Date.now() };
    if (source !== "compact") session.promptsSinceStart = 0;
    // A resumed session still holds what it was told before.
    if (source === "resume" && !isNew && !session.compacted) return newsFor(scene, session);
    return openingFor(scene, host, session);
  });
  await prune(scene, DEADLINE_MS);
  return inject(host, text);
}
