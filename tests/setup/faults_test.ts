import assert from "node:assert/strict";
import * as fc from "fast-check";
import { QUIPU } from "../support/project.ts";
import { lacks, machine, run, snapshot, windows } from "./support.ts";

const FILES = {
  ".claude/settings.json": JSON.stringify({ notes: "x".repeat(200_000) }),
  ".codex/hooks.json": '{"hooks": {"Stop": []}}',
  ".gemini/settings.json": "// mine\n{}\n",
};
const INIT = ["init", "--host", "claude,codex,gemini", "--allow-queries"];
const configs = ({ user }) => Object.keys(FILES).map((path) => user.read(path));
const KILLS = Number(Deno.env.get("QUIPU_KILLS") ?? 12);

Deno.test("killed at any moment, init and uninstall leave each config whole", async () => {
  const project = machine(FILES);
  const [start, plain] = [snapshot(project.home), configs(project)];
  await project.quipu(...INIT);
  const connected = configs(project);
  const commands = [["uninstall", "--host", "claude,codex,gemini"], INIT];
  const began = performance.now();
  await project.quipu(...commands[0]);
  const duration = performance.now() - began;

  const moments = await fc.sample(fc.noBias(fc.integer({ min: 30, max: 130 })), {
    seed: 8,
    numRuns: KILLS,
  });
  for (const [round, percent] of [...moments].entries()) {
    const { child, done } = project.start(...commands[(round + 1) % 2]);
    const timer = setTimeout(() => {
      try {
        child.kill("SIGKILL");
      } catch { /* It has just ended. */ }
    }, duration * percent / 100);
    await done;
    clearTimeout(timer);
    configs(project).forEach((text, at) =>
      assert.equal(text, text.includes("quipu") ? connected[at] : plain[at])
    );
  }
  const together = await Promise.all([1, 2, 3].map(() => project.quipu(...INIT)));
  assert.deepEqual(together.map(({ err }) => err), ["", "", ""]);
  assert.deepEqual(configs(project), connected);
  await project.quipu("uninstall");
  assert.deepEqual(snapshot(project.home), start);
});

Deno.test("a write that runs out of room changes nothing, and says so", {
  ignore: windows || lacks("sh"),
}, async () => {
  const project = machine(FILES);
  await project.quipu("upgrade");
  const limited = ["-c", 'trap "" XFSZ; ulimit -f 100; exec "$@"', "sh", QUIPU, ...INIT];
  const { code, err } = await run(project, "sh", limited);
  assert.equal(code, 2);
  assert.match(
    err,
    /File too large.*\nhint: check that path's permissions and the free disk space/,
  );
  assert.equal(project.user.read(".claude/settings.json"), FILES[".claude/settings.json"]);
  assert.deepEqual(Object.keys(snapshot(`${project.home}/.claude`)), ["settings.json"]);
  assert.match(project.user.read(".codex/hooks.json"), /hook codex Stop/);
});

Deno.test("a folder that cannot be written is reported, and its config stays", {
  ignore: windows || Deno.uid() === 0,
}, async () => {
  const project = machine(FILES);
  Deno.chmodSync(`${project.home}/.codex`, 0o555);
  const { code, err } = await project.quipu(...INIT);
  Deno.chmodSync(`${project.home}/.codex`, 0o755);
  assert.equal(code, 2);
  assert.match(err, /Permission denied.*\.codex/);
  assert.equal(project.user.read(".codex/hooks.json"), FILES[".codex/hooks.json"]);
});
