import type { HookEvent, HookReply, Host } from "../lib/hosts/host.ts";
import type { Workspace } from "../lib/workspace/workspace.ts";

/** One event in a project, in terms that name no host. */
export interface HookCall {
  host: Host;
  event: HookEvent;
  workspace: Workspace;
}

/** What each file in this folder default-exports. */
export type Handler = (call: HookCall) => Promise<HookReply | null>;
