/** The members of classes and objects, with inheritance. */
import { readExpression, readName, receiverEnd } from "./expression.ts";
import { foreignMember } from "./foreign.ts";
import { follow, moduleMember, ownModule, scopeMember } from "./imports.ts";
import { accepts, fits, type Manner, signatureOf } from "./overloads.ts";
import { isCallable } from "./roles.ts";
import { bound, each, type Entity, entity, foreign, Memo, type Thing, UNKNOWN } from "./things.ts";
import { typeOf } from "./types.ts";
import { child, closest, nameMark, namesFunction, type Node, scopeOf, type Unit } from "./unit.ts";
import { evaluate, valueOfSpan } from "./values.ts";

/** The mark for the type that a method's receiver or an `impl` block names. */
export function subjectMark(node: Node): Node | undefined {
  const first = node.children[0];
  return child(node, "subject") ??
    (first && isCallable(node) ? child(first, "subject") : undefined);
}

const subjects = new Memo<Thing[]>(UNKNOWN);

/** What a class, an object or a method with a receiver declares its members for. */
export function subjectOf(node: Node): Thing[] {
  return subjects.get(node, 0, () => {
    const { unit } = node;
    const subject = subjectMark(node);
    if (subject) return typeOf(unit, subject);
    if (node.role !== "object") return [entity(node, true)];
    // A literal that is assigned to a prototype, or merged into one.
    const end = unit.before(unit.before(node.start) - 1);
    if (unit.wordBefore(end) === "prototype") return evaluate(unit, readExpression(unit, end));
    // A property descriptor.
    const outer = node.parent?.role === "declaration" ? node.parent.parent : null;
    const described = outer?.role === "object" && subjectOf(outer);
    const shared = described && described.some((one) => one.is === "entity" && one.node !== outer);
    return shared ? [entity(node, true), ...described] : [entity(node, true)];
  });
}

const owners = new Memo<Thing[]>([]);

/** What a binder is a member of; nothing if it is no member. */
export function ownerOf(binder: Node): Thing[] {
  const { unit, role, start, end } = binder;
  const holder = binder.parent!;
  if (role === "assigned") {
    return owners.get(binder, 0, () => {
      const { of } = readName(unit, start, end);
      if (!of) return UNKNOWN;
      return /^(module\.)?exports$/.test(unit.slice(of)) ? [ownModule(unit)] : evaluate(unit, of);
    });
  }
  if (role === "generic" || role === "inner") return [];
  if (role === "name" && isCallable(holder) && subjectMark(holder)) return subjectOf(holder);
  const scope = scopeOf(binder);
  if (scope.role === "class") return subjectOf(scope);
  if (scope.role === "object") return subjectOf(scope).slice(0, 1);
  const promoted = scope.role === "function" && role === "local" && child(holder, "promoted");
  return promoted && scope.parent?.role === "class" ? subjectOf(scope.parent) : [];
}

/** The files that may declare the member `name` of a type. */
function homesOf(type: Node, name: string): Unit[] {
  const { unit } = type;
  const own = unit.dialect.extenders && nameMark(type);
  if (!own) return [unit];
  const paths = unit.dialect.extenders!(unit.path, unit.slice(own), name, unit.project.tree);
  return unit.project.units([...new Set([unit.path, ...paths])]);
}

function belongsTo(binder: Node, type: Node): boolean {
  // An assignment to a member of `self` outside the class cannot be to this one.
  if (binder.role === "assigned" && type.role === "class") {
    const { unit } = binder;
    const inside = type.start <= binder.start && binder.end <= type.end;
    const end = receiverEnd(unit, binder.start);
    const receiver = unit.wordBefore(end);
    if (unit.dialect.self?.test(receiver)) {
      if (!inside) return false;
    } else if (receiver !== "prototype" && !/^[A-Z]/.test(receiver)) return false;
  }
  return ownerOf(binder).some((owner) => owner.is === "entity" && owner.node === type);
}

const ownMembers = new Memo<Node[]>([]);

function membersNamed(type: Node, name: string): Node[] {
  return ownMembers.get(type, name, () => {
    const all = homesOf(type, name).flatMap((unit) => unit.binders(name));
    const declared = all.filter((one) => one.role !== "assigned" && belongsTo(one, type));
    return [...declared, ...all.filter((one) => one.role === "assigned" && belongsTo(one, type))];
  });
}

/** The marks that name a type's direct supertypes, wherever they are written. */
export function supertypeMarks(type: Node): Node[] {
  const direct = type.children.filter(({ role }) => role === "extends" || role === "implements");
  const name = type.unit.dialect.traits && nameMark(type);
  if (!name) return direct;
  const added = homesOf(type, "impl").flatMap((unit) => unit.withRole("implements")).filter((
    mark,
  ) =>
    mark.unit.slice(subjectMark(mark.parent!) ?? mark).includes(type.unit.slice(name)) &&
    subjectOf(mark.parent!).some((one) => one.is === "entity" && one.node === type)
  );
  return [...direct, ...added];
}

const TYPE_ARGUMENTS = /</y;

/** What a mark of {@link supertypeMarks} stands for, as seen from `type`. */
export function supertype(mark: Node, type: Entity): Thing[] {
  const { unit, start, end } = mark;
  if (unit.text[end - 1] === ")") return UNKNOWN;
  // Some grammars keep the type arguments beside the name.
  const rest = unit.match(TYPE_ARGUMENTS, end) && unit.split(start, ",{ \n").parts[0];
  const found = typeOf(unit, rest || mark, bound(mark, type));
  return found[0]?.is === "unknown" && !rest ? valueOfSpan(unit, mark) : found;
}

const MAX_ANCESTORS = 200;

/** A type and its supertypes, in the order in which members are sought. */
export function* lineage(type: Entity): Generator<Thing> {
  const seen = new Set<Node>();
  // Interfaces come after every class.
  const stack: Thing[] = [type], later: [Node, Entity][] = [];
  while (seen.size < MAX_ANCESTORS) {
    if (!stack.length && later.length) {
      stack.push(...supertype(...later.shift()!).filter(({ is }) => is === "entity"));
      continue;
    }
    const next = stack.pop();
    if (!next) return;
    if (next.is === "entity" && seen.has(next.node)) continue;
    // A base that a later one also has must wait for that one.
    if (next.is === "entity" && stack.some((other) => inherits(other, next.node))) continue;
    yield next;
    if (next.is !== "entity") continue;
    seen.add(next.node);
    const marks = supertypeMarks(next.node);
    for (const mark of marks) if (mark.role === "implements") later.push([mark, next]);
    const bases = marks.filter((mark) => mark.role === "extends");
    stack.push(...bases.flatMap((mark) => supertype(mark, next)).reverse());
    const constant = next.node.parent?.role === "class" && !nameMark(next.node) && !marks.length;
    if (constant && next.node.unit.dialect.overloads) stack.push(entity(next.node.parent!, true));
  }
}

const ancestries = new Memo<Set<Node>>(new Set());

/** Every type of the repository that a type extends or implements, directly or not. */
export function ancestorsOf(type: Node): Set<Node> {
  return ancestries.get(type, 0, () => {
    const found = new Set<Node>();
    for (const base of supertypeMarks(type).flatMap((mark) => supertype(mark, entity(type)))) {
      if (base.is !== "entity") continue;
      found.add(base.node);
      for (const further of ancestorsOf(base.node)) found.add(further);
    }
    return found;
  });
}

function inherits(thing: Thing, base: Node): boolean {
  return thing.is === "entity" && thing.node !== base && ancestorsOf(thing.node).has(base);
}

const overloadsAbove = new Memo(false);

/** Whether a supertype has a method of that name which a type's own do not override. */
function hasOverloadAbove(type: Node, name: string): boolean {
  return overloadsAbove.get(type, name, () => {
    const signatures = (owner: Node): string[] =>
      membersNamed(owner, name).filter(namesFunction).map(signatureOf);
    const own = signatures(type);
    return [...ancestorsOf(type)].flatMap(signatures).some((one) => !own.includes(one));
  });
}

/** The declarations of a member in a type or its supertypes. `skip` leaves the type's own out. */
export function declaredMember(
  type: Entity,
  name: string,
  manner: Manner | null,
  skip = false,
): Thing[] {
  const { compiled, overloads } = type.node.unit.dialect;
  const found: Thing[] = [];
  let misfits: Thing[] | undefined;
  for (const via of lineage(type)) {
    if (via.is !== "entity" || skip && via === type) continue;
    const all = membersNamed(via.node, name);
    if (!all.length) continue;
    const reach = (binder: Node): Thing[] =>
      follow(binder).map((one) => one.is === "bound" ? { ...one, via, self: type } : one);
    const alike = !compiled || !manner
      ? all
      : all.filter((one) => namesFunction(one) === Boolean(manner.called));
    let fitting = overloads && manner ? alike.filter((one) => fits(one, manner)) : alike;
    if (overloads && manner?.given && fitting.length && hasOverloadAbove(via.node, name)) {
      misfits ??= each(fitting, reach);
      fitting = fitting.filter((one) => accepts(one, manner));
    }
    if (!fitting.length) {
      // A record's component is called, and a method can be passed as a value.
      if (!overloads || manner?.given?.().length === 0 && !alike.length) {
        misfits ??= each(all, reach);
      }
      if (overloads) continue;
      break;
    }
    found.push(...each(fitting, reach));
    // A member that is only assigned here may be declared in a supertype.
    if (fitting[0]!.role !== "assigned") return found;
  }
  return found.length ? found : misfits ?? [];
}

const PLAIN_BASES = /^(object|Generic|Protocol|ABC)$/;

/** The member `name` of a receiver, used in `unit`. An import takes `every` overload. */
export function memberOf(
  receiver: Thing,
  name: string,
  manner: Manner,
  unit: Unit,
  every = false,
): Thing[] {
  if (receiver.is === "foreign") return foreignMember(receiver, name, unit.dialect);
  if (receiver.is === "module") {
    const found = moduleMember(receiver.module, name, unit.project);
    return found.length || every ? found : UNKNOWN;
  }
  if (receiver.is !== "entity") return UNKNOWN;
  const { node } = receiver;
  if (name === "prototype") return [{ ...receiver, instance: true }];
  const found = node.role === "namespace"
    ? scopeMember(node, name)
    : declaredMember(receiver, name, every ? null : manner, receiver.inherited);
  if (found.length || every) return found;
  const outside = [...lineage(receiver)].some((one) =>
    one.is === "foreign" && !PLAIN_BASES.test(one.name)
  );
  const builtIn = isCallable(node) && !receiver.instance && /^(call|apply|bind)$/.test(name);
  return builtIn || outside && unit.dialect.compiled ? [foreign(name)] : UNKNOWN;
}

/** What `this` or `self` is at a place. */
export function selfAt(unit: Unit, at: number): Thing[] {
  // Where only `this` is a keyword, each plain function has its own.
  const own = Boolean(unit.dialect.prototypes);
  const holder = closest(
    unit.holderAt(at),
    ({ role }) => role === "class" || own && role === "function",
  );
  if (!holder) return UNKNOWN;
  if (holder.role === "class") return subjectOf(holder);
  const declared = unit.binders("this").find((one) => scopeOf(one) === holder);
  const type = declared && child(declared.parent!, "type");
  if (type) return typeOf(unit, type);
  const around = holder.parent!;
  if (around.role === "class" || around.role === "object") return subjectOf(around);
  const isValue = child(around, "value")?.start === holder.start;
  const binder = isValue ? around.children[0]! : nameMark(holder);
  if (isValue && around.parent!.role === "object") return subjectOf(around.parent!);
  const owner = binder ? ownerOf(binder).filter(({ is }) => is !== "module") : [];
  if (owner.length) return owner;
  const name = nameMark(holder) ?? binder;
  return name && /[A-Z]/.test(unit.text[name.start]!) ? [entity(holder, true)] : UNKNOWN;
}
