#!/usr/bin/env node
// Runs the executable in this platform's package. Hooks do not come this way: `quipu init`
// copies the executable to its own place, so they start without Node.
const { spawnSync } = require("node:child_process");
const process = require("node:process");
const { name } = require("./package.json");

const platform = `${name}-${process.platform}-${process.arch}`;
let executable;
try {
  executable = require.resolve(`${platform}/quipu${process.platform === "win32" ? ".exe" : ""}`);
} catch {
  console.error(`quipu: the package ${platform} is not installed, or there is none`);
  console.error(`hint: install ${name} again, without --omit=optional`);
  process.exit(2);
}
const { status, signal, error } = spawnSync(executable, process.argv.slice(2), {
  stdio: "inherit",
});
if (error) console.error(`quipu: ${error.message}\nhint: install ${name} again`);
if (signal) process.kill(process.pid, signal);
process.exit(status ?? 2);
