/** The largest file that is indexed or searched. */
const MAX_FILE_BYTES = 8 * 1024 * 1024;

/** Why a file is left out. Its position is what the cache stores; 0 is a file that is not. */
export const SKIP_REASONS = [
  "",
  "binary",
  "UTF-16; save it as UTF-8",
  "minified",
  "larger than 8 MB",
  "not readable",
  "lines end in CR alone; save it with LF",
  "its path is no UTF-8; rename it",
] as const;

/** One of {@link SKIP_REASONS}. */
export type SkipReason = typeof SKIP_REASONS[number];

/** Whether a listed path, at which nothing is found, lost a byte on being read as UTF-8. */
export function isMisspelled(path: string, info: Deno.FileInfo | null): boolean {
  return !info && path.includes("\ufffd");
}

/** Whether a file's name says that it is minified, as `app.min.js` does. */
export function isNamedMinified(path: string): boolean {
  return /\.min\.\w+$/.test(path);
}

function isMinified(path: string, bytes: Uint8Array): boolean {
  if (isNamedMinified(path)) return true;
  if (bytes.length < 20_000) return false;
  // Minified means under one line in a thousand bytes, so most files pass after a few lines.
  let at = 0;
  for (let lines = bytes.length / 1000; lines > 0; lines--) {
    at = bytes.indexOf(10, at) + 1;
    if (!at) return true;
  }
  return false;
}

/** Why these bytes are not read as source, or "" if they are. */
export function skipReason(path: string, bytes: Uint8Array): SkipReason {
  if (bytes.length > MAX_FILE_BYTES) return "larger than 8 MB";
  if (bytes[0]! + bytes[1]! === 0xff + 0xfe) return "UTF-16; save it as UTF-8";
  if (bytes.subarray(0, 8000).includes(0)) return "binary";
  const lineFeed = bytes.indexOf(10);
  if ((lineFeed < 0 || lineFeed === bytes.length - 1) && bytes.subarray(0, -2).includes(13)) {
    return "lines end in CR alone; save it with LF";
  }
  return isMinified(path, bytes) ? "minified" : "";
}

/** A file's bytes if it is small enough and readable, and why it is left out if it is. */
export function readContent(
  root: string,
  path: string,
  size: number,
): { bytes?: Uint8Array; skip: SkipReason } {
  if (size > MAX_FILE_BYTES) return { skip: "larger than 8 MB" };
  try {
    const bytes = Deno.readFileSync(`${root}/${path}`);
    return { bytes, skip: skipReason(path, bytes) };
  } catch {
    return { skip: "not readable" };
  }
}
