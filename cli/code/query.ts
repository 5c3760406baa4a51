/** What the code commands share. */
import { DEFAULT_BUDGET, type Layout } from "../../lib/code/format.ts";
import { type CodeIndex, type IndexOptions, withIndex } from "../../lib/code/index/mod.ts";
import { findWorkspace } from "../../lib/workspace/workspace.ts";
import { type CommonFlags, countFlag } from "../command.ts";
import { bold, progress } from "../output.ts";

/** The flags of a command whose text is cut to a budget. */
export interface BudgetFlags {
  budget?: number;
}

/** `--budget`. */
export const budget = countFlag(
  "tokens",
  `Cut the text to about this many tokens (${DEFAULT_BUDGET})`,
);

/** The layout that the flags ask for. */
export function layoutOf(flags: BudgetFlags): Layout {
  return { budget: flags.budget ?? DEFAULT_BUDGET, strong: bold };
}

/** Runs a query on the index of the folder that the flags name. */
export function query<T>(
  flags: CommonFlags,
  run: (index: CodeIndex) => T | Promise<T>,
  options?: IndexOptions,
): Promise<T> {
  return withIndex(findWorkspace(flags.directory), run, { onProgress: progress, ...options });
}
