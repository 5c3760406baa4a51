import { PROGRAMS } from "../../lib/workspace/programs.ts";

/** The flags that every shipped form of quipu runs under: the launcher and the executables. */
export const RUNTIME_FLAGS: readonly string[] = [
  "-q",
  "--no-config",
  "--no-remote",
  "--no-prompt",
  "--deny-net",
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-sys=hostname",
  `--allow-run=${PROGRAMS.join(",")}`,
  "--unstable-worker-options",
  "--unstable-fs",
  // A young heap that starts smaller is collected three times in one query. One that may grow
  // costs each parse worker some 50 MB, and runs no faster.
  "--v8-flags=--min-semi-space-size=4,--max-semi-space-size=8",
];
