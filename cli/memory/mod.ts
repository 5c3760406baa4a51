import type { CommandTable } from "../command.ts";

/** The commands that keep and recall notes. */
export const MEMORY_COMMANDS: CommandTable = {};
