/** Reads the chain of names, calls and subscripts that ends at a place, backwards from the text. */
import type { Span } from "../facts.ts";
import { type CodeText, spanAt } from "./code_text.ts";

/** A name, with the receiver that it is written after. Its span takes in that receiver. */
export interface Name extends Span {
  op: "name";
  name: string;
  at: number;
  of: Expression | null;
}

/** A call, a subscript, or a literal after its type's name. `open` is its bracket. */
export interface Suffix extends Span {
  op: "call" | "index" | "build";
  of: Expression;
  open: number;
  typeArguments?: Span;
}

/** A link of a chain. */
export type Expression =
  | Name
  | Suffix
  | Span & { op: "unwrap"; of: Expression }
  | Span & { op: "group" | "cast"; inner: Span }
  | Span & { op: "literal" | "unknown" };

const MAX_LINKS = 80;
const OPERATORS =
  /^(return|await|yield|in|of|not|and|or|is|if|else|elif|while|case|typeof|throw|assert|match)$/;

/** The start of the type arguments that end at `end`; `end` if there are none. */
function typeArgumentsStart({ text }: CodeText, end: number): number {
  if (text[end - 1] !== ">" || "=- ".includes(text[end - 2]!)) return end;
  for (let at = end - 1, depth = 0; at > end - 400 && at > 0; at--) {
    if (text[at] === ">" && text[at - 1] !== "=") depth++;
    else if (text[at] === "<" && !--depth) return /[\w.:]/.test(text[at - 1]!) ? at : end;
  }
  return end;
}

/** Where the receiver of the name at `start` ends; -1 if it has none. */
export function receiverEnd(code: CodeText, start: number): number {
  const { text } = code;
  const end = typeArgumentsStart(code, code.before(start));
  const last = text[end - 1], second = text[end - 2];
  if (last === ".") return second === "." ? -1 : code.before(end - 1);
  if (last === ":" && second === ":") {
    const before = typeArgumentsStart(code, end - 2);
    return before < end - 2 && text.startsWith("::", before - 2) ? before - 2 : before;
  }
  // With a space after it, an arrow leads to a lambda's body or a return type.
  return last === ">" && second === "-" && end === start ? end - 2 : -1;
}

/** The name from `at` to `end`, with its receiver. */
export function readName(code: CodeText, at: number, end: number, links = 0): Name {
  const receiver = receiverEnd(code, at);
  const of = receiver < 0 ? null : readExpression(code, receiver, links + 1);
  return { op: "name", name: code.text.slice(at, end), at, of, start: of?.start ?? at, end };
}

/** What the bracket at `open` is applied to; null if it begins an expression of its own. */
export function readCallee(code: CodeText, open: number, links = 0): Expression | null {
  const { text } = code;
  let end = text[open] === "{" ? code.before(open) : open;
  if (text[end - 1] === " " && /\w/.test(text[end - 2]!)) end--;
  if (text.startsWith("?.", end - 2)) end -= 2;
  end = typeArgumentsStart(code, end);
  if (text.startsWith("::", end - 2)) end -= 2;
  if (!/[\w$)\]\u0080-\uffff]/.test(text[end - 1] ?? "")) return null;
  const callee = readExpression(code, end, links + 1);
  return callee.op === "name" && !callee.of && OPERATORS.test(callee.name) ? null : callee;
}

function readBrackets(code: CodeText, end: number, links: number): Expression {
  const open = code.opener(end - 1);
  if (open < 0) return { op: "unknown", start: end, end };
  const bracket = code.text[open];
  const inner = { start: open + 1, end: end - 1 };
  if (bracket === "(" && code.text[open - 1] === "." && code.text[open - 2] !== "?") {
    return { op: "cast", inner, start: readExpression(code, open - 1, links + 1).start, end };
  }
  const of = readCallee(code, open, links);
  if (!of && bracket === "(") return { op: "group", inner, start: open, end };
  if (!of) return { op: "literal", start: open, end };
  const op = bracket === "(" ? "call" : bracket === "[" ? "index" : "build";
  const angle = code.text.slice(of.end, open).indexOf("<");
  const typeArguments = angle < 0 ? undefined : { start: of.end + angle + 1, end: open - 1 };
  return { op, of, open, typeArguments, start: of.start, end };
}

/** The chain that ends at `end`. */
export function readExpression(code: CodeText, end: number, links = 0): Expression {
  const last = code.text[end - 1];
  if (links > MAX_LINKS || !last) return { op: "unknown", start: end, end };
  if ("\"'`".includes(last)) {
    return { op: "literal", start: spanAt(code.facts.strings, end - 1)?.start ?? end, end };
  }
  if (last === "!") return { ...readExpression(code, end - 1, links + 1), end: end - 1 };
  if (last === "?") {
    const of = readExpression(code, end - 1, links + 1);
    return { op: "unwrap", of, start: of.start, end };
  }
  if (")]}".includes(last)) return readBrackets(code, end, links);
  let start = code.wordStart(end);
  if (start === end) return { op: "unknown", start, end };
  if (/\d/.test(code.text[start]!)) {
    return { op: code.text[start - 1] === "." ? "unknown" : "literal", start, end };
  }
  if (code.text[start - 1] === "#") start--;
  return readName(code, start, end, links);
}
