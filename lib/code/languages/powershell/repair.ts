import { blank } from "../respell.ts";

const BARE_WORD =
  /(?<=[ \t])(?:\$[\w:]+[\\/]|--\w|-\w+=|[\w.~]*[\\/][\w$.])[^\s;|(){}\[\]"',`#<>@]*|(?<=[ \t])--(?=\s)/g;
const LONE_ATTRIBUTE = /^[ \t]*\[(?:Flags|[\w.]*SuppressMessage\w*)\(.*\)\][ \t]*$/gm;

/**
 * Respells what the grammar lacks: unquoted arguments such as `$dir/file` and `--to=$x`, a `$` that
 * ends a string, `.ForEach(`, an empty mock, and attributes on statements.
 */
export function repairPowershell(text: string): string {
  return text
    .replace(BARE_WORD, (word) => word.replace(/(?!^\$)\W/g, "_"))
    .replace(/\$(?=["|)])/g, "_")
    .replace(/(?<=\.ForEac)h(?=\()/g, "_")
    .replace(/\{ ?\}(?<=^[ \t]*Mock [\w-]+ \{ ?\})/gm, blank)
    .replace(LONE_ATTRIBUTE, blank);
}
