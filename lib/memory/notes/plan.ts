/** Works out what writing a note would do, before anything is written. */
import { dirname } from "pathe";
import { QuipuError } from "../../workspace/errors.ts";
import { git } from "../../workspace/git.ts";
import { decode, lstat } from "../../workspace/read.ts";
import { shellWord } from "../../workspace/text.ts";
import { today } from "../dates.ts";
import { composed } from "../encoding.ts";
import { reachFile, readMemoryFile, treeAround } from "../files.ts";
import { isBelow, type Memory, scopeOf, shownPath } from "../layout.ts";
import { fileAt, type Note, toNote } from "./corpus.ts";
import { type Draft, nameOf, placeOf } from "./draft.ts";
import { editNote } from "./edit.ts";
import { renderNote } from "./header.ts";
import { checkIndexes, OVERFLOW, rootIsFull } from "./pointers.ts";

/** A note as it will be, and the one that it replaces. */
export interface Plan {
  note: Note;
  data: string | Uint8Array[];
  former?: Note;
}

/** The note that a draft stands for: that of its name, or else of its title. */
export function formerNote(notes: Note[], draft: Draft): Note | undefined {
  // Some file systems ignore letter case, so two names may not differ in that alone.
  const name = nameOf(draft).toLowerCase();
  return notes.find((note) => note.slug.toLowerCase() === name || note.name === name) ??
    (draft.name
      ? undefined
      : notes.find(({ description }) => composed(description) === draft.title));
}

/** Throws if a file of a private scope would land where other people's clones get it. */
export async function checkPrivacy(memory: Memory, path: string): Promise<void> {
  if (scopeOf(memory, path)?.audience !== "private") return;
  const real = reachFile(memory, path);
  const { project, common } = memory.scopes;
  const open = [memory.workspace.root, project.folder, common.folder];
  if (!open.some((folder) => folder && isBelow(folder, real))) return;
  const tree = treeAround(real);
  if (!tree.git || (await git(tree.root, ["check-ignore", "-q", "--", real])).ok) return;
  throw new QuipuError(
    `${path} is private, but would lie in a repository that others read`,
    "connect a private store: quipu memory workplace --migrate-local",
  );
}

function clash(memory: Memory, former: Note, hint: string): QuipuError {
  const title = former.description && `: ${former.description}`;
  return new QuipuError(`${shownPath(memory, former.path)} already exists${title}`, hint);
}

function planRewrite(memory: Memory, draft: Draft, former: Note): Plan {
  const { scope, folder } = placeOf(memory, draft);
  if (draft.scope && (scope !== former.scope || !isBelow(folder, former.path))) {
    throw clash(memory, former, "it is in another scope; move or delete it, or use another name");
  }
  if (!draft.replace && former.body.replaceAll("\r\n", "\n") !== draft.body) {
    const how = `add --replace to rewrite it, or --name ${shellWord(`${former.slug}-2`)} for both`;
    throw clash(memory, former, `${how} (in a wrap: "replace: yes" or "name: …")`);
  }
  const changes = {
    name: former.slug,
    description: draft.title,
    type: draft.type ?? (former.type || "project"),
    evidence: draft.evidence ?? (former.evidence || "read"),
    asOf: draft.asOf ?? today(),
    body: draft.body,
  };
  const data = former.headerLines
    ? editNote(readMemoryFile(memory, former.path), { ...changes, anchors: draft.anchors })
    : renderNote({ ...changes, anchors: draft.anchors ?? [] });
  const text = typeof data === "string" ? data : data.map(decode).join("");
  return { note: toNote(former, text), data, former };
}

function planNew(memory: Memory, draft: Draft): Plan {
  let { scope, folder } = placeOf(memory, draft);
  if (folder === memory.config.folder && rootIsFull(memory)) folder += `/${OVERFLOW}`;
  const name = nameOf(draft);
  const path = `${folder}/${name}.md`;
  const real = reachFile(memory, path);
  if (lstat(real)) throw new QuipuError(`${path} is taken`, "choose another name with --name");
  const data = renderNote({
    name,
    description: draft.title,
    type: draft.type ?? "project",
    evidence: draft.evidence ?? "read",
    asOf: draft.asOf ?? today(),
    anchors: draft.anchors ?? [],
    body: draft.body,
  });
  return { note: toNote(fileAt(scope, path, real), data), data };
}

/** What a sound draft becomes among `notes`. Throws if it may not be written. */
export async function planNote(memory: Memory, notes: Note[], draft: Draft): Promise<Plan> {
  const former = formerNote(notes, draft);
  const plan = former ? planRewrite(memory, draft, former) : planNew(memory, draft);
  const { path, scope } = plan.note;
  if (scope.name === "project") checkIndexes(memory, dirname(path));
  await checkPrivacy(memory, path);
  return plan;
}
