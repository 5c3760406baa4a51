import { QuipuError } from "../workspace/errors.ts";
import { shellWord } from "../workspace/text.ts";
import { describeDrift, resolveNow } from "./anchors/drift.ts";
import { today } from "./dates.ts";
import { readMemoryFile, whileWriting, writeMemoryFile } from "./files.ts";
import { error, type Finding, info, type Report, reportOf } from "./findings.ts";
import type { Memory } from "./layout.ts";
import { readCorpus, slugOf } from "./notes/corpus.ts";
import { editNote } from "./notes/edit.ts";
import { NO_HEADER } from "./notes/header.ts";
import { anchorAll } from "./notes/prepare.ts";
import { recordWritten } from "./scratch/written.ts";

function noSuchNote(name: string, notes: { slug: string }[]): string {
  const near = notes.map(({ slug }) => slug).filter((slug) => slug.includes(slugOf(name)));
  const next = near.length ? `nearest: ${near.slice(0, 5).join(", ")}` : "quipu why finds notes";
  return `no note is named ${name}; ${next}`;
}

/**
 * Records that notes hold for the code as it is today: their anchors get today's places and
 * fingerprints, and `as_of` today's date. With `about`, those addresses replace their anchors.
 */
export async function confirmNotes(
  memory: Memory,
  names: string[],
  about: string[] = [],
): Promise<Report> {
  const { notes, skipped } = readCorpus(memory);
  const problems: string[] = [];
  const given = about.length ? await anchorAll(memory, about, problems) : null;
  if (problems.length) throw new QuipuError(problems.join("\n"), "nothing was confirmed");
  const found = names.map((name) =>
    notes.find(({ slug }) => slug === slugOf(name)) ??
      notes.find(({ slug }) => slug.toLowerCase() === slugOf(name).toLowerCase())
  );
  const resolved = await resolveNow(memory, found.map((note) => !given && note?.anchors || []));
  const findings: Finding[] = [];
  for (const [at, note] of found.entries()) {
    const gone = resolved[at]!.filter(({ now }) => !now).map(describeDrift);
    if (!note) {
      const unread = skipped.find(({ path }) => slugOf(path) === slugOf(names[at]!));
      findings.push(
        error("confirm", unread?.reason ?? noSuchNote(names[at]!, notes), unread?.path),
      );
    } else if (!note.headerLines) findings.push(error("confirm", NO_HEADER, note.path));
    else if (gone.length) {
      const next = `delete the note, or run quipu memory confirm ${
        shellWord(note.slug)
      } --about ADDRESS`;
      findings.push(error("confirm", `${gone.join(", ")}; ${next}`, note.path));
    } else {
      const changes = { asOf: today(), anchors: given ?? resolved[at]!.map(({ now }) => now!) };
      await whileWriting(memory, note.real, () => {
        const bytes = readMemoryFile(memory, note.path);
        if (!bytes.length) {
          throw new QuipuError(`${note.path} has just been removed`, "see git log", 1);
        }
        writeMemoryFile(memory, note.path, editNote(bytes, changes));
        recordWritten(memory.workspace, [note.path]);
      });
      findings.push(info("confirm", "confirmed", note.path));
    }
  }
  return reportOf(findings);
}
