import { before } from "../../workspace/deadline.ts";
import { hashBytes, hashText } from "../../workspace/hash.ts";
import { decode } from "../../workspace/read.ts";
import type { FileFacts } from "../facts.ts";
import { decodeFacts } from "../facts_codec.ts";
import { type Language, languageOf } from "../languages/mod.ts";
import { skipReason } from "./content.ts";
import type { FactStore } from "./fact_store.ts";
import { type SourceFile, sourceFile } from "./source_file.ts";

/** A record's first byte says whether facts or the reason for none follow. */
const FACTS = 0;
const SKIPPED = 1;

const languageHashes = new Map<string, number>();

/** The key of the facts that a language draws from content with this hash. */
export function factKey(contentHash: number, language: string): number {
  if (!languageHashes.has(language)) languageHashes.set(language, hashText(language));
  return contentHash - languageHashes.get(language)!;
}

/** The facts in a stored record, or the reason that it has none. */
export function readRecord(record: Uint8Array): FileFacts | string {
  return record[0] === FACTS ? decodeFacts(record.subarray(1)) : decode(record.subarray(1));
}

async function extract(language: Language, path: string, bytes: Uint8Array): Promise<Uint8Array> {
  const { parseSource } = await import("../engines/mod.ts");
  const result = await parseSource(language, path, decode(bytes));
  const body = result instanceof Uint8Array ? result : new TextEncoder().encode(result.skipped);
  const record = new Uint8Array(1 + body.length);
  record[0] = body === result ? FACTS : SKIPPED;
  record.set(body, 1);
  return record;
}

/** A file's facts, from the store or else parsed and stored; why it has none; null if no source. */
export async function parseBytes(
  store: FactStore,
  path: string,
  bytes: Uint8Array,
  deadline?: number,
): Promise<SourceFile | string | null> {
  const language = languageOf(path) ?? languageOf(path, decode(bytes.subarray(0, 256)));
  if (!language) return null;
  const skip = skipReason(path, bytes);
  if (skip) return skip;
  const key = factKey(hashBytes(bytes), language.name);
  let record = store.get(key);
  if (!record) store.set(key, record = await before(deadline, extract(language, path, bytes)));
  const facts = readRecord(record);
  return typeof facts === "string" ? facts : sourceFile(path, language, bytes, facts);
}
