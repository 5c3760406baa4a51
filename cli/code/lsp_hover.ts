import { lspHover, type LspOptions } from "../../lib/code/lsp/mod.ts";
import { defineCommand } from "../command.ts";
import { report } from "../output.ts";
import { ADDRESS, timeout } from "./lsp.ts";
import { query } from "./query.ts";

export default defineCommand<LspOptions>({
  brief: "Ask the language server for a name's type and documentation",
  examples: ["quipu lsp hover src/pool.ts:40:17"],
  flags: { timeout },
  args: ADDRESS,
  runsPrograms: true,
  run: (flags, address) =>
    query(flags, async (index) => {
      const hover = await lspHover(index, address, flags);
      report(flags, hover, ({ text }) => text || `the language server knows nothing of ${address}`);
      return hover.text ? 0 : 1;
    }),
});
