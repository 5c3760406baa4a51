/** Builds if needed, then runs quipu in the folder that the task was called from. */
import { RUNTIME_FLAGS } from "./build/flags.ts";
import { RUNTIME } from "./build/launcher.ts";
import { BUNDLE } from "./build/paths.ts";
import { bundle } from "./bundle.ts";

await bundle();
const { code } = await new Deno.Command(RUNTIME, {
  args: ["run", ...RUNTIME_FLAGS, `${BUNDLE}/main.js`, ...Deno.args],
  cwd: Deno.env.get("INIT_CWD"),
  env: { DENO_NO_UPDATE_CHECK: "1" },
}).spawn().status;
Deno.exit(code);
