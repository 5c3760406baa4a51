import type { FileFacts, Span } from "../facts.ts";

/** The position of the last of `spans` that starts at or before `offset`; -1 if none does. */
function lastStarting(spans: readonly Span[], offset: number): number {
  let low = 0, high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle]!.start <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Whether `offset` lies in a span. */
export function covers(span: Span, offset: number): boolean {
  return span.start <= offset && offset < span.end;
}

/** The one of `spans`, which are in order and do not overlap, that holds `offset`. */
export function spanAt(spans: readonly Span[], offset: number): Span | undefined {
  const span = spans[lastStarting(spans, offset)];
  return span && offset < span.end ? span : undefined;
}

const LETTER = /[\p{L}\p{N}\p{M}]/u;

/** Whether a UTF-16 unit can be part of an identifier. */
function isWordUnit(unit: number): boolean {
  if (unit > 127) return LETTER.test(String.fromCharCode(unit));
  const lower = unit | 32;
  return lower >= 97 && lower <= 122 || unit >= 48 && unit <= 57 || unit === 95 || unit === 36;
}

/** Where `word` stands in a text on its own, in code or not. It may follow a `sigil`. */
export function occurrences(text: string, word: string, sigil?: string): number[] {
  const found: number[] = [];
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1)) {
    if (isWordUnit(text.charCodeAt(at - 1)) && text[at - 1] !== sigil) continue;
    if (!isWordUnit(text.charCodeAt(at + word.length))) found.push(at);
  }
  return found;
}

/** How far a bracket is followed. It keeps the work for one use bounded, whatever the file. */
const REACH = 50_000;

/** A file's text, read with its comments and strings known. */
export class CodeText {
  constructor(readonly text: string, readonly facts: FileFacts) {}

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** The comment or string that holds `offset`. */
  proseAt(offset: number): Span | undefined {
    return spanAt(this.facts.strings, offset) ?? spanAt(this.facts.comments, offset);
  }

  /** The end of the last token before `offset`. */
  before(offset: number): number {
    for (;;) {
      while (this.text.charCodeAt(offset - 1) <= 32) offset--;
      const comment = spanAt(this.facts.comments, offset - 1);
      if (!comment) return offset;
      offset = comment.start;
    }
  }

  /** The start of the first token at or after `offset`. */
  after(offset: number): number {
    for (;;) {
      while (this.text.charCodeAt(offset) <= 32) offset++;
      const comment = spanAt(this.facts.comments, offset);
      if (!comment) return offset;
      offset = comment.end;
    }
  }

  /** The start of the word that ends at `end`; `end` if none does. */
  wordStart(end: number): number {
    while (isWordUnit(this.text.charCodeAt(end - 1))) end--;
    return end;
  }

  /** The end of the word that starts at `start`. */
  wordEnd(start: number): number {
    while (isWordUnit(this.text.charCodeAt(start))) start++;
    return start;
  }

  /** The word that is the last token before `offset`, or "". */
  wordBefore(offset: number): string {
    const end = this.before(offset);
    return this.text.slice(this.wordStart(end), end);
  }

  /** What a sticky pattern matches at `offset`. */
  match(pattern: RegExp, offset: number): string | undefined {
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0];
  }

  /** The bracket that is open at `offset`; -1 if there is none within reach. */
  opener(offset: number): number {
    const limit = Math.max(0, offset - REACH);
    for (let at = offset - 1, depth = 0; at >= limit; at--) {
      const unit = this.text.charCodeAt(at);
      const closes = unit === 41 || unit === 93 || unit === 125;
      if (!closes && unit !== 40 && unit !== 91 && unit !== 123) continue;
      const prose = this.proseAt(at);
      if (prose) at = prose.start;
      else if (closes) depth++;
      else if (!depth--) return at;
    }
    return -1;
  }

  /**
   * The parts between `separators`, from `start` to `limit` or the bracket that closes them, and
   * where they end. Type arguments count as brackets. A string that holds `start` is read as code.
   */
  split(start: number, separators = ",", limit = start + REACH): { parts: Span[]; end: number } {
    const { text } = this;
    const quoted = spanAt(this.facts.strings, start - 1) && spanAt(this.facts.strings, start);
    const parts: Span[] = [];
    let from = start, at = start, depth = 0, angles = 0;
    const cut = (): void => {
      const part = { start: this.after(from), end: this.before(at) };
      if (part.start < part.end) parts.push(part);
      from = at + 1;
    };
    for (limit = Math.min(limit, text.length); at < limit; at++) {
      const char = text[at]!;
      if (isWordUnit(text.charCodeAt(at))) continue;
      if (!"()[]{}<>".includes(char) && !separators.includes(char)) continue;
      const prose = this.proseAt(at);
      if (prose && prose !== quoted) at = Math.min(prose.end, limit) - 1;
      else if ("([{".includes(char)) depth++;
      else if (")]}".includes(char)) {
        if (!depth--) break;
      } else if (depth) continue;
      else if (char === "<") {
        angles += /[\w.:]<[^\s=<]|\w<\r?\n/.test(text.substr(at - 1, 4)) ? 1 : 0;
      } else if (char === ">") angles -= angles && !"=-".includes(text[at - 1]!) ? 1 : 0;
      else if (!angles) cut();
    }
    cut();
    return { parts, end: at };
  }
}
