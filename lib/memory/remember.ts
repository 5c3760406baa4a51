import { filterTexts } from "../secrets/filter.ts";
import { QuipuError } from "../workspace/errors.ts";
import { loadSettings, type Settings } from "../workspace/settings.ts";
import { type Finding, warning } from "./findings.ts";
import { isForked, type Memory, realFile } from "./layout.ts";
import { linkFindings, notesByName } from "./lint/notes.ts";
import { corpusSizeFindings, indexSizeFindings, noteSizeFindings } from "./lint/sizes.ts";
import { isIndex, type Note, readNotes } from "./notes/corpus.ts";
import { planNote } from "./notes/plan.ts";
import { OVERFLOW } from "./notes/pointers.ts";
import { type NoteRequest, prepareDraft, secretProblems } from "./notes/prepare.ts";
import { type Saved, saveNote } from "./notes/save.ts";
import { notesBearingOn } from "./notes/shortlist.ts";
import { similarNotes } from "./notes/similar.ts";
import { readQuota } from "./quota.ts";
import { keepRefused } from "./scratch.ts";

/** A note that was written. */
export interface Remembered extends Saved {
  replaced: boolean;
  /** Notes that it may repeat. */
  similar: { path: string; title: string }[];
  /** What its author should know; none of it kept the note from being written. */
  warnings: Finding[];
}

/** A refused text without its credentials, kept on disk. Returns where, if that was possible. */
export async function keepFiltered(
  { workspace }: Memory,
  settings: Settings,
  kind: string,
  text: string,
): Promise<string | null> {
  if (!text.trim() || text.includes("\0")) return null;
  const hasSecret = (await secretProblems(settings, text)).length > 0;
  const [kept] = hasSecret ? await filterTexts(workspace.root, settings, [text]) : [text];
  return keepRefused(workspace, kind, kept!);
}

/** The notes that a new one may repeat, as results name them. */
export function similarTo(notes: Note[], note: Note): Remembered["similar"] {
  return similarNotes(notes.filter(({ path }) => path !== note.path), note)
    .map(({ path, description }) => ({ path, title: description }));
}

function quotaWarnings(memory: Memory, notes: Note[], note: Note, saved: Saved): Finding[] {
  if (note.scope.name !== "project") return [];
  const quota = readQuota(memory);
  const indexes = saved.changed.filter(isIndex)
    .map((path) => ({ path, real: realFile(memory, path)!, scope: note.scope }));
  return [
    ...noteSizeFindings(memory, quota, note),
    ...quota.present ? corpusSizeFindings(memory, quota, notes) : [],
    ...readNotes(indexes).flatMap((index) => indexSizeFindings(memory, quota, index)),
  ];
}

async function remember(
  memory: Memory,
  settings: Settings,
  request: NoteRequest,
): Promise<Remembered> {
  const { draft, problems } = await prepareDraft(memory, request);
  const named = await secretProblems(settings, `${draft.title} ${draft.name ?? ""}`);
  problems.push(
    ...named.map((problem) => problem.replace("line 1", "the title")),
    ...await secretProblems(settings, request.body),
  );
  if (problems.length) throw new QuipuError(problems.join("\n"), "the note was not written");
  const before = notesBearingOn(memory, draft);
  const plan = await planNote(memory, before, draft);
  const { note, former } = plan;
  const notes = [...before.filter((other) => other !== former), note];
  const links = linkFindings(memory, note, notesByName(note.text.includes("[[") ? notes : []));
  const leak = links.find(({ kind }) => kind === "scope");
  if (leak) throw new QuipuError(leak.text, "remove the link, or use --scope private");
  const saved = await saveNote(memory, draft, plan);
  const overflowed = !former && !draft.half &&
    note.path.startsWith(`${note.scope.path}/${OVERFLOW}/`);
  const warnings = [
    ...links,
    ...quotaWarnings(memory, notes, note, saved),
    ...overflowed ? [warning("quota", `MEMORY.md is full, so the note is in ${OVERFLOW}/`)] : [],
    ...isForked(memory) ? [warning("layout", "run quipu memory store --migrate")] : [],
  ].map((found): Finding => ({ ...found, level: "warning" }));
  return { ...saved, replaced: Boolean(former), similar: similarTo(before, note), warnings };
}

/** Writes a note with its anchors and its pointer. The text of one that is refused is kept. */
export async function rememberNote(memory: Memory, request: NoteRequest): Promise<Remembered> {
  const settings = loadSettings(memory.workspace);
  try {
    return await remember(memory, settings, request);
  } catch (failure) {
    if (!(failure instanceof QuipuError)) throw failure;
    const kept = await keepFiltered(memory, settings, "note", request.body);
    const hint = kept ? `${failure.hint}; its text is kept in ${kept}` : failure.hint;
    throw new QuipuError(failure.message, hint, failure.exitCode);
  }
}
