/** From an address to the definitions that it names. */
import { compareText } from "../workspace/text.ts";
import { type Address, dottedName } from "./address.ts";
import type { Definition } from "./facts.ts";
import type { CodeIndex, SourceFile } from "./index/mod.ts";
import { mayDeclare } from "./index/may_declare.ts";
import { languageNamed } from "./languages/mod.ts";
import { linesOf } from "./lines.ts";
import { namedFiles } from "./named_files.ts";
import { declarations, definitionOnLine, enclosing, type Located, pathTier } from "./symbols.ts";

export type { Located };

/** A file's folders and stem, which serve as the outermost containers of what it defines. */
function pathChain(path: string): string[] {
  return path.replace(/(?<=[^/])\.[^/.]*$/, "").split(/[/.]/);
}

function endsWith(chain: string[], tail: string[]): boolean {
  return tail.every((part, at) => chain[chain.length - tail.length + at] === part);
}

function isSubsequence(parts: string[], chain: string[]): boolean {
  let at = 0;
  return parts.every((part) => (at = chain.indexOf(part, at) + 1) > 0);
}

/** How well containers that were typed fit a definition's: 0 is best, and Infinity is not at all. */
function fit(typed: string[], path: string, definition: Definition): number {
  const containers = definition.container ? definition.container.split(".") : [];
  if (endsWith(containers, typed)) return 0;
  const outer = pathChain(path);
  if (endsWith([...outer, ...containers], typed)) return 1;
  // A package may leave out the file, and a file's stem may stand for the class in it. A class
  // never stands for one nested in it.
  const last = typed.at(-1)!;
  if (containers.at(-1) === last) {
    return isSubsequence(typed, [...outer, ...containers]) ? 2 : Infinity;
  }
  const stands = containers.length
    ? !containers.includes(last) && outer.at(-1) === last
    : outer.at(-2) === last;
  return stands && isSubsequence(typed, outer) ? 3 : Infinity;
}

/** The containers typed before a definition's name; null if `wanted` ends in another name. */
function typedContainers(wanted: string, name: string): string[] | null {
  if (name.startsWith("#") && !wanted.endsWith(name)) return typedContainers(wanted, name.slice(1));
  if (wanted === name) return [];
  const split = wanted.length - name.length - 1;
  return wanted[split] === "." && wanted.endsWith(name) ? wanted.slice(0, split).split(".") : null;
}

/** A test or heading that is titled with a symbol's address does not hide that symbol. */
function isTitle({ kind }: Definition): boolean {
  return kind === "test" || kind === "heading";
}

/** The definitions in `files` that fit a name best: source first, and a body before its prototype. */
function matchName(files: SourceFile[], typed: string): Located[] {
  const wanted = dottedName(typed);
  let best = Number.MAX_VALUE;
  let found: Located[] = [];
  for (const file of files) {
    for (const definition of file.facts.definitions) {
      const containers = definition.name === typed ? [] : typedContainers(wanted, definition.name);
      if (!containers) continue;
      const rank = fit(containers, file.path, definition) + (isTitle(definition) ? 4 : 0);
      if (rank < best) [best, found] = [rank, []];
      if (rank === best) found.push({ file, definition });
    }
  }
  const announced = declarations(found);
  return found.sort((a, b) =>
    pathTier(a.file.path) - pathTier(b.file.path) ||
    Number(announced.has(a)) - Number(announced.has(b)) || compareText(a.file.path, b.file.path)
  );
}

async function locateName(index: CodeIndex, typed: string): Promise<Located[]> {
  const wanted = dottedName(typed);
  const containers = wanted.split(".").filter(Boolean);
  const name = containers.pop() ?? wanted;
  const isInPath = (container: string, path: string): boolean =>
    path.includes(container) && pathChain(path).includes(container);
  let paths = index.mentioning(name);
  for (const container of containers) {
    const mentions = new Set(index.mentioning(container));
    paths = paths.filter((path) => mentions.has(path) || isInPath(container, path));
  }
  const inner = containers.at(-1);
  const definesName = mayDeclare(index, name);
  const holdsInner = inner ? mayDeclare(index, inner, true) : () => true;
  const likely = paths.filter((path) =>
    (holdsInner(path) || isInPath(inner!, path)) && definesName(path)
  );
  const code = likely.filter((path) => !languageNamed(index.languageOf(path))?.prose);
  let found = matchName(await index.parse(code), typed);
  if (found.every(({ definition }) => isTitle(definition))) {
    found = matchName(await index.parse(likely), typed);
  }
  if (found.length || !inner) return found;
  // It may be one name with a dot in it, such as a test's title.
  return matchName(
    await index.parse(paths.filter((path) => !index.tags(path) || definesName(path))),
    typed,
  );
}

/**
 * The definitions that an address names, source before tests. A range or a file's imports name
 * none.
 */
export async function locate(index: CodeIndex, address: Address): Promise<Located[]> {
  if (address.form === "range" || address.form === "imports") return [];
  const paths = address.file ? await namedFiles(index, address.file) : [];
  // With no such file, the colon is part of a name, such as a test's title.
  if (!paths.length) return await locateName(index, address.text);
  const files = await index.parse(paths);
  if (address.form === "name") return matchName(files, address.name);
  return files.flatMap((file) => {
    const { line, column } = address;
    const definition = column && enclosing(file, linesOf(file).start(line) + column - 1) ||
      definitionOnLine(file, line);
    return definition ? [{ file, definition }] : [];
  });
}
