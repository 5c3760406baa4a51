/** The built-in languages, and which of them a file is written in. */
import { c } from "./c/mod.ts";
import { cpp } from "./cpp/mod.ts";
import { FURTHER_LANGUAGES } from "./further.ts";
import { go } from "./go/mod.ts";
import { java } from "./java/mod.ts";
import { javascript } from "./javascript/mod.ts";
import type { Language } from "./language.ts";
import { python } from "./python/mod.ts";
import { rust } from "./rust/mod.ts";
import { tsx } from "./tsx/mod.ts";
import { typescript } from "./typescript/mod.ts";

export type { Language };

/** Every built-in language. */
export const LANGUAGES: readonly Language[] = [
  typescript,
  tsx,
  javascript,
  python,
  go,
  rust,
  java,
  c,
  cpp,
  ...FURTHER_LANGUAGES,
];

function tableOf(keys: (language: Language) => string[] | undefined): Map<string, Language> {
  const table = new Map<string, Language>();
  for (const language of LANGUAGES) {
    for (const key of keys(language) ?? []) table.set(key, language);
  }
  return table;
}

const byExtension = tableOf((language) => language.extensions);
const byFilename = tableOf((language) => language.filenames);

function languageOfScript(text: string): Language | null {
  const words = /^#!(.{0,200})/.exec(text)?.[1]?.split(/\s+/) ?? [];
  for (const word of words) {
    const program = word.slice(word.lastIndexOf("/") + 1).replace(/[\d.]+$/, "");
    const language = LANGUAGES.find(({ interpreters }) => interpreters?.includes(program));
    if (language) return language;
  }
  return null;
}

/** A file's language, by its name or else by the `#!` line of `text`; null if none is built in. */
export function languageOf(path: string, text?: string): Language | null {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const dot = name.lastIndexOf(".");
  return byFilename.get(name) ??
    (dot < 0 ? undefined : byExtension.get(name.slice(dot).toLowerCase())) ??
    (text ? languageOfScript(text) : null);
}

/** The built-in language with this name, or null. */
export function languageNamed(name: string): Language | null {
  return LANGUAGES.find((language) => language.name === name) ?? null;
}
