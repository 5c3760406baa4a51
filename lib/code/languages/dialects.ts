/** Which languages resolve references through scopes, and which can use each other's names. */
import type { Dialect } from "../references/dialect.ts";

/** What is needed of a language, whichever engine parses it. */
type Language = { name: string; queries?: string[] };

/** By the folder that holds the language's `scopes.scm`. */
const DIALECTS: Record<string, () => Promise<{ default: Dialect }>> = {
  ecmascript: () => import("./ecmascript/modules.ts"),
  python: () => import("./python/modules.ts"),
  go: () => import("./go/modules.ts"),
  rust: () => import("./rust/modules.ts"),
  java: () => import("./java/modules.ts"),
};

const FAMILIES = [["c", "cpp", "objc", "swift"], ["java", "kotlin", "scala", "groovy"]];

function dialectFolder({ name, queries }: Language): string | undefined {
  return (queries ?? [name]).find((folder) => Object.hasOwn(DIALECTS, folder));
}

/** A language's dialect; null if it has no `scopes.scm`. */
export async function dialectOf(language: Language): Promise<Dialect | null> {
  const folder = dialectFolder(language);
  return folder ? (await DIALECTS[folder]!()).default : null;
}

/** A name that is the same for languages whose symbols can be sought in one pass. */
export function dialectKey(language: Language): string {
  return dialectFolder(language) ?? `plain ${familyOf(language)}`;
}

/** A name that is the same for languages whose code can call each other directly. */
export function familyOf(language: Language): string {
  const name = dialectFolder(language) ?? language.name.toLowerCase();
  return FAMILIES.find((family) => family.includes(name))?.[0] ?? name;
}

/** Whether a top-level function is one symbol for the whole program, with no import. */
export function linksGlobally(language: Language): boolean {
  return familyOf(language) === "c";
}
