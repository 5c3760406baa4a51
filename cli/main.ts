/** The executable's entry point. It loads only what the call needs. */
const { runCli } = await import("./app.ts");
Deno.exit(await runCli(Deno.args));
