import { ancestorsOf } from "./lineage.ts";
import { isCallable } from "./roles.ts";
import type { Thing } from "./things.ts";
import { typeOf } from "./types.ts";
import { scopeOf, type Unit } from "./unit.ts";
import { valueOf } from "./values.ts";

const CHECK =
  /^([ \t]*)(assert|if|elif) isinstance\((\w+), ([\w.]+)\)(?=:|,|\r?$| and (?!.* or ))/gm;

/** How far back a check is sought. It keeps the work for one use bounded. */
const REACH = 3000;

/** Whether the text from the end of a check to a use stays where that check holds. */
function staysUnder(between: string, indent: number): boolean {
  return !new RegExp(`\\n[ \\t]{0,${indent - 1}}[^\\s#)\\]}]`).test(between);
}

/** The class that `isinstance` has shown a function's variable to be of at `at`; null if none. */
export function checkedType(unit: Unit, variable: Thing | undefined, at: number): Thing[] | null {
  if (variable?.is !== "bound" || variable.node.unit !== unit) return null;
  const { node } = variable;
  const scope = scopeOf(node), name = unit.slice(node);
  if (!isCallable(scope)) return null;
  const assigned = unit.binders(name).findLast((one) => one.start < at && scopeOf(one) === scope);
  const from = Math.max(assigned?.end ?? at, at - REACH);
  const text = unit.text.slice(from, at + 1);
  if (!text.includes(`isinstance(${name}, `)) return null;
  const check = [...text.matchAll(CHECK)].findLast((
    { 0: all, 1: indent, 2: word, 3: subject, index },
  ) =>
    subject === name && index > 0 && !unit.proseAt(from + index + indent!.length) &&
    staysUnder(text.slice(index + all.length), indent!.length + Number(word !== "assert"))
  );
  if (!check) return null;
  const end = from + check.index + check[0].length - 1;
  const [type, other] = typeOf(unit, { start: end - check[4]!.length, end });
  if (type?.is !== "entity" || other) return null;
  // A check for a supertype tells nothing new.
  const known = valueOf(variable).filter((one) =>
    one.is === "entity" && ancestorsOf(one.node).has(type.node)
  );
  return known.length ? known : [type];
}
