import { lspDefinition } from "../../lib/code/lsp/mod.ts";
import { placesCommand } from "./lsp.ts";

const help = {
  brief: "Ask the language server where a name is defined",
  examples: ["quipu lsp definition src/pool.ts:40:17"],
};

export default placesCommand(help, "definition", lspDefinition);
