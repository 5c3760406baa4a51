/** Runs the real agent CLIs, with an empty environment and a temporary HOME, against the mock. */
import assert from "node:assert/strict";
import { Project, repository, start, tempFolder } from "../../support/project.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { serveModel, textOf } from "./mock_model.ts";

export { claude, codex, gemini };
export const HOSTS = [claude, codex, gemini];

const BIN = `${Deno.env.get("QUIPU_HOSTS")}/bin`;

assert.ok(
  Deno.env.has("QUIPU_HOSTS") && Deno.networkInterfaces().every(({ name }) => name === "lo"),
  "these tests need a network of their own: run them with `deno task test:hosts`",
);

function folderOf(program) {
  return Deno.env.get("PATH").split(":").find((folder) =>
    new Project({ root: "/", home: "/" }).exists(`${folder}/${program}`)
  );
}

/** A repository and a HOME with the three hosts on PATH. Both paths hold a space. */
export function machine(files) {
  const home = new Project({ root: `${tempFolder()}/a user` });
  for (const host of HOSTS) home.write(host.files ?? {});
  const project = repository(files, { home: home.root, name: "my project" });
  project.env.PATH = [BIN, folderOf("node"), "/usr/bin", "/bin"].join(":");
  return project;
}

/** Runs one of a host's own commands, such as `plugin install`: `{code, out, err}`. */
export async function hostCommand(project, host, args, url = "http://127.0.0.1:1") {
  const env = { ...project.env, ...host.env(url) };
  const { child, done } = start(`${BIN}/${host.name}`, args, { cwd: project.root, env });
  const timer = setTimeout(() => child.kill("SIGKILL"), 180_000);
  const result = await done;
  clearTimeout(timer);
  return result;
}

/** One headless session. `seen[n]` is the text of the model's request number n. */
export async function session(project, host, prompt, script, options = {}) {
  const { url, requests, stop } = serveModel(host, script);
  const result = await hostCommand(project, host, host.args(prompt, { ...options, url }), url);
  await stop();
  assert.ok(requests.length >= script.length, `${host.name} stopped early:\n${result.err}`);
  return { ...result, seen: requests.map(textOf) };
}
