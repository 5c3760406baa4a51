/** Loads the tree-sitter runtime, grammars and queries, each once. */
import { Language as Syntax, Parser, Query } from "web-tree-sitter";
import { listAssets, readAsset } from "../../../workspace/assets.ts";
import { decode } from "../../../workspace/read.ts";
import type { Language } from "../../languages/language.ts";
import { PARSER_MEMORY } from "../limits.ts";

/** A language, ready to parse. */
export interface Grammar {
  parser: Parser;
  /** The patterns of its `tags.scm` files, then those of its `scopes.scm` files. */
  query: Query;
  /** How many of the patterns are from `tags.scm`. */
  tagPatterns: number;
}

const PAGE = 65536;

async function startRuntime(): Promise<void> {
  await Parser.init({
    wasmBinary: await readAsset("node_modules/web-tree-sitter/web-tree-sitter.wasm"),
    wasmMemory: new WebAssembly.Memory({ initial: 512, maximum: PARSER_MEMORY / PAGE }),
    printErr: () => {},
  });
}

async function readQueries(language: Language, file: string): Promise<string> {
  const paths = (language.queries ?? [language.name]).flatMap((folder) =>
    listAssets(`lib/code/languages/${folder}`).filter((path) => path.endsWith(`/${file}`))
  );
  return (await Promise.all(paths.map(readAsset))).map(decode).join("\n");
}

let runtime: Promise<void> | undefined;

async function load(language: Language): Promise<Grammar> {
  const [wasm, tags, scopes] = await Promise.all([
    readAsset(language.grammar),
    readQueries(language, "tags.scm"),
    readQueries(language, "scopes.scm"),
    runtime ??= startRuntime(),
  ]);
  const syntax = await Syntax.load(wasm);
  const query = new Query(syntax, `${tags}\n${scopes}`);
  let tagPatterns = query.patternCount();
  while (tagPatterns && query.startIndexForPattern(tagPatterns - 1) > tags.length) tagPatterns--;
  return { parser: new Parser().setLanguage(syntax), query, tagPatterns };
}

const loaded = new Map<Language, Promise<Grammar>>();

/** The grammar of a language. */
export function grammarOf(language: Language): Promise<Grammar> {
  if (!loaded.has(language)) loaded.set(language, load(language));
  return loaded.get(language)!;
}
