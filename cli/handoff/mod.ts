import type { CommandTable } from "../command.ts";

/** The commands that pass work between agents. */
export const HANDOFF_COMMANDS: CommandTable = {
  handoff: () => import("./handoff.ts"),
  next: () => import("./next.ts"),
  cost: () => import("./cost.ts"),
  share: () => import("./share.ts"),
  enable: () => import("./enable.ts"),
  disable: () => import("./disable.ts"),
  hook: () => import("./hook.ts"),
};
