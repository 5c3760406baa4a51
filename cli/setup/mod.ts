import type { CommandTable } from "../command.ts";

/** The commands that install and check quipu. */
export const SETUP_COMMANDS: CommandTable = {
  init: () => import("./init.ts"),
  doctor: () => import("./doctor.ts"),
  probe: () => import("./probe.ts"),
  upgrade: () => import("./upgrade.ts"),
  uninstall: () => import("./uninstall.ts"),
  completions: () => import("./completions.ts"),
};
