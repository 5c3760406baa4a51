/** The `refs` query. */
import { dottedName, parseAddress } from "../address.ts";
import type { CodeSymbol } from "../facts.ts";
import type { CodeIndex, SkippedFile } from "../index/mod.ts";
import { dialectOf } from "../languages/dialects.ts";
import { locate } from "../locate.ts";
import { skipsExplaining } from "../skips.ts";
import { enclosing, isTestPath, type Located, qualifiedName, toSymbol } from "../symbols.ts";
import { usesOf, writtenUses } from "./find.ts";
import { projectOf } from "./project.ts";
import { type Reference, sortUses, toReference, type Use } from "./reference.ts";
import { groupTargets, type Target } from "./targets.ts";

/** A reference in the answer to a query. */
export interface FoundReference extends Reference {
  /** The address that was asked for. */
  address: string;
  /** The symbol that it is, or may be, a use of, as `file:name`; null if only a spelling matched. */
  of: string | null;
  /** 1 for a use of what was asked for, 2 for a use of a symbol around such a use, and so on. */
  depth: number;
}

/** The answer to a query for references. */
export interface References {
  /** For each address and depth: the certain ones first, and in each part source before tests. */
  references: FoundReference[];
  total: number;
  /** The symbols whose uses were sought. `scoped` is false where only the plain rule applies. */
  symbols: (CodeSymbol & { address: string; id: string; depth: number; scoped: boolean })[];
  /** Addresses that name no definition and are written nowhere. */
  missing: string[];
  /** Files that may mention a name, and were not read. */
  skipped: SkippedFile[];
}

const CALLERS = /^(function|method|getter|setter|macro|constant|variable|field|class)$/;

function idOf({ file, definition }: Located): string {
  return `${file.path}:${qualifiedName(definition)}`;
}

/** The uses of one definition: the certain ones first, and in each part source before tests. */
export async function referencesTo(index: CodeIndex, target: Located): Promise<Reference[]> {
  const { file, definition } = target;
  // A getter and its setter, or a function's signatures, are one symbol; true overloads are not.
  const apart = (await dialectOf(file.language))?.overloads;
  const all = file.facts.definitions.filter((one) =>
    !apart && one.name === definition.name && one.container === definition.container
  ).map((one) => ({ file, definition: one }));
  const targets = [{ ...target, all: [target, ...all] }];
  return sortUses(await usesOf(projectOf(index), targets)).map(toReference);
}

/** The symbols around uses, and whether each holds a certain one. Tests have no callers. */
function callersIn(uses: Use[], seen: Set<string>): { targets: Target[]; sure: Set<string> } {
  const callers: Located[] = [];
  const sure = new Set<string>();
  for (const { file, at, certain } of uses) {
    const definition = enclosing(file, at);
    if (!definition || !CALLERS.test(definition.kind) || !certain && isTestPath(file.path)) {
      continue;
    }
    const id = idOf({ file, definition });
    if (certain) sure.add(id);
    if (!seen.has(id)) callers.push({ file, definition });
    seen.add(id);
  }
  return { targets: groupTargets(callers), sure };
}

/**
 * The uses of what each address names. One that names no definition, such as `ctx.throw`, is
 * matched as written. With a `depth` above 1, the uses of the symbols around them follow.
 */
export async function findReferences(
  index: CodeIndex,
  addresses: string[],
  { depth: levels = 1 }: { depth?: number } = {},
): Promise<References> {
  const found: References = { references: [], total: 0, symbols: [], missing: [], skipped: [] };
  for (const address of new Set(addresses)) {
    const parsed = parseAddress(address);
    const located = await locate(index, parsed);
    let targets = groupTargets(
      located.filter(({ definition }) => !/^(test|heading)$/.test(definition.kind)),
    );
    const written = dottedName(parsed.text).replace(/\?\.|->/g, ".");
    const spelled = !targets.length && /^[\p{L}\p{N}_$#]+(\.[\p{L}\p{N}_$#]+)*$/u.test(written);
    let uses = spelled ? await writtenUses(index, written) : [];
    if (!targets.length && !uses.length) found.missing.push(address);
    const seen = new Set(targets.map(idOf));
    let sure = new Set(seen);
    for (let depth = 1; depth <= levels && (targets.length || depth === 1); depth++) {
      if (targets.length) uses = await usesOf(projectOf(index), targets);
      const ids = new Map(targets.map((target) => [target, idOf(target)]));
      for (const [target, id] of ids) {
        const scoped = Boolean(await dialectOf(target.file.language));
        found.symbols.push({ ...toSymbol(target), address, id, depth, scoped });
      }
      for (const use of uses) use.certain &&= !use.target || sure.has(ids.get(use.target)!);
      for (const use of sortUses(uses)) {
        const of = use.target ? ids.get(use.target)! : null;
        found.references.push({ ...toReference(use), address, of, depth });
      }
      if (depth < levels) ({ targets, sure } = callersIn(uses, seen));
    }
  }
  const names = new Set(found.symbols.filter(({ depth }) => depth === 1).map(({ name }) => name));
  const skipped = [...index.unread, ...[...names].flatMap((name) => skipsExplaining(index, name))];
  found.skipped = [...new Map(skipped.map((one) => [one.file, one])).values()];
  return { ...found, total: found.references.length };
}
