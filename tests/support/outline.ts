/** Symbols as text that a test can hold against a file. */

/** The symbols of a folder: each file's path, then a line for each of its symbols. */
export function outline(symbols, folder) {
  let file;
  return symbols.filter((one) => one.file.startsWith(`${folder}/`)).map((one) => {
    const head = file === one.file ? "" : `${file = one.file}\n`;
    const name = one.container ? `${one.container} > ${one.name}` : one.name;
    return `${head}  ${one.start_line}-${one.end_line} ${one.kind} ${name} | ${one.signature}\n`;
  }).join("");
}
