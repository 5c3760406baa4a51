import { resolveConditionals } from "../conditionals.ts";
import { blank } from "../respell.ts";

/** Resolves `#if`, and respells what the grammar lacks: `[]`, and `params` before a span. */
export function prepareCsharp(text: string): string {
  return resolveConditionals(text, /[;}\]]$/)
    .replace(/\[\](?<=(?:[=(,:]\s*|(?:[?]|=>|return)\s+)\[\])/g, "__")
    .replace(/\bparams(?= \w+<)/g, blank);
}
