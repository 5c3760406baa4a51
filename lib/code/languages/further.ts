import type { Language } from "./language.ts";

/** The languages beyond those that `mod.ts` lists itself. */
export const FURTHER_LANGUAGES: Language[] = [];
