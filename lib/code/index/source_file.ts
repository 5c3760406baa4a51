import { decode } from "../../workspace/read.ts";
import { engineOf, type SourceLanguage } from "../engines/choose.ts";
import type { FileFacts } from "../facts.ts";

/** A file's facts, and the very text that they were drawn from. */
export interface SourceFile {
  /** From the root. */
  readonly path: string;
  readonly language: SourceLanguage;
  readonly engine: string;
  readonly text: string;
  readonly facts: FileFacts;
}

/** A file that has no facts, and why. */
export interface SkippedFile {
  file: string;
  reason: string;
}

/** A source file whose text is decoded when it is first read. */
export function sourceFile(
  path: string,
  language: SourceLanguage,
  bytes: Uint8Array,
  facts: FileFacts,
): SourceFile {
  let text: string | undefined;
  return {
    path,
    language,
    engine: engineOf(language),
    facts,
    get text(): string {
      return text ??= decode(bytes);
    },
  };
}
