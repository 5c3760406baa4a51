/** Takes a wrap document apart. What could be a mistyped heading or field is a problem, not text. */
import { fencedLines } from "../memory/markdown.ts";
import type { NoteRequest } from "../memory/notes/prepare.ts";

/** One section of the document. */
export interface Part {
  kind: "note" | "status" | "personal status" | "handoff";
  /** The line of its heading, from 1. */
  line: number;
  /** Its heading and all below it, as written. */
  source: string;
  /** What is below its heading. */
  text: string;
  note?: NoteRequest;
}

/** A document's sections, and all that is wrong with its form. */
export interface WrapDocument {
  parts: Part[];
  problems: string[];
}

const HEADING = /^#[ \t]+(?:note[ \t]*:(.*)|(status|personal status|handoff)[ \t:]*)$/i;
const MISTYPED =
  /^(#[ \t]*((private|personal)[ \t]+)?(notes?|handoff|narrative)\b|##+[ \t]*note:)/i;
const HEADINGS = "# Note: TITLE, # Status, # Personal status or # Handoff";
const FIELD = /^([A-Za-z_-]{2,12}):[ \t]*(.*)$/;
const TEXT_FIELDS = new Map(Object.entries(
  {
    evidence: "evidence",
    type: "type",
    scope: "scope",
    half: "half",
    name: "name",
    as_of: "asOf",
  } as const,
));
const KEYS = ["about", ...TEXT_FIELDS.keys(), "replace"];

function parseNoteRequest(
  title: string,
  text: string,
  report: (problem: string) => void,
): NoteRequest {
  const lines = text.split("\n");
  const end = lines.findIndex((line) => !FIELD.test(line));
  const fields = lines.slice(0, end < 0 ? undefined : end)
    .map((line) => FIELD.exec(line)!).map(([, key, value]) => [key!, value!.trim()] as const);
  const isKnown = ([key]: readonly [string, string]): boolean => KEYS.includes(key.toLowerCase());
  // "scop: private" must not become the first line of a public note; "Measured: 3 ms" is prose.
  const looksLikeField = (field: readonly [string, string]): boolean =>
    isKnown(field) || field[0] === field[0].toLowerCase() && /^[a-z-]+$/.test(field[1]);
  const used = fields.slice(0, fields.findLastIndex(looksLikeField) + 1);
  const note: NoteRequest = { title: title.trim(), body: lines.slice(used.length).join("\n") };
  for (const [written, value] of used) {
    const key = written.toLowerCase();
    if (key === "about") (note.about ??= []).push(...value.split(/, +/));
    else if (key === "replace" && /^(yes|true|no|false)$/i.test(value)) {
      note.replace = /^[yt]/i.test(value);
    } else if (key === "replace") report('replace must be "yes" or "no"');
    else if (TEXT_FIELDS.has(key)) note[TEXT_FIELDS.get(key)!] = value;
    else report(`"${written}" is no field; they are ${KEYS.join(", ")}`);
  }
  if (
    /^scope:[ \t]*(private|common-private|machine|workplace)[ \t]*$/im.test(note.body) &&
    !note.scope
  ) {
    report("its scope must stand right below the heading");
  }
  return note;
}

/** The sections of a wrap document. */
export function parseWrap(document: string): WrapDocument {
  const lines = document.split(/\r?\n/);
  const fenced = fencedLines([...lines, ""]);
  const problems: string[] = [];
  const found: { kind: Part["kind"]; title: string; at: number; body: string[] }[] = [];
  lines.forEach((line, at) => {
    const current = found.at(-1);
    const [, title, name = "note"] = !fenced[at] && HEADING.exec(line.trimEnd()) || [, , ""];
    const kind = name.toLowerCase() as Part["kind"] | "";
    const inStatus = current?.kind.endsWith("status");
    // A status may open with a title of its own, even this one.
    const ownTitle = inStatus && kind === "status" && !current!.body.some((text) => text.trim());
    if (kind && !ownTitle) return void found.push({ kind, title: title ?? "", at, body: [] });
    const stray = !fenced[at] &&
      (inStatus ? MISTYPED.test(line) : /^#\s/.test(line) || MISTYPED.test(line));
    if (stray || !current && line.trim() && !problems.length) {
      problems.push(`line ${at + 1}: a section starts with ${HEADINGS}`);
    }
    current?.body.push(line);
  });
  if (fenced.at(-1)) {
    problems.push(`line ${fenced.lastIndexOf(false) + 2}: this code fence is never closed`);
  }
  const seen = new Set<string>();
  const parts = found.map(({ kind, title, at, body }): Part => {
    const report = (problem: string): void => void problems.push(`line ${at + 1}: ${problem}`);
    const text = body.join("\n").replace(/^\s*\n/, "").trimEnd();
    const part = { kind, line: at + 1, source: [lines[at], ...body].join("\n"), text };
    if (kind === "note") return { ...part, note: parseNoteRequest(title, text, report) };
    if (seen.has(kind)) report(`there is a second ${kind} section`);
    if (!text) report(`the ${kind} is empty; write it, or leave its heading out`);
    seen.add(kind);
    return part;
  });
  return { parts, problems };
}
