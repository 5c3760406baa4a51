import type { Host } from "../host.ts";
import { string } from "../json.ts";
import { hook } from "../protocol.ts";

/**
 * Antigravity CLI. Its tool hook must allow or deny every call, and quipu never grants a
 * permission, so it is not steered.
 */
export const AGY: Host = {
  name: "agy",
  title: "Antigravity",
  hooks: [hook("SessionStart", "start"), hook("PreInvocation", "prompt"), hook("Stop", "stop")],
  parse(_event, payload) {
    const session = string(payload.conversationId);
    const folders = Array.isArray(payload.workspacePaths) ? payload.workspacePaths : [];
    const cwd = string(folders[0]) || string(payload.cwd);
    if (!session || !cwd) return null;
    const error = string(payload.error);
    const normal = /^(NO_TOOL_CALL|model_stop|)$/i.test(string(payload.terminationReason));
    return {
      session,
      cwd,
      transcript: string(payload.transcriptPath),
      continued: payload.continuationActive === true,
      unfinished: Boolean(error) || !normal || payload.fullyIdle === false,
      limited: /RESOURCE_EXHAUSTED|quota|\b429\b/i.test(error),
    };
  },
  reply(_event, reply) {
    if (!reply) return {};
    if (reply.kind === "continue") return { decision: "continue", reason: reply.text };
    return { injectSteps: [{ systemMessage: { systemMessage: reply.text } }] };
  },
  shellVariable: { name: "ANTIGRAVITY_CONVERSATION_ID", isSession: true },
  transcript: () => import("./transcript.ts"),
};
