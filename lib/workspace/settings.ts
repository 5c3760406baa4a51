import { messageOf, QuipuError } from "./errors.ts";
import { lstat, readTextWithin } from "./read.ts";
import type { Workspace } from "./workspace.ts";

/** A project's settings: `quipu.json`, with `quipu.local.json` added to it. */
export interface Settings {
  /** Regular expressions for further secrets. */
  redact: string[];
  /** Regular expressions for paths, from the root, that are never shown. */
  excludePaths: string[];
  pruneAfterDays: number;
  pruneNarrativeAfterDays: number;
  askNarrative: boolean;
  steering: "answer" | "hint" | "off";
  /** By language or file extension, then by kind: a regular expression for a defining line. */
  custom_patterns: Record<string, Record<string, string>>;
}

/** The settings files, in the order in which they apply. */
export const SETTINGS_FILES: readonly string[] = ["quipu.json", "quipu.local.json"];

/** Whether a parsed JSON value is an object. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Says what is wrong with a value, or nothing. */
type Check = (value: unknown) => string | undefined;

const pattern: Check = (value) => {
  if (typeof value !== "string" || !value) return "must hold regular expressions, as strings";
  try {
    new RegExp(value);
  } catch (error) {
    return `holds a bad pattern (${messageOf(error)})`;
  }
};
const patterns: Check = (value) =>
  Array.isArray(value) ? value.map(pattern).find(Boolean) : "must be a list of regular expressions";
const days: Check = (value) =>
  typeof value === "number" && value >= 0 ? undefined : "must be a number of days, or 0 for never";
const each = (check: Check): Check => (value) =>
  isRecord(value)
    ? Object.values(value).map(check).find(Boolean)
    : 'must look like {"prisma": {"class": "^model (\\\\w+)"}}';

const CHECKS: Record<keyof Settings, Check> = {
  redact: patterns,
  excludePaths: patterns,
  pruneAfterDays: days,
  pruneNarrativeAfterDays: days,
  askNarrative: (value) => typeof value === "boolean" ? undefined : "must be true or false",
  steering: (value) =>
    ["answer", "hint", "off"].includes(value as string)
      ? undefined
      : 'must be "answer", "hint" or "off"',
  custom_patterns: each(each(pattern)),
};

/** The settings in one file's text. Throws, naming the file and key, if any is wrong. */
export function parseSettings(file: string, text: string): Partial<Settings> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw new QuipuError(
      `${file} is not valid JSON: ${messageOf(error)}`,
      "save it as UTF-8 JSON, with no comments or trailing commas",
    );
  }
  if (!isRecord(parsed)) throw new QuipuError(`${file} must hold a JSON object`, "start from {}");
  delete parsed.$schema;
  for (const [key, value] of Object.entries(parsed)) {
    if (!Object.hasOwn(CHECKS, key)) {
      const known = `the settings are ${Object.keys(CHECKS).join(", ")}`;
      throw new QuipuError(`${file}: ${JSON.stringify(key)} is not a setting`, known);
    }
    const problem = CHECKS[key as keyof Settings](value);
    if (problem) throw new QuipuError(`${file}: "${key}" ${problem}`, `correct it in ${file}`);
  }
  return parsed;
}

/** One file's settings. To pass over a file that is there would be to drop its redaction rules. */
function readSettings(folder: string, file: string, shown = file): Partial<Settings> {
  if (!lstat(`${folder}/${file}`)) return {};
  const text = readTextWithin(folder, file);
  if (text !== null) return parseSettings(shown, text);
  throw new QuipuError(
    `${shown} is no file, or a link that leads out of the project`,
    "replace it with a real file, or remove it",
  );
}

/** The local file is never checked out, so a linked worktree has the main worktree's too. */
function layers({ root, git }: Workspace): Partial<Settings>[] {
  const [shared, local] = SETTINGS_FILES as [string, string];
  const main = git && git.dir !== git.commonDir && git.commonDir.match(/^(.*)\/\.git$/)?.[1];
  const inherited = main ? readSettings(main, local, `${main}/${local}`) : {};
  return [readSettings(root, shared), inherited, readSettings(root, local)];
}

/** The workspace's settings, with defaults for what its files leave out. */
export function loadSettings(workspace: Workspace): Settings {
  let settings: Settings = {
    redact: [],
    excludePaths: [],
    pruneAfterDays: 30,
    pruneNarrativeAfterDays: 90,
    askNarrative: true,
    steering: "answer",
    custom_patterns: {},
  };
  for (const added of layers(workspace)) {
    settings = {
      ...settings,
      ...added,
      redact: [...settings.redact, ...added.redact ?? []],
      excludePaths: [...settings.excludePaths, ...added.excludePaths ?? []],
      custom_patterns: { ...settings.custom_patterns, ...added.custom_patterns },
    };
  }
  return settings;
}
