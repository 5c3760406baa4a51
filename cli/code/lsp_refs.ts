import { lspReferences } from "../../lib/code/lsp/mod.ts";
import { placesCommand } from "./lsp.ts";

const help = {
  brief: "Ask the language server for a symbol's uses",
  examples: ["quipu lsp refs Session.close"],
};

export default placesCommand(help, "use", lspReferences);
