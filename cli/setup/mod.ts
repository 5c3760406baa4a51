import type { CommandTable } from "../command.ts";

/** The commands that install and check quipu. */
export const SETUP_COMMANDS: CommandTable = {};
