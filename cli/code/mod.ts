import type { CommandTable } from "../command.ts";

/** The commands that read code. */
export const CODE_COMMANDS: CommandTable = {
  explore: () => import("./explore.ts"),
  search: () => import("./search.ts"),
  fetch: () => import("./fetch.ts"),
  refs: () => import("./refs.ts"),
  impact: () => import("./impact.ts"),
  index: () => import("./index.ts"),
  status: () => import("./status.ts"),
  lsp: {
    brief: "Ask the installed language server",
    commands: {
      refs: () => import("./lsp_refs.ts"),
      definition: () => import("./lsp_definition.ts"),
      hover: () => import("./lsp_hover.ts"),
      rename: () => import("./lsp_rename.ts"),
    },
  },
};
