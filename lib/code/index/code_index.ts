import { timeLeft } from "../../workspace/deadline.ts";
import { decode, lstat } from "../../workspace/read.ts";
import type { Settings } from "../../workspace/settings.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { FileFacts } from "../facts.ts";
import type { CacheFolder } from "./cache_folder.ts";
import { readContent, SKIP_REASONS } from "./content.ts";
import { FactStore } from "./fact_store.ts";
import type { Listing } from "./listing.ts";
import { type Manifest, rowOf, saveManifest } from "./manifest.ts";
import { mayDeclare } from "./may_declare.ts";
import type { IndexOptions } from "./options.ts";
import { factKey, parseBytes, readRecord } from "./parsed_files.ts";
import type { SkippedFile, SourceFile } from "./source_file.ts";
import { Sources } from "./sources.ts";
import { wordsOf } from "./word_format.ts";

/** Files on their way through the parsers at once: enough to keep every core busy. */
const IN_FLIGHT = 64 * navigator.hardwareConcurrency;

/** A source file as the word scan knows it. */
export interface SourceEntry {
  path: string;
  language: string;
  size: number;
}

/** One look at a workspace's code. It does not follow changes made while it is open. */
export class CodeIndex {
  readonly #manifest: Manifest;
  #unsaved: Listing | undefined;
  readonly #store: FactStore;
  readonly #bytes = new Map<string, Uint8Array | null>();
  readonly #files = new Map<string, Promise<SourceFile | null>>();
  readonly #skipped = new Map<string, string>();
  #checked: Sources | undefined;
  #others: Set<string> | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly settings: Settings,
    readonly cache: CacheFolder,
    manifest: Manifest,
    readonly options: IndexOptions,
    listing?: Listing,
  ) {
    this.#manifest = manifest;
    this.#unsaved = listing;
    this.#store = new FactStore(cache);
  }

  /** Files are checked and scanned only once a question is about more than files that it names. */
  #words(): Sources {
    const { workspace: { root }, settings, cache, options } = this;
    if (this.#checked) return this.#checked;
    // From here on `Sources` stores the manifest: one whose check was cut short must not be kept.
    const listing = this.#unsaved;
    this.#unsaved = undefined;
    return this.#checked = new Sources(root, settings, cache, this.#manifest, options, listing);
  }

  /** Every listed file, from the root, source or not. */
  get paths(): string[] {
    return [...this.#manifest.candidates, ...this.#manifest.others];
  }

  /** Whether a path from the root is a listed file. */
  has(path: string): boolean {
    return rowOf(this.#manifest, path) >= 0 ||
      (this.#others ??= new Set(this.#manifest.others)).has(path);
  }

  /** The source files, sorted by path. */
  get entries(): SourceEntry[] {
    this.#words();
    const { candidates, slot, language, languages, size } = this.#manifest;
    return candidates.map((path, row) => ({
      path,
      language: languages[language[row]!]!,
      size: size[row]!,
    }))
      .filter((_, row) => slot[row]);
  }

  /** The paths of the source files, sorted. */
  get sources(): string[] {
    this.#words();
    return this.#manifest.candidates.filter((_, row) => this.#manifest.slot[row]);
  }

  /** Source files that the scan left out, and those that this index has failed to parse. */
  get skipped(): SkippedFile[] {
    this.#words();
    const { candidates, language, skip } = this.#manifest;
    const reasons = new Map(this.#skipped);
    skip.forEach((code, row) =>
      code && language[row] && reasons.set(candidates[row]!, SKIP_REASONS[code]!)
    );
    return [...reasons].map(([file, reason]) => ({ file, reason }));
  }

  /** The files that this index has tried to read or parse, and could not. */
  get unread(): SkippedFile[] {
    return [...this.#skipped].map(([file, reason]) => ({ file, reason }));
  }

  /** Every word in the source, one to a line. Some may be repeated, or have gone since. */
  vocabulary(): string {
    return this.#words().vocabulary();
  }

  /**
   * The source files that mention a name, sorted. For a name of several words, such as a test's
   * title, they are the files that have all its words.
   */
  mentioning(name: string): string[] {
    const rows = this.#rowsWithAll(name);
    if (!rows) return this.sources.filter((path) => this.peek(path)?.includes(name));
    return Array.from(Int32Array.from(rows).sort(), (row) => this.#manifest.candidates[row]!);
  }

  /** How many source files have all the words of a name; 0 if it has no words. */
  countMentioning(name: string): number {
    return this.#rowsWithAll(name)?.length ?? 0;
  }

  #rowsWithAll(name: string): number[] | undefined {
    const [first, ...rest] = [...new Set(wordsOf(name))].map((word) =>
      this.#words().rowsWith(word)
    );
    const others = rest.map((rows) => new Set(rows));
    return first?.filter((row) => others.every((set) => set.has(row)));
  }

  /** The source files that mention any of some words from the vocabulary, in no fixed order. */
  mentioningAny(words: string[]): string[] {
    const rows = new Set<number>();
    for (const word of words) for (const row of this.#words().rowsWith(word)) rows.add(row);
    return Array.from(rows, (row) => this.#manifest.candidates[row]!);
  }

  /** Nothing is read through a link: `path` is listed, or has been resolved by `namedFiles`. */
  #read(path: string, keep: boolean): Uint8Array | null {
    if (this.#bytes.has(path)) return this.#bytes.get(path)!;
    timeLeft(this.options.deadline);
    const { root } = this.workspace;
    const row = this.#checked ? rowOf(this.#manifest, path) : -1;
    const known = row >= 0 && this.#manifest.slot[row];
    const info = known
      ? { isFile: true, size: this.#manifest.size[row]! }
      : lstat(`${root}/${path}`);
    const { bytes, skip } = info?.isFile ? readContent(root, path, info.size) : {};
    if (skip && skip !== "binary" && skip !== "minified") this.#skipped.set(path, skip);
    const text = bytes && (!skip || skip === "minified") ? bytes : null;
    if (keep) this.#bytes.set(path, text);
    return text;
  }

  /** A file's text, the same that `parse` uses; null if it is absent, too large or not text. */
  text(path: string): string | null {
    const bytes = this.#read(path, true);
    return bytes && decode(bytes);
  }

  /** Like {@link text}, but the file is not kept in memory: for going through many. */
  peek(path: string): string | null {
    const bytes = this.#read(path, false);
    return bytes && decode(bytes);
  }

  async #parseOne(path: string, keep: boolean): Promise<SourceFile | null> {
    const bytes = this.#read(path, keep);
    const file = bytes &&
      await parseBytes(this.#store, this.settings, path, bytes, this.options.deadline);
    if (typeof file !== "string") return file;
    this.#skipped.set(path, file);
    return null;
  }

  async #each(
    paths: readonly string[],
    work: (path: string, position: number) => Promise<void>,
  ): Promise<void> {
    let next = 0;
    let done = 0;
    await Promise.all(Array.from({ length: Math.min(IN_FLIGHT, paths.length) }, async () => {
      while (next < paths.length) {
        await work(paths[next]!, next++);
        this.options.onProgress?.("parsing", ++done, paths.length);
      }
    }));
  }

  /** One file with its facts; null if it is no source or was skipped. */
  file(path: string): Promise<SourceFile | null> {
    if (!this.#files.has(path)) this.#files.set(path, this.#parseOne(path, true));
    return this.#files.get(path)!;
  }

  /** Files with their facts, in the order given, without those that have none. */
  async parse(paths: readonly string[]): Promise<SourceFile[]> {
    const files = new Array<SourceFile | null>(paths.length);
    await this.#each(
      paths,
      async (path, position) => void (files[position] = await this.file(path)),
    );
    return files.filter((file) => file !== null);
  }

  /** Visits files with their facts, in no fixed order, and keeps none in memory. */
  stream(paths: readonly string[], visit: (file: SourceFile) => void): Promise<void> {
    return this.#each(paths, async (path) => {
      const file = await (this.#files.get(path) ?? this.#parseOne(path, false));
      if (file) visit(file);
    });
  }

  /** The facts of a text that is not on disk, such as an old revision of `path`. */
  async parseText(path: string, text: string): Promise<SourceFile | null> {
    const file = await parseBytes(
      this.#store,
      this.settings,
      path,
      new TextEncoder().encode(text),
      this.options.deadline,
    );
    return typeof file === "string" ? null : file;
  }

  #keyOf(row: number): number {
    const { hash, language, languages } = this.#manifest;
    return row < 0 ? NaN : factKey(hash[row]!, languages[language[row]!]!);
  }

  /** The tags of a listed file's definitions; undefined if it is not yet parsed. */
  tags(path: string): Uint16Array | undefined {
    this.#words();
    return this.#store.tags(this.#keyOf(rowOf(this.#manifest, path)));
  }

  /** The name of a listed file's language. */
  languageOf(path: string): string {
    const { language, languages } = this.#manifest;
    return languages[language[rowOf(this.#manifest, path)]!] ?? "";
  }

  /** A listed file's stored facts, without reading the file; undefined if it is not yet parsed. */
  known(path: string): FileFacts | null | undefined {
    this.#words();
    const record = this.#store.get(this.#keyOf(rowOf(this.#manifest, path)));
    const facts = record ? readRecord(record) : undefined;
    if (typeof facts !== "string") return facts;
    this.#skipped.set(path, facts);
    return null;
  }

  /** Visits the facts of listed files, in no fixed order, reading only files not yet parsed. */
  async survey(
    paths: readonly string[],
    visit: (path: string, facts: FileFacts) => void,
  ): Promise<void> {
    const unparsed = paths.filter((path) => {
      const facts = this.known(path);
      if (facts) visit(path, facts);
      return facts === undefined;
    });
    await this.stream(unparsed, (file) => visit(file.path, file.facts));
  }

  /** The files that define `name`. */
  async declaring(name: string): Promise<SourceFile[]> {
    const files = await this.parse(this.mentioning(name).filter(mayDeclare(this, name)));
    return files.filter(({ facts }) => facts.definitions.some((one) => one.name === name));
  }

  /** Stores the file list and the facts parsed so far. */
  save(): void {
    if (this.#unsaved) saveManifest(this.cache, this.#manifest);
    this.#store.save(() => new Set(this.#manifest.candidates.map((_, row) => this.#keyOf(row))));
  }

  /** Stores what was learned and lets go of the cache's files. */
  close(): void {
    this.save();
    this.#store.close();
    this.#checked?.close();
    this.#checked = undefined;
  }
}
