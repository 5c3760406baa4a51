/** The little that is known of types from outside: which hold elements, and how they give them. */
import type { Dialect } from "./dialect.ts";
import { lineage } from "./lineage.ts";
import { each, type Foreign, foreign, type Thing, UNKNOWN } from "./things.ts";

const MAPS = /(map|mapping|dict|^record|^entry)$/i;
const SEQUENCES =
  /(array|list|set|vec|deque|queue|stack|sequence|collection|iterable|iterator|generator|stream|iter)$/i;
const WRAPPERS =
  /^(Promise|PromiseLike|Awaitable|Option|Optional|Result|\w*Future|Supplier|ThreadLocal|AtomicReference|\w*ContextManager)$/;

/** Methods that give an element, and that give a container of the same elements. */
const YIELDS =
  /^(get|getOrDefault|computeIfAbsent|getValue|getFirst|getLast|next|pop|popleft|shift|at|find|findLast|peek|poll|take|orElse|orElseGet|orElseThrow|unwrap|expect|unwrap_or_else)$/;
const KEEPS =
  /^(filter|slice|sort|sorted|toSorted|reverse|concat|copy|stream|iterator|iter|iter_mut|into_iter|toList|findFirst|findAny|as_ref|as_mut|clone|cloned|rev|map_err|ok)$/;

/** Methods that pass each element to the function that they are given. */
export const VISITS =
  /^(map|flatMap|forEach|filter|find|findIndex|findLast|some|every|anyMatch|allMatch|noneMatch|ifPresent|removeIf|any|all|for_each|filter_map|and_then|map_or)$/;

function holdsElements({ name }: Foreign): boolean {
  return MAPS.test(name) || SEQUENCES.test(name) || WRAPPERS.test(name);
}

/** A sequence of `elements`. */
export function sequence(elements: () => Thing[]): Thing[] {
  return [foreign("Array", true, [elements])];
}

/** What containers hold. A map's values are only given where they are asked for `byKey`. */
export function elementsOf(containers: Thing[], byKey: boolean): Thing[] {
  return each(containers, (one) => {
    if (one.is === "entity" && one.node.unit.dialect.structural) {
      // A type that is declared as a slice or a map.
      const [, ...bases] = lineage(one);
      return elementsOf([bases.find(({ is }) => is === "foreign") ?? UNKNOWN[0]!], byKey);
    }
    if (one.is !== "foreign" || !holdsElements(one)) return UNKNOWN;
    if (!MAPS.test(one.name)) return one.args[0]?.() ?? UNKNOWN;
    return byKey && one.args[1]?.() || UNKNOWN;
  });
}

/** What tuples hold at a position. */
export function unpacked(tuples: Thing[], position: number): Thing[] {
  return each(
    tuples,
    (one) => {
      if (one.is !== "foreign") return UNKNOWN;
      return one.sealed ? [one] : /^tuple$/i.test(one.name) && one.args[position]?.() || UNKNOWN;
    },
  );
}

/** What promises and optional values hold; anything else as it is. */
export function unwrapped(things: Thing[]): Thing[] {
  return each(
    things,
    (one) => one.is === "foreign" && WRAPPERS.test(one.name) ? one.args[0]?.() ?? UNKNOWN : [one],
  );
}

/** A member of something from outside. */
export function foreignMember(of: Foreign, name: string, dialect: Dialect): Thing[] {
  if (of.sealed) return [{ ...foreign(name), of, sealed: true }];
  if (of.opaque) return UNKNOWN;
  // Such a type may well have its argument's members, and a global may be declared by a script.
  if (!dialect.compiled && of.args.length && !holdsElements(of)) return UNKNOWN;
  if (!dialect.compiled && of.undeclared && /^(window|globalThis|global|self)$/.test(of.name)) {
    return UNKNOWN;
  }
  return [{ ...foreign(name), of }];
}

/** What calling a member of something from outside gives. */
export function foreignResult({ name, of }: Foreign, dialect: Dialect): Thing[] {
  if (!of?.instance || !holdsElements(of)) return UNKNOWN;
  if (KEEPS.test(name)) return [of];
  if (name === "values") return sequence(() => elementsOf([of], true));
  if (name === "entrySet") return sequence(() => [foreign("Entry", true, of.args)]);
  if (!YIELDS.test(name)) return UNKNOWN;
  const optional = dialect.traits && !WRAPPERS.test(of.name);
  return optional
    ? [foreign("Option", true, [() => elementsOf([of], true)])]
    : elementsOf([of], true);
}
