import { plainEnums } from "./enums.ts";
import { hideMacroBodies } from "./macros.ts";

/** The text for a second try: without the places where a macro may stand for any syntax. */
export function repairC(text: string): string {
  return hideMacroBodies(plainEnums(text));
}
