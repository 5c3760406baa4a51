/** Secrets that the words before them give away: assignments, flags, headers and URLs. */
import { hasClue, type Rule } from "./formats.ts";

const NAME = "(?:pass(?:word|wd|phrase)|(?:(?<![a-z])|db|smtp|store)pass|[_;]pwd|" +
  "secret|token|credentials?|" +
  "(?:api|access|account|secret|private|signing|encryption|master|license|app|auth)[_ -]?key" +
  "(?:_base)?|_auth)";
const NAME_CLUES = "pass pwd secret token credential key _auth";
const VALUE = String.raw`(?<value>\\?"[^"\n]{1,400}"|'[^'\n]{1,400}'|[^\s"'\x60]{1,400})`;

const ASSIGNMENT = new RegExp(
  String.raw`(?<name>${NAME})\\?["'\]]{0,2}(?<sign>[ \t]{0,20}(?::=|=>|[:=](?![:=]))[ \t]{0,20})` +
    // Looking ahead lets a value that is no secret hold the next assignment.
    `(?=${VALUE})`,
  "gi",
);

/** What else joins a name to its value. Prose and code have these too, so the value must look it. */
const JOINTS = [
  String.raw` (?:for(?: [\w.@-]{1,40}){1,3} )?is:? \x60?`,
  // A pair of `name` and `value`, or YAML's value on the next line.
  String.raw`["']?[,\s]{1,40}["']?value["']?[:=] ?|:(?: [|>]-?)?\r?\n {1,40}(?!\S{1,400}:)`,
  // A typed declaration, an argument, a default, or SQL.
  String.raw`(?:: ?[\w&]{1,12} = |["']?(?:, ?|\)? (?:\|\||\?\?|or) )|\(| )(?=["'])`,
  // Markdown's emphasis, code spans and tables.
  String.raw`[*\x60]{0,2}(?::\*{0,2}| \|) {1,20}\x60?`,
  // A command that sets it.
  String.raw` (?<=\b(?:setx?|ENV) (?:-\w{1,9} )?\S{1,80} )`,
];
const JOINED = new RegExp(`(?<name>${NAME})(?<joint>${JOINTS.join("|")})(?=${VALUE})`, "gi");

/** A flag or name that is followed by a secret, whatever that looks like. */
function flag(clues: string, lead: string, flags = "g", kind = "password flag"): Rule {
  return [kind, clues, new RegExp(lead + VALUE, flags)];
}

/** A program's own flag for a password. */
function flagOf(clues: string, programs: string, lead: string): Rule {
  return flag(clues, String.raw`\b(?:${programs})\b[^\n|;&]{0,400}? ${lead}`);
}

const SPELLED: Rule[] = [
  flag("--", String.raw`(?<![\w-])--(?!no-)[a-z-]{0,30}?${NAME}[ \t]+(?!-)`, "gi"),
  flagOf("mysql mariadb", "mysql\\w{0,8}|mariadb", "-p"),
  flagOf(
    "sshpass login mongo",
    "sshpass|(?:docker|podman|az|oc) login|mongo(?:sh|dump|restore)",
    "-p ?(?!-)",
  ),
  flagOf("sqlcmd zip", "sqlcmd|(?:un)?zip", "-P "),
  flagOf("redis-cli", "redis-cli", "-a "),
  flagOf("keytool jarsigner", "keytool|jarsigner", "-(?:store|key)pass "),
  flagOf("htpasswd", "htpasswd", String.raw`-\w{0,4}b\w{0,4} \S{1,200} \S{1,100} `),
  flagOf("secret", "gh secret set", "(?:-b|--body)[ =]"),
  flag("--from-literal", String.raw`--from-literal(?<=\bsecret\b.{1,400})[ =]["']?[\w.-]{1,99}=`),
  flagOf(
    "curl",
    "curl",
    String.raw`(?:(?:-u ?|--user[ =])["']?[^\s:]{0,100}:|(?:-b|--cookie) ["']?\w{1,99}=)`,
  ),
  flag("securestring", "ConvertTo-SecureString (?:-String )?(?!-)", "gi"),
  flag("identified", String.raw`\bIDENTIFIED (?:WITH \w{1,40} )?BY (?=['"])`, "gi", "password"),
  flag("auth", String.raw`auth ?=? ?\(["'][^"'\n]{1,100}["'], ?(?=["'])`, "gi", "password"),
  [
    "password",
    "-stdin sudo chpasswd --with-token secret",
    /\b(?:echo|printf) (?:-n |["']?%s["']? )?(?<value>"[^"\n]{1,400}"|'[^'\n]{1,400}'|[^\s|]{1,400})(?= ?\|[^\n|;&]{0,200}(?:--password-stdin|--with-token|sudo -S|chpasswd|secret (?:set|put|create)))/g,
  ],
  [
    "URL password",
    "@tcp( jdbc:oracle",
    /(?:\w:(?=[^\s:]{1,200}@tcp\()|:thin:\w{1,99}\/)(?<value>[^\s"']{1,200})(?=@)/g,
  ],
  ["URL password", "://", /:\/\/[^\s:/@]{0,100}:(?!\d+\/)(?<value>[^\s"'<>]{1,200})(?=@[\w[])/g],
  ["URL password", "://", /https?:\/\/(?<value>[\w-]{20,200})(?=@)/g],
  [
    "authorization",
    "authorization",
    /authorization\\?["']?[ \t]{0,9}[:=][ \t]{0,9}\\?["']?(?:(?:bearer|basic|token|digest|negotiate|apikey|bot) +(?!token\b|auth)|(?=[a-z]{0,99}\d))(?<value>[\w+/=.~:-]{4,})/gi,
  ],
  ["authorization", "bearer", /\bbearer +(?=[a-z_.-]{0,99}\d)(?<value>[\w+/=.~-]{12,})/gi],
  ["password", "</pass", /<pass(?:word|phrase)>(?<value>[^<\n]{3,400})(?=<\/)/gi],
  ["password", "login", /\blogin \S{1,100}\s{1,9}password (?<value>\S{3,400})/g],
  // A variable's name may go on after the telling word, unless the rest says that it is no secret.
  flag(
    "=",
    String.raw`(?<![A-Za-z])(?:PASSWORD|PASSWD|SECRET|TOKEN|API_?KEY)` +
      String
        .raw`(?:_?\d{1,3}|_(?:PROD|PRODUCTION|STAGING|DEV|TEST|LIVE|OLD|NEW|RO|RW|VALUE|B64|BASE64|HEX))=`,
    "g",
    "secret",
  ),
  // Many a `_KEY` names a column or a cache entry, but not in both cases and with digits.
  flag(
    "_key= _salt=",
    String.raw`_(?:KEY|SALT)=(?=["']?(?=\w{0,99}[a-z])(?=\w{0,99}[A-Z])(?=\w{0,99}\d)[^\W_]{8})`,
    "g",
    "secret",
  ),
  ["cookie", "cookie:", /\bcookie: {0,9}(?<value>[\w.-]{1,99}=[^\n"']{6,})/gi],
];

/** A variable, a template, a mask, a keyword or a type: something that stands for a value. */
const STAND_IN =
  /^(?:\$[({]|\$[A-Z_]+\d?\b|\$[a-z_]+$|[<{[(…]|%\w+%|[*x.]+$|your[_-]|(?:true|false|null|nil|none|undefined|str|string|bytes|required|optional|include|omit|same-origin|password|secret|token)$)/i;
/** A call, a member, an index, a generic type or a path. */
const CODE =
  /^(?:[&*!]?[a-z_$][\w$]*(?:[([<]|::|->|\??\.[a-z_]+(?:[.([]|$))|(?:~|\.{0,2})\/[\w.-]+(?:\/|$)|[\w.-]+\/[\w./-]+\.[a-z]{1,4}(?::\d+)?$)/i;
/** What is said of a secret's making, such as `argon2id` or `SHA-256`. */
const ALGORITHM = /^(?:argon|base|sha|md|pbkdf|oauth|utf|aes|[hre]s)-?\d{1,3}[\w-]{0,8}$/i;

function isMixed(value: string): boolean {
  return /\d|.[!@#$%^&*+]./.test(value) && /[a-z]|\d{6}/i.test(value);
}

function isJoinedSecret(name: string, joint: string, value: string, quoted: boolean): boolean {
  if (quoted && (/ is|=|value/.test(joint) || name + joint === "PASSWORD ")) return true;
  if (/^pass$/i.test(name) || CODE.test(value) || ALGORITHM.test(value)) return false;
  return isMixed(value) && (value.length >= 6 || /^pass/i.test(name));
}

function isAssignedSecret(name: string, sign: string, value: string, rest: string): boolean {
  if (CODE.test(value) || /^pass$/i.test(name) && /^\d+$|\s/.test(value + sign)) return false;
  if (sign === "=") return !(/^[a-z_]+$/.test(value) && value.endsWith(name));
  if (isMixed(value)) return value.length >= 6 || /^pass/i.test(name);
  // A plain word is prose or code, unless it is all that a password's line holds.
  return /^pass/i.test(name) && sign.trim() === ":" && /^\r?(\n|$)/.test(rest) &&
    /^[A-Za-z][a-z-]{5,}$/.test(value);
}

/** The value that ends or follows a match, without its quotes or the punctuation after it. */
function valueOf(match: RegExpExecArray): { start: number; value: string; quoted: boolean } {
  const raw = match.groups!.value!;
  const quote = raw.match(/^\\?["']/)?.[0] ?? "";
  const value = quote
    ? raw.slice(quote.length, -quote.length)
    : raw.replace(/&\w+=.*/, "").replace(/[,;.)}\]\\]{1,4}$/, "");
  const consumed = match.groups!.name ? 0 : raw.length;
  const start = match.index + match[0].length - consumed + quote.length;
  return { start, value, quoted: Boolean(quote) };
}

/** The kind, start and end of each secret that its context gives away. */
export function namedSecrets(text: string): [kind: string, start: number, end: number][] {
  const found: [string, number, number][] = [];
  const lowered = text.toLowerCase();
  for (const [kind, clues, pattern] of SPELLED) {
    if (!hasClue(lowered, clues)) continue;
    for (const match of text.matchAll(pattern)) {
      const { start, value } = valueOf(match);
      if (value && !STAND_IN.test(value)) found.push([kind, start, start + value.length]);
    }
  }
  if (!hasClue(lowered, NAME_CLUES)) return found;
  const assigned = hasClue(lowered, ": =") ? text.matchAll(ASSIGNMENT) : [];
  for (const match of [...assigned, ...text.matchAll(JOINED)]) {
    const { start, value, quoted } = valueOf(match);
    const end = start + value.length;
    const { name = "", sign = "", joint } = match.groups!;
    if (value.length < 3 || STAND_IN.test(value)) continue;
    const isSecret = joint
      ? isJoinedSecret(name, joint, value, quoted)
      : quoted || isAssignedSecret(name, sign, value, text.slice(end, end + 2));
    if (isSecret) found.push([/pass|pwd/i.test(name) ? "password" : "secret", start, end]);
  }
  return found;
}
