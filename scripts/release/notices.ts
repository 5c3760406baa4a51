/** The licences of what an executable holds besides quipu's own code. */
import { listAssets } from "../../lib/workspace/assets.ts";
import { lstat, readFolder, realPath } from "../../lib/workspace/read.ts";
import { ROOT } from "../build/paths.ts";

const PACKAGE = String.raw`((?:@[\w.-]+\/)?\w[\w.-]*)`;
const IMPORTED = new RegExp(String.raw`(?:\bfrom |\bimport\()"${PACKAGE}["/]`, "g");
const GRAMMAR = new RegExp(String.raw`"node_modules\/${PACKAGE}\/(?:[^"]*\/)?([^"/]+\.wasm)"`, "g");

function manifestOf(folder: string): Record<string, unknown> {
  return JSON.parse(Deno.readTextFileSync(`${folder}/package.json`));
}

/** A package's folder and those of all that it depends on, which lie beside it. */
function withDependencies(folder: string, found: Set<string>): void {
  if (found.has(folder)) return;
  found.add(folder);
  for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
    withDependencies(realPath(`${folder.replace(/(.*\/node_modules)\/.*/, "$1")}/${name}`)!, found);
  }
}

/** The usual text of a licence, for software that comes without its own copy. */
function standardText(license: unknown, name: unknown): string {
  // TypeScript, a development dependency, has the Apache licence unchanged.
  const file =
    { "MIT": "LICENSE", "Apache-2.0": "node_modules/typescript/LICENSE.txt" }[`${license}`];
  if (!file) throw new Error(`${name} has no licence file, and its licence is ${license}`);
  const text = Deno.readTextFileSync(`${ROOT}/${file}`).trim();
  return text.replace(/^Copyright \(c\) .*/m, `Copyright (c) the ${name} authors`);
}

function notice(folder: string, files: string[] = []): string {
  const { name, version, license } = manifestOf(folder);
  const texts = readFolder(folder)
    .filter(({ name, isFile }) => isFile && /^(licen[cs]e|notice|copying|third)/i.test(name))
    .map(({ name }) => Deno.readTextFileSync(`${folder}/${name}`).trim());
  if (!texts.length) texts.push(standardText(license, name));
  const holds = files.length
    ? [
      `Included, each under the licence of its own project: ${
        [...new Set(files)].sort().join(", ")
      }`,
    ]
    : [];
  return [`${name} ${version} (${license ?? "see below"})`, ...holds, ...texts].join("\n\n");
}

/** The notices for the runtime, and for each package that the product imports or embeds from. */
export function thirdPartyNotices(): string {
  const source = ["cli", "hooks", "lib"].filter((folder) => lstat(`${ROOT}/${folder}`))
    .flatMap(listAssets).filter((path) => path.endsWith(".ts"))
    .map((path) => Deno.readTextFileSync(`${ROOT}/${path}`)).join("\n");
  const folderOf = (name: string): string | null => realPath(`${ROOT}/node_modules/${name}`);
  const folders = new Set<string>();
  for (const [, name] of source.matchAll(IMPORTED)) {
    const folder = folderOf(name!);
    if (folder) withDependencies(folder, folders);
  }
  const embedded = new Map<string, string[]>();
  for (const [, name, file] of source.matchAll(GRAMMAR)) {
    const folder = folderOf(name!)!;
    folders.add(folder);
    embedded.set(folder, [...embedded.get(folder) ?? [], file!]);
  }
  const runtime = `Deno ${Deno.version.deno} (MIT), the runtime, with V8 (BSD-3-Clause)\n\n` +
    standardText("MIT", "Deno");
  const packages = [...folders].sort().map((folder) => notice(folder, embedded.get(folder)));
  const sections = ["quipu includes the following software.", runtime, ...packages];
  return `${sections.join(`\n\n${"-".repeat(72)}\n`)}\n`;
}
