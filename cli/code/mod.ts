import type { CommandTable } from "../command.ts";

/** The commands that read code. */
export const CODE_COMMANDS: CommandTable = {};
