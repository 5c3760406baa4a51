/** Writes archives with the system's `tar`, `xz` and `zip`. */
import { dirname } from "pathe";

/** What an archive holds, by path: a text, or an executable file to take in. */
export type Contents = Record<string, string | { executable: string }>;

/** Parsed JSON as the text of a file. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Writes a `.zip`, a `.tar.xz`, or else a gzipped tar, at the absolute path `archive`. */
export async function pack(archive: string, contents: Contents): Promise<void> {
  const stage = Deno.makeTempDirSync({ prefix: "quipu-release-" });
  try {
    for (const [path, content] of Object.entries(contents)) {
      const file = `${stage}/${path}`;
      Deno.mkdirSync(dirname(file), { recursive: true });
      if (typeof content === "string") Deno.writeTextFileSync(file, content);
      else Deno.copyFileSync(content.executable, file);
      const runs = typeof content !== "string" || content.startsWith("#!");
      if (Deno.build.os !== "windows") Deno.chmodSync(file, runs ? 0o755 : 0o644);
    }
    const [program, ...flags] = archive.endsWith(".zip")
      ? ["zip", "-qX"]
      : ["tar", archive.endsWith(".xz") ? "-cJf" : "-czf"];
    const args = [...flags, archive, ...Object.keys(contents).sort()];
    // The variable keeps macOS from adding files of its own.
    const options = { args, cwd: stage, env: { COPYFILE_DISABLE: "1" } };
    const { success } = await new Deno.Command(program!, options).spawn().status;
    if (!success) throw new Error(`${program} could not write ${archive}`);
  } finally {
    Deno.removeSync(stage, { recursive: true });
  }
}
