import { QuipuError } from "../workspace/errors.ts";

/** What a user asked for, taken apart. `text` is what they typed; `file` is as they spelled it. */
export type Address =
  & { text: string }
  & (
    | { form: "name"; name: string; file?: string }
    | { form: "line"; file: string; line: number; column?: number }
    | { form: "range"; file: string; first: number; last: number }
    | { form: "imports"; file: string }
  );

const MAX_LENGTH = 4096;
/** Lines, also as sed (`10,20`) and links to source (`#L10-L20`) spell them. */
const PLACE = /^(.+?)(?::|(?<=\.\w+)#L)(\d+)(?:([-,:])L?(\d+))?:?$/;
const FORMS = "write name, Container.name, file:name, file:line, file:A-B or file:imports";

/** A name with each language's way of joining names respelled as a dot, and no parameters. */
export function dottedName(name: string): string {
  if (/^\w+(\.\w+)?$/.test(name)) return name;
  return name
    .replace(/\s+/g, " ")
    .replace(/\(\*?(\w+)\)\./, "$1.")
    .replace(/(?<=^[\w$.:#\\]*\w)\([^()]+\)$/, "")
    .replace(/::|(?<=\w)[#:](?=[\w$])|\\(?=\w)|\.prototype\./g, ".")
    .replace(/(?<=\w)\(\)$|^\.(?=\w)/g, "");
}

/** Takes an address apart. Whether the file exists is not looked at. */
export function parseAddress(typed: string): Address {
  const text = typed.trim();
  if (!text) throw new QuipuError("an address is empty", FORMS);
  if (text.length > MAX_LENGTH) {
    throw new QuipuError(`an address is over ${MAX_LENGTH} characters long`, FORMS);
  }

  const [, file, line, separator, second] = PLACE.exec(text) ?? [];
  if (file) {
    const [first, last] = [Number(line), Number(second ?? line)];
    const isRange = separator === "-" || separator === ",";
    if (first < 1 || isRange && last < first) {
      throw new QuipuError(
        `${text} names no lines`,
        "lines count from 1, and a range goes upwards",
      );
    }
    if (isRange) return { text, form: "range", file, first, last };
    return { text, form: "line", file, line: first, ...separator && { column: last } };
  }

  // A drive letter's colon is part of the path, and `::` follows a path only if that has an extension.
  const [, path, name] = /^((?:[A-Za-z]:[\\/])?[^:]+)(?::(?!:)|(?<=\.\w+)::)(.+)$/s.exec(text) ??
    [];
  if (!path || !name) return { text, form: "name", name: text };
  return name === "imports"
    ? { text, form: "imports", file: path }
    : { text, form: "name", file: path, name };
}
