/** The tree-sitter engine. What the captures of a query mean is set out in `docs/languages.md`. */
import type { Node, Parser, Tree } from "web-tree-sitter";
import type { FileFacts } from "../../facts.ts";
import type { Language, Unseen } from "../../languages/language.ts";
import { collectCaptures } from "./captures.ts";
import { buildDefinitions } from "./definitions.ts";
import { grammarOf } from "./grammar.ts";
import { orderMarks, outermost, without } from "./spans.ts";

function firstErrorLine(root: Node, text: string): number {
  if (!root.hasError) return 0;
  let node = root;
  for (let inner; (inner = node.children.find((child) => child.hasError));) node = inner;
  return text.slice(0, node.startIndex).split("\n").length;
}

async function parse(
  language: Language,
  parser: Parser,
  text: string,
  unseen: Unseen,
): Promise<Tree> {
  const prepared = await language.prepare?.(text, unseen) ?? text;
  const tree = parser.parse(prepared)!;
  const repaired = tree.rootNode.hasError && await language.repair?.(prepared, text);
  if (!repaired || repaired === prepared) return tree;
  tree.delete();
  return parser.parse(repaired)!;
}

/** Parses a text and draws its facts from the tree. */
export async function extractFacts(language: Language, text: string): Promise<FileFacts> {
  const grammar = await grammarOf(language);
  const unseen: Unseen = { comment: [], string: [], prefix: [] };
  const tree = await parse(language, grammar.parser, text, unseen);
  try {
    const captures = collectCaptures(grammar, tree.rootNode, text, unseen);
    const comments = outermost(captures.spans.comment);
    return {
      definitions: buildDefinitions(captures, comments, text),
      imports: outermost(captures.spans.import),
      comments,
      strings: without(captures.spans.string, captures.spans.code),
      marks: orderMarks(captures.marks),
      errorLine: firstErrorLine(tree.rootNode, text),
    };
  } finally {
    tree.delete();
  }
}
