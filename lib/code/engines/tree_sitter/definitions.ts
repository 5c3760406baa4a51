/** Chooses among a query's candidates and nests them into definitions. */
import type { Definition, Span } from "../../facts.ts";
import type { Candidate, Captures } from "./captures.ts";
import { Layout } from "./layout.ts";
import { byPosition } from "./spans.ts";

const CALLABLES = new Set(["function", "method", "getter", "setter", "test", "macro"]);
const TYPES = new Set(["class", "interface", "struct", "enum", "trait", "group"]);
const VALUES = new Set(["variable", "constant"]);
const AS_MEMBER: Record<string, string> = { function: "method", variable: "field" };

/** What surrounds a place in the file. */
interface Frame extends Span {
  /** The container that it gives to what lies inside. */
  chain: string;
  /** The innermost definition's position, plus one. */
  parent: number;
  holds: "members" | "locals" | "globals";
}

/** One candidate for each name in the text: that of the earliest pattern. */
function choose(candidates: Candidate[]): Candidate[] {
  const byName = new Map<number, Candidate>();
  const groups: Candidate[] = [];
  const bodies = new Set<number>();
  for (const candidate of candidates.sort((a, b) => a.rank - b.rank)) {
    const { kind, nameAt, bodyAt, properties } = candidate;
    if (kind === "group") groups.push(candidate);
    else if (!byName.has(nameAt) && !("fallback" in properties && bodies.has(bodyAt))) {
      byName.set(nameAt, candidate);
      if (bodyAt >= 0) bodies.add(bodyAt);
    }
  }
  return [...byName.values()].filter(({ kind, name }) => kind !== "ignore" && name).concat(groups);
}

function join(outer: string, inner: string): string {
  return outer && inner ? `${outer}.${inner}` : outer || inner;
}

function describe(candidate: Candidate, frame: Frame, layout: Layout): Definition {
  const { name, kind, start, end, nameAt, bodyAt } = candidate;
  const signatureStart = Math.min(layout.afterDecorators(start), nameAt);
  const cut = bodyAt >= 0 ? bodyAt : CALLABLES.has(kind) ? end : layout.lineEnd(nameAt);
  return {
    name,
    kind: frame.holds === "members" && AS_MEMBER[kind] || kind,
    container: join(frame.chain, candidate.written),
    parent: frame.parent,
    start,
    end,
    startLine: layout.line(start),
    endLine: layout.line(end - 1),
    docLine: layout.docLine(start),
    nameAt,
    signatureStart,
    signatureEnd: Math.max(signatureStart, layout.codeBefore(Math.min(cut, end))),
  };
}

/** A file's definitions, in order. */
export function buildDefinitions(captures: Captures, comments: Span[], text: string): Definition[] {
  const layout = new Layout(text, captures.spans, comments);
  const chosen = choose(captures.candidates).map((one) => Object.assign(one, layout.widen(one)));
  chosen.sort((a, b) => byPosition(a, b) || a.nameAt - b.nameAt);
  const items: (Candidate | Span)[] = [...chosen, ...captures.spans.local].sort(byPosition);

  const definitions: Definition[] = [];
  const frames: Frame[] = [{ start: -1, end: Infinity, chain: "", parent: 0, holds: "globals" }];
  let previous: Definition | undefined;
  for (const item of items) {
    const { start, end } = item;
    // Names that share one declaration, as in `int a, b;`, are siblings.
    const sibling = "kind" in item && previous && !byPosition(previous, item);
    if (sibling) frames.pop();
    previous = undefined;
    while (frames.at(-1)!.end < end) frames.pop();
    const frame = frames.at(-1)!;
    if (!("kind" in item)) {
      frames.push({ ...frame, start, end, holds: "locals" });
      continue;
    }
    if (item.kind === "group") {
      const chain = join(frame.chain, join(item.written, item.name));
      frames.push({ start, end, chain, parent: frame.parent, holds: "members" });
      continue;
    }
    if (frame.holds === "locals" && VALUES.has(item.kind)) continue;
    const definition = describe(item, frame, layout);
    const last = definitions.at(-1);
    if (
      "merge" in item.properties && last?.name === definition.name &&
      last.container === definition.container && last.parent === definition.parent
    ) {
      Object.assign(last, { end, endLine: definition.endLine });
    } else definitions.push(previous = definition);
    frames.push({
      start,
      end,
      chain: join(definition.container, definition.name),
      parent: definitions.length,
      holds: TYPES.has(item.kind) ? "members" : CALLABLES.has(item.kind) ? "locals" : "globals",
    });
  }
  return definitions;
}
