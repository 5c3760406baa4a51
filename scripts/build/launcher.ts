import { lstat } from "../../lib/workspace/read.ts";
import { RUNTIME_FLAGS } from "./flags.ts";
import { DIST } from "./paths.ts";

const windows = Deno.build.os === "windows";

/** The launcher's own copy of Deno: the one that builds may lie in a cache that gets cleaned. */
export const RUNTIME = `${DIST}/${windows ? "deno.exe" : "deno"}`;

/** Writes `dist/quipu` and `dist/quipu.cmd`, which run the bundle beside them, and their runtime. */
export function writeLauncher(): void {
  if (lstat(RUNTIME)?.size !== Deno.statSync(Deno.execPath()).size) {
    if (lstat(RUNTIME)) Deno.removeSync(RUNTIME);
    try {
      Deno.linkSync(Deno.realPathSync(Deno.execPath()), RUNTIME);
    } catch {
      Deno.copyFileSync(Deno.execPath(), RUNTIME);
    }
  }
  const flags = RUNTIME_FLAGS.join(" ");
  const script = `#!/bin/sh
self=$0
[ -L "$self" ] && self=$(readlink -f "$self")
case $self in */*) here=\${self%/*} ;; *) here=. ;; esac
DENO_NO_UPDATE_CHECK=1 exec "$here/deno" run ${flags} "$here/js/main.js" "$@"
`;
  Deno.writeTextFileSync(`${DIST}/quipu`, script, { mode: 0o755 });
  const batch =
    `@set DENO_NO_UPDATE_CHECK=1\r\n@"%~dp0deno.exe" run ${flags} "%~dp0js\\main.js" %*\r\n`;
  Deno.writeTextFileSync(`${DIST}/quipu.cmd`, batch);
}
