/** What every command file is made of. With `app.ts`, the only user of the flag parser. */
import {
  buildCommand,
  type Command as ParserCommand,
  type CommandContext,
  type FlagParametersForType,
} from "@stricli/core";
import { QuipuError } from "../lib/workspace/errors.ts";
import { narrowPrograms } from "../lib/workspace/programs.ts";

/** The flags that every command takes. */
export interface CommonFlags {
  directory?: string;
  json?: boolean;
}

/** A command, ready for the flag parser. */
export type Command = ParserCommand<CommandContext>;

/** Commands by name, each loaded when it is called; a group holds subcommands. */
export interface CommandTable {
  [name: string]: (() => Promise<{ default: Command }>) | { brief: string; commands: CommandTable };
}

/** A command's help, flags and action. */
export interface CommandSpec<Flags> {
  brief: string;
  /** More help, below the brief. */
  details?: string;
  /** Whole command lines. */
  examples: string[];
  /** Its own flags, in camelCase: `dryRun` is typed `--dry-run`. */
  flags?: FlagParametersForType<Omit<Flags, keyof CommonFlags>>;
  aliases?: Record<string, keyof Flags & string>;
  args?: { name: string; brief: string; min?: number; max?: number };
  /** Keeps the right to start a shell or a language server, which other commands give up. */
  runsPrograms?: boolean;
  /** Returns the exit code, or nothing for 0. */
  run(flags: Flags & CommonFlags, ...args: string[]): Promise<number | void> | number | void;
}

/** A flag that is on or off. */
export function switchFlag(brief: string) {
  return { kind: "boolean", brief, optional: true, withNegated: false } as const;
}

/** A flag that takes a text. */
export function textFlag(placeholder: string, brief: string) {
  return { kind: "parsed", parse: String, placeholder, brief, optional: true } as const;
}

/** A flag that takes a text, and can be given several times. */
export function listFlag(placeholder: string, brief: string) {
  return { ...textFlag(placeholder, brief), variadic: true } as const;
}

/** A flag that takes a whole number above zero. */
export function countFlag(placeholder: string, brief: string) {
  const parse = (text: string): number => {
    if (/^[1-9]\d*$/.test(text)) return Number(text);
    throw new QuipuError("it must be a whole number above zero", "for example, 10");
  };
  return { ...textFlag(placeholder, brief), parse } as const;
}

/** Builds a command from its description. */
export function defineCommand<Flags = CommonFlags>(spec: CommandSpec<Flags>): Command {
  const { brief, details, examples, args } = spec;
  const flags = {
    ...spec.flags,
    directory: textFlag("dir", "Work in this folder"),
    json: switchFlag("Print the complete result as JSON"),
  };
  const positional = args && {
    kind: "array",
    parameter: { parse: String, placeholder: args.name, brief: args.brief },
    minimum: args.min,
    maximum: args.max,
  };
  const sample = `Examples:\n${examples.map((line) => `  ${line}`).join("\n")}`;
  return buildCommand<Record<string, unknown>, string[]>({
    docs: { brief, fullDescription: [`${brief}.`, details, sample].filter(Boolean).join("\n\n") },
    parameters: { flags, aliases: { ...spec.aliases, C: "directory" }, positional } as never,
    async func(given, ...words): Promise<void> {
      if (!spec.runsPrograms) narrowPrograms();
      const exitCode = await spec.run(given as Flags & CommonFlags, ...words);
      Object.assign(this.process, { exitCode: exitCode ?? 0 });
    },
  });
}
