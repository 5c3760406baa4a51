import { Buffer } from "node:buffer";
import type { Plugin } from "esbuild";
import { basename } from "pathe";
import { listAssets } from "../../lib/workspace/assets.ts";
import { hashBytes } from "../../lib/workspace/hash.ts";
import { lstat } from "../../lib/workspace/read.ts";
import { ROOT } from "./paths.ts";

/** Every query, every file of the plugin, and every `.wasm` file whose path the source spells out. */
export function findAssets(): string[] {
  const source = listAssets("lib");
  const wasm = source.filter((path) => path.endsWith(".ts")).flatMap((path) =>
    Deno.readTextFileSync(`${ROOT}/${path}`).match(/(?<=")node_modules\/[^"]+\.wasm(?=")/g) ?? []
  );
  const plugin = lstat(`${ROOT}/plugin`) ? listAssets("plugin") : [];
  return [...new Set([...source.filter((path) => path.endsWith(".scm")), ...plugin, ...wasm])];
}

/** The chunk files for all assets, and the esbuild plugin that makes `assets.ts` load them. */
export function packAssets(): { chunks: Map<string, () => string>; plugin: Plugin } {
  const chunks = new Map<string, () => string>();
  const table: Record<string, string> = {};
  for (const path of findAssets()) {
    const bytes = Deno.readFileSync(`${ROOT}/${path}`);
    const name = `asset-${basename(path)}-${hashBytes(bytes).toString(36)}.js`;
    table[path] = `./${name}`;
    chunks.set(name, () => `export default "${Buffer.from(bytes).toString("base64")}";\n`);
  }
  const contents = `
    const table = ${JSON.stringify(table)};
    export async function readAsset(path) {
      const binary = atob((await import(table[path])).default);
      const bytes = new Uint8Array(binary.length);
      for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
      return bytes;
    }
    export function listAssets(folder) {
      return Object.keys(table).filter((path) => path.startsWith(folder + "/")).sort();
    }`;
  const plugin: Plugin = {
    name: "assets",
    setup: (build) =>
      build.onLoad({ filter: /lib[\\/]workspace[\\/]assets\.ts$/ }, () => ({ contents })),
  };
  return { chunks, plugin };
}
