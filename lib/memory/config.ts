import { isAbsolute, normalize, resolve } from "pathe";
import { QuipuError } from "../workspace/errors.ts";
import { pathWithin, readTextWithin } from "../workspace/read.ts";
import { userHome } from "../workspace/workspace.ts";

/** The settings file, which floppy reads too. */
export const CONFIG_FILE = ".floppy/config";

/** Who may read a note. */
export type Audience = "public" | "private";

/** Where one audience's notes are hosted. Each part is "" if it is not set. */
export interface StoreConfig {
  url: string;
  key: string;
  clone: string;
}

/** The memory's settings. A path is from the root, or absolute if it lies outside. */
export interface MemoryConfig {
  folder: string;
  privateName: string;
  language: string;
  projectKey: string;
  stores: Record<Audience, StoreConfig>;
  /** The folder that holds the stores' clones and views. */
  storesHome: string;
  machineKey: string;
  /** This machine's name as a folder. */
  machine: string;
  workplace: string;
  /** The caps are NaN where the file holds no number, which lint reports. */
  indexCharsMax: number;
  staleDays: number;
  statusCharsMax: number;
  status: string;
  personalStatus: string;
  regressMarks: string[];
  watchedFolders: string[];
  watchedFiles: string[];
  /** `commit_push` as written; "" if it is not set. */
  push: string;
}

/** The `key=value` lines of a text. The first line for a key wins. */
export function parseAssignments(text: string): Map<string, string> {
  const values = new Map<string, string>();
  for (const line of text.split("\n")) {
    const split = line.indexOf("=");
    const key = line.slice(0, split).trim();
    if (split > 0 && !values.has(key)) values.set(key, line.slice(split + 1).trim());
  }
  return values;
}

/** A whole number as written, else NaN. */
export function wholeNumber(text: string | undefined): number {
  return /^\d+$/.test(text ?? "") ? Number(text) : NaN;
}

/** The items of a comma-separated list. */
export function commaList(text = ""): string[] {
  return text.split(",").map((item) => item.trim()).filter(Boolean);
}

/** Whether decoded text came from a file that is not UTF-8 at all, such as one in UTF-16. */
export function isMisencoded(text: string): boolean {
  return text.includes("\0");
}

function fault(problem: string): QuipuError {
  return new QuipuError(`${CONFIG_FILE}: ${problem}`, `correct it in ${CONFIG_FILE}`);
}

/** The settings of the project at `root`, with a default for every key that is left out. */
export function readConfig(root: string): MemoryConfig {
  const text = readTextWithin(root, CONFIG_FILE) ?? "";
  if (isMisencoded(text)) throw fault("it is not saved as UTF-8");
  const values = parseAssignments(text);
  const get = (key: string, fallback = ""): string => values.get(key) || fallback;
  const place = (written: string): string => {
    const full = resolve(root, written.replace(/^(~|\$HOME)(?=\/|$)/, () => userHome() ?? "/"));
    return pathWithin(root, full) ?? full;
  };
  const store = (url: string, key: string, clone: string): StoreConfig => ({
    url: get(url),
    key: get(key, get("project_key")),
    clone: get(clone) && resolve(root, place(get(clone))),
  });
  const folder = place(get("memory_dir", ".agent-memory"));
  if (!folder) throw fault("memory_dir must be a folder of its own, not the whole repository");
  const privateName = get("memory_private_dir", "private");
  if (!/^(?!(\.+|common|shared)$)[\w.-]+$/.test(privateName)) {
    throw fault("memory_private_dir must be one name of its own, from A-Z a-z 0-9 . _ -");
  }
  const machineKey = get("machine_key");
  const machine = (machineKey || Deno.hostname()).split(".")[0]!.replace(/[/\\]/g, "-") ||
    "unknown";
  return {
    folder,
    privateName,
    language: get("memory_language", "en"),
    projectKey: get("project_key"),
    stores: {
      public: store("public_repo", "memory_project_key", "memory_repo_dir"),
      private: store("private_repo", "workplace_project_key", "workplace_memory_dir"),
    },
    storesHome: resolve(root, place(get("agents_memory_dir", "~/agents_memory"))),
    machineKey,
    machine,
    workplace: get("workplace_key"),
    indexCharsMax: wholeNumber(get("index_chars_max", "24500")),
    staleDays: wholeNumber(get("note_stale_days", "180")),
    statusCharsMax: wholeNumber(get("statuses_now_chars_max", "12000")),
    status: place(get("statuses_now", "docs/statuses/NOW.md")),
    personalStatus: place(
      get("statuses_personal", `${folder}/${privateName}/machines/${machine}/NOW.md`),
    ),
    regressMarks: commaList(get("statuses_regress_marks")),
    watchedFolders: commaList(values.get("watched_dirs") ?? "docs").map(place),
    watchedFiles: commaList(values.get("watched_files") ?? "AGENTS.md").map(normalize),
    push: get("commit_push"),
  };
}

/** Whether the project's own notes live in the public store and not in its working tree. */
export function usesPublicStore({ stores, folder }: MemoryConfig): boolean {
  return Boolean(stores.public.url && stores.public.key) && !isAbsolute(folder);
}

/** The per-machine link to this project's folder in a store. */
export function viewOf(config: MemoryConfig, audience: Audience): string {
  const leaf = audience === "public" ? "shared" : config.privateName;
  return `${config.storesHome}/${config.stores[audience].key}/${leaf}`;
}
