/** The shape of a release, with a small script in the place of each platform's executable. */
import assert from "node:assert/strict";
import manifest from "../../deno.json" with { type: "json" };
import { QUIPU, ROOT } from "../support/project.ts";
import { lacks, machine, run, windows } from "./support.ts";

const TARGETS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"];

Deno.test("a release holds every package for five platforms, and its installers check it", {
  ignore: windows || lacks("sh", "tar", "gzip", "xz", "zip", "unzip"),
}, async (test) => {
  const project = machine().write({ program: '#!/bin/sh\necho "ran $*"\n' });
  const out = `${project.root}/out`;
  let served = out;
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      new Response(
        Deno.readFileSync(`${served}/${url.split(`/download/v${manifest.version}/`)[1]}`),
      ),
  );
  const url = `http://127.0.0.1:${server.addr.port}/releases`;
  const built = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-qA", "scripts/release.ts", "--out", out, "--url", url, "--npm-name", "@a/quipu"]
      .concat(TARGETS.map((target) => `${target}=${project.root}/program`)),
    cwd: ROOT,
  }).output();
  assert.ok(built.success, new TextDecoder().decode(built.stderr));
  const member = async (file, path) =>
    (await run(
      project,
      ...file.endsWith(".zip")
        ? ["unzip", ["-p", `out/${file}`, path]]
        : ["tar", ["-xzOf", `out/${file}`, path]],
    )).out;

  await test.step("packages", async () => {
    const names = project.read("out/checksums.txt").trim().split("\n").map((line) =>
      line.slice(66)
    );
    assert.equal(names.length, 5 * 5 + 4 + 5);
    assert.deepEqual(names.filter((name) => name.includes("win32")), [
      "npm-quipu-win32-x64.tgz",
      "quipu-claude-win32-x64.zip",
      "quipu-codex-win32-x64.zip",
      "quipu-win32-x64.zip",
      "win32.x64.quipu.zip",
    ]);
    const launcher = JSON.parse(await member("npm-quipu.tgz", "package/package.json"));
    assert.equal(launcher.optionalDependencies["@a/quipu-darwin-arm64"], manifest.version);
    const { hooks } = JSON.parse(
      await member("quipu-codex-win32-x64.zip", "quipu/hooks/hooks.json"),
    );
    assert.equal(
      hooks.Stop[0].hooks[0].command,
      '& "$env:PLUGIN_ROOT/bin/quipu.exe" hook codex Stop --plugin',
    );
    const notices = await member("quipu-linux-arm64.tar.gz", "THIRD_PARTY_NOTICES.txt");
    for (const name of ["Deno", "web-tree-sitter", "@stricli/core", "jsonc-parser"]) {
      assert.match(notices, new RegExp(`^${name} \\d`, "m"));
    }
    assert.doesNotMatch(notices, /^(esbuild|fast-check) \d/m);
    assert.match(await member("quipu-darwin-x64.tar.gz", "completions/_quipu"), /^#compdef quipu/);
  });

  const installers = [
    ["sh", ["out/install.sh"], lacks("curl")],
    ["pwsh", ["-NoProfile", "-File", "out/install.ps1"], lacks("pwsh")],
  ];
  const quiet = { env: { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" } };
  for (const [name, args, ignore] of installers) {
    await test.step({
      name,
      ignore,
      async fn() {
        served = out;
        assert.equal((await run(project, name, args, quiet)).out, "ran upgrade --force\n");
        served = `${project.root}/damaged`;
        project.write({ "damaged/checksums.txt": project.read("out/checksums.txt") });
        for (const target of TARGETS) {
          project.write({
            [`damaged/quipu-${target}.${target === "win32-x64" ? "zip" : "tar.xz"}`]: "x",
          });
        }
        const refused = await run(project, name, args, quiet);
        assert.deepEqual([refused.code, refused.out], [1, ""]);
        assert.match(refused.err, /does not match its checksum/);
      },
    });
  }
  await server.shutdown();
});

Deno.test(
  "completions come from the command definitions",
  { ignore: windows || lacks("bash") },
  async () => {
    const script = `quipu() { "$QUIPU" "$@"; }; eval "$(quipu completions bash)"
    try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _quipu; echo "\${COMPREPLY[*]}"; }
    try quipu unin; try quipu init --dr; try quipu ""`;
    const { out } = await run(machine(), "bash", ["-c", script], { env: { QUIPU } });
    assert.match(out, /^uninstall\n--dry-run\n.*fetch.*doctor.*\n$/);
  },
);
