/**
 * A file's facts as bytes: the line of the first error, then one length-prefixed section for each
 * list. Numbers are varints, and positions are differences from a nearby one.
 */
import type { Definition, FileFacts, Mark, Span } from "./facts.ts";
import { Reader, Writer } from "./facts_varint.ts";

/** Writes the distinct `texts`, and returns the position that each was given. */
function writeTable(out: Writer, texts: string[]): Map<string, number> {
  const distinct = [...new Set(texts)];
  out.texts(distinct);
  return new Map(distinct.map((text, position) => [text, position]));
}

function writeDefinitions(out: Writer, definitions: Definition[]): void {
  const table = writeTable(out, definitions.flatMap((one) => [one.name, one.kind, one.container]));
  let start = 0, line = 0;
  for (const one of definitions) {
    out.number(table.get(one.name)!);
    out.number(table.get(one.kind)!);
    out.number(table.get(one.container)!);
    out.number(one.parent);
    out.signed(one.start - start);
    out.signed(one.startLine - line);
    start = one.start;
    line = one.startLine;
    out.signed(one.end - start);
    out.signed(one.endLine - line);
    out.signed(one.docLine - line);
    out.signed(one.nameAt - start);
    out.signed(one.signatureStart - start);
    out.signed(one.signatureEnd - start);
  }
}

function readDefinitions(input: Reader): Definition[] {
  const table = input.texts();
  let start = 0, line = 0, position = 0;
  return input.rest(() => ({
    name: table[input.number()] ?? "",
    kind: table[input.number()] ?? "",
    container: table[input.number()] ?? "",
    // Whatever the bytes say, a parent comes earlier, so a walk upwards ends.
    parent: Math.min(input.number(), position++),
    start: start += input.signed(),
    startLine: line += input.signed(),
    end: start + input.signed(),
    endLine: line + input.signed(),
    docLine: line + input.signed(),
    nameAt: start + input.signed(),
    signatureStart: start + input.signed(),
    signatureEnd: start + input.signed(),
  }));
}

function writeSpans(out: Writer, spans: Span[]): void {
  let previous = 0;
  for (const { start, end } of spans) {
    out.number(start - previous);
    out.number(end - start);
    previous = start;
  }
}

function readSpans(input: Reader): Span[] {
  let start = 0;
  return input.rest(() => ({ start: start += input.number(), end: start + input.number() }));
}

function writeMarks(out: Writer, marks: Mark[]): void {
  const table = writeTable(out, marks.map((mark) => mark.role));
  let previous = 0;
  for (const { role, start, end } of marks) {
    out.number(table.get(role)!);
    out.number(start - previous);
    out.number(end - start);
    previous = start;
  }
}

/** Marks without an object for each: three numbers give its place in `roles`, its start and its end. */
export interface MarkTable {
  roles: string[];
  marks: Int32Array;
}

function readMarks(input: Reader): MarkTable {
  const roles = input.texts();
  const marks = input.numbers();
  for (let at = 0, start = 0; at < marks.length; at += 3) {
    marks[at + 1] = start += marks[at + 1]!;
    marks[at + 2]! += start;
  }
  return { roles, marks };
}

/** Facts as bytes. Spans and marks must be in order of their starts. */
export function encodeFacts(facts: FileFacts): Uint8Array {
  const out = new Writer();
  out.number(facts.errorLine);
  out.section((section) => writeDefinitions(section, facts.definitions));
  for (const spans of [facts.imports, facts.comments, facts.strings]) {
    out.section((section) => writeSpans(section, spans));
  }
  out.section((section) => writeMarks(section, facts.marks));
  return out.finish();
}

class EncodedFacts implements FileFacts {
  readonly errorLine: number;
  readonly #sections: Reader[];
  readonly #lists: unknown[] = [];

  constructor(bytes: Uint8Array) {
    const input = new Reader(bytes);
    this.errorLine = input.number();
    this.#sections = input.rest(() => input.section());
  }

  #list<List>(position: number, read: (input: Reader) => List): List {
    return (this.#lists[position] ??= read(
      this.#sections[position] ?? new Reader(new Uint8Array()),
    )) as List;
  }

  get definitions(): Definition[] {
    return this.#list(0, readDefinitions);
  }
  get imports(): Span[] {
    return this.#list(1, readSpans);
  }
  get comments(): Span[] {
    return this.#list(2, readSpans);
  }
  get strings(): Span[] {
    return this.#list(3, readSpans);
  }
  get markTable(): MarkTable {
    return this.#list(4, readMarks);
  }
  get marks(): Mark[] {
    const { roles, marks } = this.markTable;
    return Array.from({ length: marks.length / 3 }, (_, at) => (
      { role: roles[marks[at * 3]!]!, start: marks[at * 3 + 1]!, end: marks[at * 3 + 2]! }
    ));
  }
}

/** The marks of some facts as a table. */
export function markTable(facts: FileFacts): MarkTable {
  return (facts instanceof EncodedFacts ? facts : new EncodedFacts(encodeFacts(facts))).markTable;
}

/** The facts that `bytes` hold. Each list is decoded when it is first read. */
export function decodeFacts(bytes: Uint8Array): FileFacts {
  return new EncodedFacts(bytes);
}
