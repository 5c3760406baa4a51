/** Keys that look like a commit id, a digest or a UUID, and that the words around them give away. */

const ID =
  /(?<![a-z0-9])(?:[0-9a-f]{20,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?![a-z0-9])/gi;
const REACH = 80;

const NOUN =
  "(?:keys?|apikey|tokens?|secrets?|pass(?:word|wd|phrase)|credentials?|auth|login|pat|salt|hmac)";
const BEFORE = new RegExp(
  `(?:^| )(?<!(?:cache|primary|foreign|public|idempotency|gpg|pgp|recv) )${NOUN}` +
    String.raw`(?: (?:for|of)(?: \w+){1,3}?(?= is| was| =))?` +
    "(?: (?:is|was|now|value|hex|prod|production|staging|dev|test|live|old|new|\\d{1,2}|to|=))* $",
);
const AFTER = new RegExp(
  String.raw`^ (?:is|was|as) (?:the|my|our|your|an?)(?: \w+){0,2} ${NOUN} (?:$|[.,]|for |and |to )`,
);

/** Text as lower-case words between single spaces. Names come apart, and `:` reads as `=`. */
function words(text: string): string {
  return ` ${text} `.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase()
    .replace(/[:=]+>?\s*/g, " = ").replace(/[.,;(\n]/g, (mark) => mark === "(" ? " " : " . ")
    .replace(/[^a-z0-9=.]+/g, " ");
}

/** The start and end of each id that is called a key, a token or the like. */
export function namedIds(text: string): [start: number, end: number][] {
  const found: [number, number][] = [];
  // Few texts have even this much, and it is far cheaper to compile.
  if (!/[0-9a-fA-F]{12}/.test(text)) return found;
  for (const { 0: id, index } of text.matchAll(ID)) {
    const end = index + id.length;
    const before = text.slice(Math.max(0, index - REACH), index);
    // In a path or a URL, a folder such as `keys/` names no secret.
    if (before.endsWith("/")) continue;
    const named = BEFORE.test(words(before)) || AFTER.test(words(text.slice(end, end + REACH)));
    if (named) found.push([index, end]);
  }
  return found;
}
