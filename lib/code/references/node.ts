/** A file's marks as a tree. A large file has tens of thousands, so nodes are made on demand. */
import type { Mark } from "../facts.ts";
import { markTable } from "../facts_codec.ts";
import { BINDERS, CONTAINERS } from "./roles.ts";
import type { Unit } from "./unit.ts";

const MAX_SCANS = 300;

/** A mark, placed among its file's containers. The root has the role `file`. */
export class Node implements Mark {
  /** For `Memo`. */
  memos: unknown[] | undefined;
  /** For `scopeOf`. */
  scope: Node | undefined;
  readonly #tree: MarkTree;
  readonly #position: number;
  #children: Node[] | undefined;

  constructor(
    tree: MarkTree,
    position: number,
    readonly unit: Unit,
    readonly role: string,
    readonly start: number,
    readonly end: number,
    /** Its holder; null for the root. */
    readonly parent: Node | null,
  ) {
    this.#tree = tree;
    this.#position = position;
  }

  get children(): Node[] {
    return this.#children ??= this.#tree.childrenOf(this.#position);
  }
}

/** A number that equal spellings share, and that holds their length, so that the runtime can search. */
function spellingKey(text: string, start: number, end: number): number {
  return (end - start) << 7 | text.charCodeAt(start) & 127;
}

/** The marks of one file. Positions count from 1, and 0 is the root. */
export class MarkTree {
  readonly #unit: Unit;
  readonly #roles: string[];
  /** For each mark: its role's position in `#roles`, its start and its end. */
  readonly #marks: Int32Array;
  readonly #holders: Int32Array;
  /** For each mark: its role's position plus one, and for a binder the key of its spelling. */
  readonly #kinds: Uint8Array;
  readonly #spellings: Int32Array;
  #scans = 0;
  #bySpelling: Map<number, number[]> | undefined;
  readonly #nodes = new Map<number, Node>();
  readonly root: Node;

  constructor(unit: Unit) {
    const { roles, marks } = markTable(unit.facts);
    this.#holders = new Int32Array(marks.length / 3 + 1);
    this.#kinds = new Uint8Array(this.#holders.length);
    this.#spellings = new Int32Array(this.#holders.length);
    this.#unit = unit;
    this.#roles = roles;
    this.#marks = marks;
    this.#link();
    this.root = new Node(this, 0, unit, "file", 0, unit.text.length + 1, null);
    this.#nodes.set(0, this.root);
  }

  #link(): void {
    const marks = this.#marks, holders = this.#holders, { text } = this.#unit;
    const kinds = this.#kinds, spellings = this.#spellings;
    const contains = this.#roles.map((role) => CONTAINERS.has(role));
    const binds = this.#roles.map((role) => BINDERS.has(role));
    for (let position = 1, open = 0; position < holders.length; position++) {
      const role = marks[position * 3 - 3]!;
      const start = marks[position * 3 - 2]!, end = marks[position * 3 - 1]!;
      while (open && marks[open * 3 - 1]! < end) open = holders[open]!;
      let holder = open;
      if (contains[role]) open = position;
      else {
        while (holder && marks[holder * 3 - 2] === start && marks[holder * 3 - 1] === end) {
          holder = holders[holder]!;
        }
      }
      holders[position] = holder;
      kinds[position] = role + 1;
      if (binds[role]) spellings[position] = spellingKey(text, start, end);
    }
  }

  #node(position: number): Node {
    const missing: number[] = [];
    let node: Node | undefined;
    for (; !(node = this.#nodes.get(position)); position = this.#holders[position]!) {
      missing.push(position);
    }
    for (let next; (next = missing.pop());) {
      const marks = this.#marks, at = next * 3;
      node = new Node(
        this,
        next,
        this.#unit,
        this.#roles[marks[at - 3]!]!,
        marks[at - 2]!,
        marks[at - 1]!,
        node,
      );
      this.#nodes.set(next, node);
    }
    return node;
  }

  childrenOf(position: number): Node[] {
    const marks = this.#marks, holders = this.#holders;
    const end = position ? marks[position * 3 - 1]! : Infinity;
    const found: Node[] = [];
    for (let next = position + 1; next < holders.length && marks[next * 3 - 2]! < end; next++) {
      if (holders[next] === position) found.push(this.#node(next));
    }
    return found;
  }

  /** The position of the last mark that starts at or before `offset`. */
  #last(offset: number): number {
    let low = 0;
    for (let high = this.#holders.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.#marks[middle * 3 - 2]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The marks that start at `offset`, the smallest first. */
  startingAt(offset: number): Node[] {
    const found: Node[] = [];
    for (let at = this.#last(offset); at && this.#marks[at * 3 - 2] === offset; at--) {
      found.push(this.#node(at));
    }
    return found;
  }

  /** The smallest container around `offset`. */
  holderAt(offset: number): Node {
    const marks = this.#marks;
    let at = this.#last(offset);
    while (
      at && (marks[at * 3 - 1]! <= offset || !CONTAINERS.has(this.#roles[marks[at * 3 - 3]!]!))
    ) {
      at = this.#holders[at]!;
    }
    return this.#node(at);
  }

  /** Every mark with a role. */
  withRole(role: string): Node[] {
    const kind = this.#roles.indexOf(role) + 1;
    const found: Node[] = [];
    for (let at = 0; kind && (at = this.#kinds.indexOf(kind, at + 1)) > 0;) {
      found.push(this.#node(at));
    }
    return found;
  }

  /** Every binder whose text is `word`. */
  spelled(word: string): Node[] {
    const key = spellingKey(word, 0, word.length), { text } = this.#unit;
    return (key ? this.#placesOf(key) : [])
      .filter((at) => text.startsWith(word, this.#marks[at * 3 - 2]!)).map((at) => this.#node(at));
  }

  /** A scan is quickest for the few words that most files are asked for, and a table for many. */
  #placesOf(key: number): number[] {
    if (++this.#scans > MAX_SCANS) {
      this.#bySpelling ??= Map.groupBy([...this.#spellings.keys()], (at) => this.#spellings[at]!);
      return this.#bySpelling.get(key) ?? [];
    }
    const places: number[] = [];
    for (let at = 0; (at = this.#spellings.indexOf(key, at + 1)) > 0;) places.push(at);
    return places;
  }
}
