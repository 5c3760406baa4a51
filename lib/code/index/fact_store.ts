/**
 * Per-file facts, keyed by content, in packs that are written once and merged when they grow many.
 * A pack is a count, a table sorted by key, and the records.
 */
import { hashBytes } from "../../workspace/hash.ts";
import { readAt } from "../../workspace/read.ts";
import { bytesOf, type CacheFolder, uniqueName } from "./cache_folder.ts";

/** A table entry's numbers: key, offset, length, checksum. */
const ENTRY = 4;
const MAX_PACKS = 6;
const SEEKS_BEFORE_LOADING = 1000;

interface Pack {
  name: string;
  file: Deno.FsFile;
  size: number;
  table: Float64Array;
  seeks: number;
  whole?: Uint8Array;
}

function checksum(key: number, record: Uint8Array): number {
  return hashBytes(record) - key;
}

function openPack(cache: CacheFolder, name: string): Pack[] {
  const file = cache.open(name);
  if (!file) return [];
  const size = file.seekSync(0, Deno.SeekMode.End);
  const count = size < 8 ? 0 : new Float64Array(readAt(file, 0, 8).buffer)[0]!;
  const sound = Number.isInteger(count) && count > 0 && 8 + count * ENTRY * 8 <= size;
  const table = sound
    ? new Float64Array(readAt(file, 8, count * ENTRY * 8).buffer)
    : new Float64Array();
  return [{ name, file, size, table, seeks: 0 }];
}

function entryOf({ table }: Pack, key: number): number {
  let low = 0;
  for (let high = table.length / ENTRY; low < high;) {
    const middle = (low + high) >>> 1;
    if (table[middle * ENTRY]! < key) low = middle + 1;
    else high = middle;
  }
  return table[low * ENTRY] === key ? low * ENTRY : -1;
}

function recordAt(pack: Pack, entry: number): Uint8Array | null {
  const [key = 0, offset = 0, length = 0, expected] = pack.table.subarray(entry, entry + ENTRY);
  if (offset >>> 0 !== offset || length >>> 0 !== length || offset + length > pack.size) {
    return null;
  }
  if (++pack.seeks === SEEKS_BEFORE_LOADING) pack.whole = readAt(pack.file, 0, pack.size);
  const record = pack.whole?.subarray(offset, offset + length) ?? readAt(pack.file, offset, length);
  return checksum(key, record) === expected ? record : null;
}

function layOut(records: Map<number, Uint8Array>): Uint8Array {
  const keys = Float64Array.from(records.keys()).sort();
  const head = new Float64Array(1 + keys.length * ENTRY);
  head[0] = keys.length;
  let offset = head.byteLength;
  keys.forEach((key, at) => {
    const record = records.get(key)!;
    head.set([key, offset, record.length, checksum(key, record)], 1 + at * ENTRY);
    offset += record.length;
  });
  const bytes = new Uint8Array(offset);
  bytes.set(bytesOf(head));
  keys.forEach((key, at) => bytes.set(records.get(key)!, head[2 + at * ENTRY]));
  return bytes;
}

/** The stored records, and those waiting to be stored. */
export class FactStore {
  readonly #cache: CacheFolder;
  readonly #added = new Map<number, Uint8Array>();
  #opened: Pack[] | undefined;

  constructor(cache: CacheFolder) {
    this.#cache = cache;
  }

  get #packs(): Pack[] {
    return this.#opened ??= this.#cache.list("facts").flatMap((name) => openPack(this.#cache, name))
      .sort((a, b) => b.size - a.size);
  }

  /** Whether a record seems to be there, without reading it. */
  has(key: number): boolean {
    return this.#added.has(key) || this.#packs.some((pack) => entryOf(pack, key) >= 0);
  }

  /** The record under a key; null if there is none that is sound. */
  get(key: number): Uint8Array | null {
    for (const pack of this.#packs) {
      const entry = entryOf(pack, key);
      const record = entry >= 0 && recordAt(pack, entry);
      if (record) return record;
    }
    return this.#added.get(key) ?? null;
  }

  /** Adds a record, to be written by {@link save}. */
  set(key: number, record: Uint8Array): void {
    this.#added.set(key, record);
  }

  /** The packs to fold into the next one: none, the small ones, or all once those have grown. */
  #packsToMerge(): Pack[] {
    const [largest, ...small] = this.#packs;
    if (!largest || this.#packs.length < MAX_PACKS) return [];
    return small.reduce((sum, pack) => sum + pack.size, 0) * 4 < largest.size ? small : this.#packs;
  }

  /** Writes the added records. A merge keeps, of the older ones, those in `liveKeys()`. */
  save(liveKeys: () => Set<number>): void {
    if (!this.#added.size) return;
    const merged = this.#packsToMerge();
    const live = merged.length ? liveKeys() : new Set();
    const records = new Map(this.#added);
    for (const pack of merged) {
      for (let entry = 0; entry < pack.table.length; entry += ENTRY) {
        const record = live.has(pack.table[entry]) && recordAt(pack, entry);
        if (record) records.set(pack.table[entry]!, record);
      }
    }
    if (!this.#cache.write(uniqueName("facts"), [layOut(records)])) return;
    this.#added.clear();
    this.close();
    for (const { name } of merged) this.#cache.remove(name);
  }

  /** Lets go of the packs until they are next needed. */
  close(): void {
    for (const { file } of this.#opened ?? []) file.close();
    this.#opened = undefined;
  }
}
