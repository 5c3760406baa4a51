/** Takes out of C and C++ what only a preprocessor could read. */
import { blank } from "../respell.ts";
import { resolveConditionals } from "../conditionals.ts";
import type { Unseen } from "../language.ts";
import { hideMacros } from "./macros.ts";

const LITERAL =
  /\/\/(?:.*\\\r?\n)*.*|\/\*[^]*?(?:\*\/|$)|\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)|"(?:[^"\\\n]|\\\r?[^])*"|(?<!\b\d\w{0,20})'(?:[^'\\\n]|\\.){1,10}'/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)(?:.*\\\r?\n)*.*/gm;
/** Long tables of numbers, and the star of `new T*[count]`, which the grammar lacks. */
const NEEDLESS =
  /(?<=\{)\s*-?\d[\s\d,.xa-fA-FuUlL+-]{1000,}(?=\})|\*(?=\[)(?<=\bnew [\w:]{1,100} ?\*)/g;
const MACRO_HEAD = /^[ \t]*#[ \t]*define\s+[\w$]+(?:\([^)]*\))?/;

/** A directive on one line, in the form that the grammar never trips on. */
function plainDirective(directive: string, name: string, before: string): string {
  const line = directive.replace(/\\\r?\n/g, (joint) => " ".repeat(joint.length));
  if (/^(?:if|el|endif)/.test(name)) return line;
  const isInList = /(?:,|=\s*\{)\s*$/.test(before);
  const head = name === "include" && !isInList ? line : MACRO_HEAD.exec(line)?.[0];
  if (!head) return blank(line);
  return (head + line.slice(head.length).replace(/\S/g, "x")).trimEnd().padEnd(line.length, "\n");
}

/** The text for the grammar: no comments, no conditionals, and no macros between declarations. */
export function preprocess(text: string, unseen: Unseen): string {
  const code = text.replace(LITERAL, (literal: string, _delimiter, start: number) => {
    const isComment = literal[0] === "/";
    (isComment ? unseen.comment : unseen.string).push({ start, end: start + literal.length });
    return isComment ? " ".repeat(literal.length) : `"${"x".repeat(literal.length - 2)}"`;
  });
  const plain = code.replace(
    DIRECTIVE,
    (directive: string, name: string, at: number) =>
      plainDirective(directive, name, code.slice(Math.max(0, at - 200), at)),
  );
  const known = plain.replace(NEEDLESS, (part) => " ".repeat(part.length));
  return hideMacros(resolveConditionals(known, /[;})\]]$|\b[A-Z][A-Z\d_]+$/), unseen);
}
