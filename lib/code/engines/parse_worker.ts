import { serve } from "../../workspace/sandbox.ts";
import { encodeFacts } from "../facts_codec.ts";
import { languageNamed } from "../languages/mod.ts";
import { tooSlow } from "./limits.ts";
import type { ParseRequest, ParseResult } from "./pool.ts";
import { extractFacts } from "./tree_sitter/mod.ts";

serve(async (requests: ParseRequest[]): Promise<ParseResult[]> => {
  const results: ParseResult[] = [];
  for (const { language, text } of requests) {
    const facts = await extractFacts(languageNamed(language)!, text);
    results.push(facts ? encodeFacts(facts) : { skipped: tooSlow(text.length) });
  }
  return results;
});
