import type { Definition, Mark } from "../facts.ts";
import type { SourceFile } from "../index/mod.ts";
import { CodeText, covers, lastStarting } from "./code_text.ts";
import type { Dialect } from "./dialect.ts";
import type { Project } from "./project.ts";
import { BINDERS, CONTAINERS, isCallable, SCOPES } from "./roles.ts";

/** A mark, placed in its file's tree of containers. */
export interface Node extends Mark {
  unit: Unit;
  /** Its holder; null for the file itself. */
  parent: Node | null;
  children: Node[];
}

const LEAF: Node[] = [];

/** The first child with a role. */
export function child(node: Node, role: string): Node | undefined {
  return node.children.find((one) => one.role === role);
}

/** The children with a role. */
export function childrenOf(node: Node, role: string): Node[] {
  return node.children.filter((one) => one.role === role);
}

/** `node` or the nearest container around it that passes `test`. */
export function closest(node: Node | null, test: (node: Node) => boolean): Node | null {
  while (node && !test(node)) node = node.parent;
  return node;
}

/** The mark that names a class or function. */
export function nameMark(node: Node): Node | undefined {
  return child(node, "name") ?? child(node, "inner");
}

/** The scope that a binder declares its name in. */
export function scopeOf(binder: Node): Node {
  const { role, parent, unit } = binder;
  if (role === "hoisted") return closest(parent, isCallable) ?? unit.root;
  const from = role === "name" ? parent!.parent : parent;
  return closest(from, (node) => SCOPES.has(node.role)) ?? unit.root;
}

/** Whether a binder is the name of a function. */
export function namesFunction(binder: Node): boolean {
  return (binder.role === "name" || binder.role === "inner") && isCallable(binder.parent!);
}

/** A source file with its scopes, as the resolver sees it. */
export class Unit extends CodeText {
  #nodes?: Node[];
  readonly #binders: Node[] = [];
  readonly #byName = new Map<string, Node[]>();
  readonly #byRole = new Map<string, Node[]>();
  #definitions?: Map<number, Definition>;

  constructor(readonly file: SourceFile, readonly dialect: Dialect, readonly project: Project) {
    super(file.text, file.facts);
  }

  get path(): string {
    return this.file.path;
  }

  /** Every mark in order, after the node for the whole file. */
  get nodes(): Node[] {
    if (this.#nodes) return this.#nodes;
    const end = this.text.length + 1;
    let holder: Node = { role: "file", start: 0, end, unit: this, parent: null, children: [] };
    const nodes = [holder];
    for (const { role, start, end } of this.facts.marks) {
      while (holder.parent && holder.end < end) holder = holder.parent;
      const contains = CONTAINERS.has(role);
      let parent = holder;
      while (!contains && parent.start === start && parent.end === end) parent = parent.parent!;
      const node = { role, start, end, unit: this, parent, children: contains ? [] : LEAF };
      parent.children.push(node);
      nodes.push(node);
      if (contains) holder = node;
      else if (BINDERS.has(role)) this.#binders.push(node);
    }
    return this.#nodes = nodes;
  }

  get root(): Node {
    return this.nodes[0]!;
  }

  /** The name that a binder declares. */
  nameOf(binder: Node): string {
    if (binder.role === "main") return "default";
    const written = this.slice(binder);
    if (binder.role === "package") return this.dialect.binds?.(written).name ?? written;
    // `a::{self}` imports `a`.
    if (binder.role !== "key" || written !== "self" || !this.dialect.root) return written;
    return this.wordBefore(this.opener(binder.start) - 2);
  }

  /** Every binder of a name, in any scope. */
  binders(name: string): Node[] {
    let found = this.#byName.get(name);
    if (found) return found;
    found = [];
    if (this.nodes && this.text.includes(name)) {
      for (const node of this.#binders) {
        const { role, start, end } = node;
        const derived = role === "package" || role === "main" ||
          role === "key" && end - start === 4;
        const same = derived
          ? this.nameOf(node) === name
          : end - start === name.length && this.text.startsWith(name, start);
        if (same) found.push(node);
      }
    } else if (name === "default") found = this.withRole("main");
    this.#byName.set(name, found);
    return found;
  }

  /** Every mark with a role. */
  withRole(role: string): Node[] {
    if (!this.#byRole.has(role)) this.#byRole.set(role, this.nodes.filter((n) => n.role === role));
    return this.#byRole.get(role)!;
  }

  /** The marks that start at `offset`, the smallest first. */
  startingAt(offset: number): Node[] {
    const { nodes } = this;
    const found: Node[] = [];
    for (let at = lastStarting(nodes, offset); at > 0 && nodes[at]!.start === offset; at--) {
      found.push(nodes[at]!);
    }
    return found;
  }

  /** The smallest container around `offset`. */
  holderAt(offset: number): Node {
    const node = this.nodes[lastStarting(this.nodes, offset)]!;
    return closest(node, (one) => one.children !== LEAF && covers(one, offset)) ?? this.root;
  }

  /** The definition whose name starts at `offset`. */
  definitionAt(offset: number): Definition | undefined {
    this.#definitions ??= new Map(this.facts.definitions.map((one) => [one.nameAt, one]));
    return this.#definitions.get(offset);
  }
}
