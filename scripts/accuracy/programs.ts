/** Running the programs that a comparison needs. */
import { DIST } from "../build/paths.ts";

/** The quipu under test. */
export const QUIPU: string = Deno.env.get("QUIPU_BIN") ??
  `${DIST}/${Deno.build.os === "windows" ? "quipu.cmd" : "quipu"}`;

/** What a program prints. It must succeed. */
export function output(program: string, args: string[], cwd: string): string {
  const { success, stdout } = new Deno.Command(program, { args, cwd, stderr: "inherit" })
    .outputSync();
  if (!success) throw new Error(`${program} failed in ${cwd}`);
  return new TextDecoder().decode(stdout);
}

/** The lines that a program prints when its last argument is a file that lists `files`. */
export function outputOn(program: string, args: string[], cwd: string, files: string[]): string[] {
  const list = Deno.makeTempFileSync();
  try {
    Deno.writeTextFileSync(list, files.join("\n"));
    return output(program, [...args, list], cwd).split(/\r?\n/).filter(Boolean);
  } finally {
    Deno.removeSync(list);
  }
}
