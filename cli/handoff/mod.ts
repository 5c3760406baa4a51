import type { CommandTable } from "../command.ts";

/** The commands that pass work between agents. */
export const HANDOFF_COMMANDS: CommandTable = {};
