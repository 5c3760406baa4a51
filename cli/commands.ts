import { CODE_COMMANDS } from "./code/mod.ts";
import type { CommandTable } from "./command.ts";
import { HANDOFF_COMMANDS } from "./handoff/mod.ts";
import { MEMORY_COMMANDS } from "./memory/mod.ts";
import { SETUP_COMMANDS } from "./setup/mod.ts";

/** Every command, in the order of the help. */
export const COMMANDS: CommandTable = {
  ...CODE_COMMANDS,
  ...HANDOFF_COMMANDS,
  ...MEMORY_COMMANDS,
  ...SETUP_COMMANDS,
};
