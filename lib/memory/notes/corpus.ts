/** Finds and reads the files of a memory. */
import { messageOf } from "../../workspace/errors.ts";
import { lstat, readFolder, realPath } from "../../workspace/read.ts";
import { compareText } from "../../workspace/text.ts";
import { isMisencoded, NOT_UTF8 } from "../encoding.ts";
import { isDocument, type Memory, type Scope } from "../layout.ts";
import { composed } from "../lines.ts";
import { type ParsedNote, parseNote } from "./header.ts";

/** A Markdown file in the memory. */
export interface MemoryFile {
  /** From the root, through the memory folder. */
  path: string;
  /** Where it really is. */
  real: string;
  scope: Scope;
}

/** A note and its text. */
export interface Note extends MemoryFile, ParsedNote {
  /** Its file name without `.md`, which is what its name must be. */
  slug: string;
  text: string;
}

/** A file that could not be read, and why. */
export interface Unread {
  path: string;
  reason: string;
}

/** What a walk of the memory met. */
export interface Listing {
  notes: MemoryFile[];
  /** `MEMORY.md` and the `INDEX.md` files of the project scope. */
  indexes: MemoryFile[];
  /** The real folders that were listed. */
  folders: string[];
  skipped: Unread[];
}

/** A whole memory, read. */
export interface Corpus extends Listing {
  notes: Note[];
}

/** Up to this many notes, reading them all takes less time than choosing among them. */
export const FEW_NOTES = 300;

/** The largest note that is read or written. */
export const NOTE_CHARS_MAX = 1_000_000;

/** A note's name, from its name, its file name or its path. */
export function slugOf(path: string): string {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  return composed(name.endsWith(".md") ? name.slice(0, -3) : name);
}

/** Whether a path is that of an index. */
export function isIndex(path: string): boolean {
  return ["MEMORY.md", "INDEX.md"].includes(path.slice(path.lastIndexOf("/") + 1));
}

/** Whether a path in a scope is that of a note. */
function isNotePath({ config }: Memory, scope: Scope, path: string): boolean {
  if (!path.endsWith(".md") || isIndex(path)) return false;
  if (scope.name === "project") return true;
  const status = config.personalStatus.slice(config.personalStatus.lastIndexOf("/"));
  return !path.endsWith("/README.md") && !(path.endsWith(status) && path.includes("/machines/"));
}

/** Lists every scope, following links as far as the memory allows. Reads no file. */
export function listMemory(memory: Memory): Listing {
  const listing: Listing = { notes: [], indexes: [], folders: [], skipped: [] };
  const scopes = Object.values(memory.scopes);
  const { project, private: own } = memory.scopes;
  const apart = [own.path, `${project.path}/common`];
  // A folder is listed once, and under its own scope, wherever links lead.
  const seen = new Set(scopes.map(({ folder }) => folder));
  const walk = (scope: Scope, folder: string, prefix: string): void => {
    listing.folders.push(folder);
    for (const entry of readFolder(folder).sort((a, b) => compareText(a.name, b.name))) {
      const path = `${prefix}/${entry.name}`;
      let real = `${folder}/${entry.name}`;
      let kind: { isFile: boolean; isDirectory: boolean } = entry;
      if (!entry.isFile && (entry.name === ".git" || apart.includes(path))) continue;
      if (entry.isSymlink) {
        real = realPath(real) ?? "";
        const info = real && memory.allows(real) ? lstat(real) : null;
        if (!info || info.isFile && path.endsWith(".md") && !isDocument(memory, real)) {
          const reason = `it is a link that leads ${real ? "outside the memory" : "nowhere"}`;
          listing.skipped.push({ path, reason });
          continue;
        }
        kind = info;
      }
      if (kind.isDirectory && !seen.has(real)) {
        seen.add(real);
        walk(scope, real, path);
      } else if (!kind.isFile) continue;
      else if (isNotePath(memory, scope, path)) listing.notes.push({ path, real, scope });
      else if (scope === project && isIndex(path)) listing.indexes.push({ path, real, scope });
    }
  };
  for (const scope of scopes) if (scope.folder) walk(scope, scope.folder, scope.path);
  return listing;
}

/** A note, from its file and that file's text. */
export function toNote({ path, real, scope }: MemoryFile, text: string): Note {
  const { name, description, type, evidence, asOf, anchors, body, headerLines } = parseNote(text);
  const slug = slugOf(path);
  return {
    name,
    description,
    type,
    evidence,
    asOf,
    anchors,
    body,
    headerLines,
    path,
    real,
    scope,
    slug,
    text,
  };
}

/** Reads listed notes. One that cannot be read is added to `skipped`; one that has gone is not. */
export function readNotes(files: MemoryFile[], skipped: Unread[] = []): Note[] {
  const notes: Note[] = [];
  for (const file of files) {
    try {
      const text = Deno.readTextFileSync(file.real);
      if (text.length > NOTE_CHARS_MAX) throw new Error(`it is over ${NOTE_CHARS_MAX} characters`);
      if (isMisencoded(text)) throw new Error(NOT_UTF8);
      notes.push(toNote(file, text.charCodeAt(0) === 0xfeff ? text.slice(1) : text));
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) continue;
      skipped.push({ path: file.path, reason: messageOf(error) });
    }
  }
  return notes;
}

/** Reads every note of every scope. */
export function readCorpus(memory: Memory): Corpus {
  const listing = listMemory(memory);
  return { ...listing, notes: readNotes(listing.notes, listing.skipped) };
}

/** Whether a note holds here: it is not filed under another machine or workplace. */
export function holdsHere({ config }: Memory, { path, scope }: MemoryFile): boolean {
  if (!path.includes("machines/") && !path.includes("workplaces/")) return true;
  const [, kind, name] = /\/(machines|workplaces)\/([^/]+)\//.exec(path.slice(scope.path.length)) ??
    [];
  if (kind === "machines") return name === config.machine || name === config.machineKey;
  return !kind || name === config.workplace;
}
