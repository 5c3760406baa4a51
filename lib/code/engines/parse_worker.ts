import { serve } from "../../workspace/sandbox.ts";
import { encodeFacts } from "../facts_codec.ts";
import { languageNamed } from "../languages/mod.ts";
import type { ParseRequest, ParseResult } from "./pool.ts";
import { extractFacts } from "./tree_sitter/mod.ts";

serve(async (requests: ParseRequest[]): Promise<ParseResult[]> => {
  const results: ParseResult[] = [];
  for (const { language, text } of requests) {
    results.push(encodeFacts(await extractFacts(languageNamed(language)!, text)));
  }
  return results;
});
