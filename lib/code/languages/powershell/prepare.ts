import { respellCode } from "../respell.ts";

const NO_CODE = /<#[^]*?#>|#.*|@'[^]*?\n'@|@"[^]*?\n"@|'[^']*'|"(?:[^"`]|`[^])*"|`[^]/;
const BARE_WORD =
  /(?<=[ \t])(?:\$[\w:]+[\\/]|--\w|-\w+=|[\w.~]*[\\/][\w$.])[^\s;|(){}"',]*|(?<=[ \t])--(?=\s)/;

/** Respells unquoted arguments, such as `$dir/file` and `--to=$x`, as plain words. */
export function preparePowershell(text: string): string {
  return respellCode(text, NO_CODE, BARE_WORD, (word) => word.replace(/(?!^\$)\W/g, "_"));
}
