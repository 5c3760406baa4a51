/** The tree-sitter engine. What the captures of a query mean is set out in `docs/languages.md`. */
import type { Node, Parser, Tree } from "web-tree-sitter";
import type { FileFacts } from "../../facts.ts";
import type { Language, Unseen } from "../../languages/language.ts";
import { timeLimitMs } from "../limits.ts";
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

/** A text's tree; null if `isLate` came true first. */
function parse(parser: Parser, text: string, isLate: () => boolean): Tree | null {
  parser.reset();
  return parser.parse(text, null, { progressCallback: isLate });
}

/** Parses a text and draws its facts from the tree; null if that takes too long. */
export async function extractFacts(language: Language, text: string): Promise<FileFacts | null> {
  const grammar = await grammarOf(language);
  const deadline = performance.now() + timeLimitMs(text.length);
  const isLate = () => performance.now() > deadline;
  const unseen: Unseen = { comment: [], string: [], prefix: [] };
  const prepared = await language.prepare?.(text, unseen) ?? text;
  let tree = parse(grammar.parser, prepared, isLate);
  const repaired = tree?.rootNode.hasError && await language.repair?.(prepared, text);
  if (repaired && repaired !== prepared) {
    tree?.delete();
    tree = parse(grammar.parser, repaired, isLate);
  }
  if (!tree) return null;
  try {
    const matches = grammar.query.matches(tree.rootNode, { progressCallback: isLate });
    if (isLate()) return null;
    const captures = collectCaptures(grammar, matches, text, unseen);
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
