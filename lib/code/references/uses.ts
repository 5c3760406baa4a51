/** What the word at a place refers to. */
import { covers, spanAt } from "./code_text.ts";
import { expectedMember } from "./expected.ts";
import { readCallee, readName, receiverEnd } from "./expression.ts";
import { follow, resolvePath, taken, wholeExports } from "./imports.ts";
import { declaredMember, memberOf } from "./members.ts";
import { lookUp, resolveName } from "./names.ts";
import { BINDERS } from "./roles.ts";
import { each, type Thing, UNKNOWN } from "./things.ts";
import { type Node, scopeOf, type Unit } from "./unit.ts";
import { evaluate } from "./values.ts";

/** The declarations that a use means, and what else it could mean where they are not known. */
export interface Meaning {
  things: Thing[];
  /** A `label` names a member in a literal or a call; a `member` follows a receiver. */
  form: "bare" | "member" | "label";
}

/** Whether the word at `at` is code. A quoted annotation is. */
export function isCode(unit: Unit, at: number): boolean {
  if (spanAt(unit.facts.comments, at)) return false;
  if (!spanAt(unit.facts.strings, at)) return true;
  if (!unit.dialect.typesAreValues || !/["'[ ,.]/.test(unit.text[at - 1]!)) return false;
  const annotation = unit.holderAt(at).children.find((one) =>
    one.role === "type" && covers(one, at)
  );
  return Boolean(annotation && !/Literal|Annotated/.test(unit.text.slice(annotation.start, at)));
}

/** The member that a label at `at` names, in the call or literal around it; null if it is no label. */
function labelled(unit: Unit, name: string, at: number): Thing[] | null {
  const { dialect, text } = unit;
  const open = unit.opener(at);
  const callee = open < 0 ? null : readCallee(unit, open);
  if (dialect.overloads && (!callee || text[callee.start - 1] !== "@")) return null;
  const called = text[open] === "(";
  const types = callee ? evaluate(unit, callee) : UNKNOWN;
  return each(types, (type) => {
    if (type.is === "entity" && type.node.role === "class" && !type.instance) {
      const built = dialect.construct && declaredMember(type, dialect.construct, null).length;
      return built ? [] : memberOf(type, name, { called: dialect.overloads }, unit);
    }
    // In braces that are no struct's, it may be a map's key.
    if (!called) return [...lookUp(unit, name, at, {}), ...UNKNOWN];
    return type.is === "unknown" ? UNKNOWN : [];
  });
}

function ofBinder(binder: Node, name: string): Meaning {
  const { unit, role, start } = binder;
  if (role === "shorthand") {
    const members = expectedMember(binder);
    const things = [...lookUp(unit, name, start, {}), ...members];
    return { things, form: "label" };
  }
  if (role === "key" || role === "label") {
    return { things: taken(binder), form: binder.parent!.role === "pattern" ? "member" : "bare" };
  }
  if (role === "outer") return { things: lookUp(unit, name, start, {}), form: "bare" };
  const scope = scopeOf(binder);
  if (scope.role === "object") return { things: expectedMember(binder), form: "label" };
  if (role === "name" || role === "inner") return { things: [], form: "bare" };
  const imported = follow(binder).filter((one) => one.is !== "bound" || one.node !== binder);
  // Where assignment declares, a further one is a use.
  const again = !imported.length && unit.dialect.typesAreValues && scope.role !== "class";
  return {
    things: again ? lookUp(unit, name, binder.parent!.end - 1, {}) : imported,
    form: "bare",
  };
}

function meaningAt(unit: Unit, name: string, at: number): Meaning {
  const { dialect, text } = unit;
  const end = at + name.length;
  const marks = unit.startingAt(at).filter((one) => one.end === end);
  if (marks.some(({ role }) => role === "attribute")) return { things: UNKNOWN, form: "label" };
  if (marks.some(({ role }) => role === "pun")) {
    const variable = marks.length > 1 ? [] : lookUp(unit, name, at, {});
    return { things: [...labelled(unit, name, at) ?? [], ...variable], form: "label" };
  }
  const binder = marks.find(({ role }) => role === "label" || BINDERS.has(role));
  if (binder && binder.role !== "assigned" && binder.role !== "main") return ofBinder(binder, name);
  if (spanAt(unit.facts.imports, at) && !dialect.prototypes) {
    return { things: dialect.root ? resolvePath(unit, { start: at, end }) : [], form: "bare" };
  }
  if (
    dialect.label && unit.match(dialect.label, end) && "({,".includes(text[unit.before(at) - 1]!)
  ) {
    const things = labelled(unit, name, at);
    if (things) return { things, form: "label" };
  }
  const things = resolveName(unit, readName(unit, at, end));
  return { things, form: receiverEnd(unit, at) < 0 ? "bare" : "member" };
}

/** What `name` at `at` means. A module stands for what it exports as a whole. */
export function resolveUse(unit: Unit, name: string, at: number): Meaning {
  const { things, form } = meaningAt(unit, name, at);
  if (!unit.dialect.prototypes || !things.some(({ is }) => is === "module")) {
    return { things, form };
  }
  const exported = (thing: Thing): Thing[] =>
    thing.is === "module"
      ? each(unit.project.units(thing.module.files("exports")).flatMap(wholeExports), follow)
      : [thing];
  return { things: each(things, exported), form };
}
