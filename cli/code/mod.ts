import type { CommandTable } from "../command.ts";

/** The commands that read code. */
export const CODE_COMMANDS: CommandTable = {
  explore: () => import("./explore.ts"),
  search: () => import("./search.ts"),
  fetch: () => import("./fetch.ts"),
  index: () => import("./index.ts"),
  status: () => import("./status.ts"),
};
