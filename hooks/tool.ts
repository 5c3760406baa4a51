import { intentOf } from "../lib/flows/steering.ts";
import type { HookReply } from "../lib/hosts/host.ts";
import type { HookCall } from "./call.ts";

/** A tool is used: a large read is answered with an outline, and a search gains an address. */
export default async function tool(
  { host, event, workspace }: HookCall,
): Promise<HookReply | null> {
  const intent = event.tool && intentOf(event.tool, event.cwd);
  if (!intent) return null;
  return await (await import("../lib/flows/steering_answer.ts")).steer(
    workspace,
    host,
    event,
    intent,
  );
}
