/** The tree-sitter engine. What the captures of a query mean is set out in `docs/languages.md`. */
import type { Node } from "web-tree-sitter";
import type { FileFacts } from "../../facts.ts";
import type { Language } from "../../languages/language.ts";
import { collectCaptures } from "./captures.ts";
import { buildDefinitions } from "./definitions.ts";
import { grammarOf } from "./grammar.ts";
import { orderMarks, outermost, without } from "./spans.ts";

function firstErrorLine(root: Node): number {
  if (!root.hasError) return 0;
  let node = root;
  for (let inner; (inner = node.children.find((child) => child.hasError));) node = inner;
  return node.startPosition.row + 1;
}

/** Parses a text and draws its facts from the tree. */
export async function extractFacts(language: Language, text: string): Promise<FileFacts> {
  const grammar = await grammarOf(language);
  const tree = grammar.parser.parse(await language.prepare?.(text) ?? text)!;
  try {
    const captures = collectCaptures(grammar, tree.rootNode, text);
    const comments = outermost(captures.spans.comment);
    return {
      definitions: buildDefinitions(captures, comments, text),
      imports: outermost(captures.spans.import),
      comments,
      strings: without(captures.spans.string, captures.spans.code),
      marks: orderMarks(captures.marks),
      errorLine: firstErrorLine(tree.rootNode),
    };
  } finally {
    tree.delete();
  }
}
