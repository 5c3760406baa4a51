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
  // Each parse worker would otherwise let its young heap grow by some 50 MB, and run no faster.
  "--v8-flags=--max-semi-space-size=8",
];
