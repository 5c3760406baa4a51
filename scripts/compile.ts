/**
 * Compiles the bundle into `dist/<target>/quipu`, for the targets named or else for this machine.
 * `--offline DENO` uses a Deno 1.41 as compiler and runtime, which needs no download. That
 * executable, `dist/offline/quipu`, is for testing the compiled shape and is never shipped.
 */
import { readFolder } from "../lib/workspace/read.ts";
import { RUNTIME_FLAGS } from "./build/flags.ts";
import { BUNDLE, DIST } from "./build/paths.ts";
import { bundle } from "./bundle.ts";

/** The platforms that quipu is released for, with Deno's name for each. */
export const TARGETS: Readonly<Record<string, string>> = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "darwin-x64": "x86_64-apple-darwin",
  "darwin-arm64": "aarch64-apple-darwin",
  "win32-x64": "x86_64-pc-windows-msvc",
};

async function compileWith(
  deno: string,
  output: string,
  extra: string[],
  env = {},
): Promise<string> {
  await bundle();
  const chunks = readFolder(BUNDLE).flatMap(({ name }) => ["--include", name]);
  const { success } = await new Deno.Command(deno, {
    args: ["compile", "--no-check", ...RUNTIME_FLAGS, ...extra, ...chunks, "-o", output, "main.js"],
    cwd: BUNDLE,
    env,
  }).spawn().status;
  if (!success) throw new Error(`could not compile ${output}; Deno downloads a runtime for that`);
  return output;
}

/** Compiles for one of {@link TARGETS}, and returns the executable's path. */
export function compile(target: string): Promise<string> {
  const triple = TARGETS[target];
  if (!triple) {
    throw new Error(`no target ${target}; choose from ${Object.keys(TARGETS).join(", ")}`);
  }
  const output = `${DIST}/${target}/${target.startsWith("win32") ? "quipu.exe" : "quipu"}`;
  return compileWith(Deno.execPath(), output, ["--target", triple]);
}

/** The one of {@link TARGETS} that this machine is. */
export function hostTarget(): string {
  return Object.keys(TARGETS).find((name) => TARGETS[name] === Deno.build.target) ??
    Deno.build.target;
}

if (import.meta.main) {
  const [first, oldDeno] = Deno.args;
  if (first === "--offline" && oldDeno) {
    const env = { DENORT_BIN: oldDeno, DENO_DIR: `${DIST}/offline/cache` };
    console.log(await compileWith(oldDeno, `${DIST}/offline/quipu`, [], env));
  } else {
    for (const target of first ? Deno.args : [hostTarget()]) console.log(await compile(target));
  }
}
