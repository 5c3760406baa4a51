/** The npm packages: a launcher, and one optional package for each platform. */
import { ROOT } from "../build/paths.ts";
import { TARGETS } from "../compile.ts";
import { type Contents, jsonText } from "./pack.ts";
import { ABOUT, below, type Platform, programFiles } from "./platform.ts";

function manifest(name: string, more: object): string {
  const { version, description } = ABOUT;
  return jsonText({ name, version, description, license: "MIT", ...more });
}

/** The package that holds one platform's executable. */
export function npmPlatform(name: string, platform: Platform): Contents {
  const [os, cpu] = platform.target.split("-");
  const systems = { os: [os], cpu: [cpu], ...os === "linux" && { libc: ["glibc"] } };
  return below("package/", {
    ...platform.legal,
    ...programFiles(platform, "", `npm install -g ${name}@latest && quipu upgrade`),
    "package.json": manifest(`${name}-${platform.target}`, { ...systems, preferUnplugged: true }),
  });
}

/** The package that users install. */
export function npmLauncher(name: string): Contents {
  const platforms = Object.keys(TARGETS).map((target) => [`${name}-${target}`, ABOUT.version]);
  return below("package/", {
    "LICENSE": Deno.readTextFileSync(`${ROOT}/LICENSE`),
    "quipu.cjs": Deno.readTextFileSync(`${ROOT}/scripts/release/npm_launcher.cjs`),
    "package.json": manifest(name, {
      bin: { quipu: "quipu.cjs" },
      optionalDependencies: Object.fromEntries(platforms),
    }),
  });
}
