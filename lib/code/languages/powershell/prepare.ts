import { blank } from "../respell.ts";

const BARE_WORD =
  /(?<=[ \t])(?:\$[\w:]+[\\/]|--\w|-\w+=|[\w.~]*[\\/][\w$.])[^\s;|(){}\[\]"',`#<>@]*|(?<=[ \t])--(?=\s)/g;
const LONE_ATTRIBUTE = /^[ \t]*\[(?:Flags|[\w.]*SuppressMessage\w*)\(.*\)\][ \t]*$/gm;

/**
 * Respells what the grammar lacks: unquoted arguments such as `$dir/file` and `--to=$x`, a `$` that
 * ends a string, and attributes on statements. No quote or bracket changes, so strings stay strings.
 */
export function preparePowershell(text: string): string {
  return text
    .replace(BARE_WORD, (word) => word.replace(/(?!^\$)\W/g, "_"))
    .replace(/\$(?=["|)])/g, "_")
    .replace(LONE_ATTRIBUTE, blank);
}
