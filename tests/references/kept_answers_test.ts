import assert from "node:assert/strict";
import { lines, repository } from "../support/project.ts";

const CALLS = "save();\n".repeat(30);
const paths = (target) => JSON.stringify({ compilerOptions: { paths: { "@/store": [target] } } });

function kept(project) {
  return [...Deno.readDirSync(`${project.root}/.quipu/cache`)].map(({ name }) => name)
    .filter((name) => name.includes("-uses-")).map((name) => `.quipu/cache/${name}`);
}

/** The number of certain and of uncertain uses. */
async function counts(project, ...args) {
  const { references } = await project.json("refs", ...args);
  const certain = references.filter((one) => one.certain).length;
  return [certain, references.length - certain];
}

/** Asks until the answer is kept, which it is not while a file is only a moment old. */
async function keep(project, ...args) {
  for (const path of project.exists(".quipu/cache") ? kept(project) : []) {
    project.write({ [path]: null });
  }
  for (let tries = 0; tries < 100; tries++) {
    await project.json("refs", ...args);
    if (kept(project).length) return;
  }
  assert.fail("no answer was kept");
}

function shop() {
  return repository({
    "tsconfig.json": paths("./a/store.ts"),
    "a/store.ts": "export function save() {}\n",
    "b/store.ts": "export function save() {}\n",
    "door.ts": lines(`export * from "@/store";`),
    "app.ts": `import { save } from "./door";\n${CALLS}`,
  });
}

Deno.test("a repeated question follows every change that bears on it", async () => {
  const project = shop();
  const changes = [
    ["nothing", {}, [31, 0]],
    ["a setting", { "tsconfig.json": paths("./b/store.ts") }, [0, 0]],
    ["the setting back", { "tsconfig.json": paths("./a/store.ts") }, [31, 0]],
    ["a file without the name", { "door.ts": lines(`export * from "./c";`) }, [0, 31]],
    ["a new module", { "c.ts": lines(`export * from "./a/store";`) }, [31, 0]],
    ["a new file that is no source", {
      "c/package.json": `{"main": "../b/store.ts"}`,
    }, [0, 0]],
    ["its removal", { "c": null }, [31, 0]],
    ["a new user", { "more.ts": lines(`import { save } from "./a/store";`) }, [32, 0]],
  ];
  let total = 31;
  for (const [what, files, expected] of changes) {
    if (total) await keep(project, "a/store.ts:save");
    project.write(files);
    assert.deepEqual(await counts(project, "a/store.ts:save"), expected, what);
    total = expected[0] + expected[1];
  }
});

Deno.test("a kept answer is used, but not from another folder or once it is damaged", async () => {
  const project = shop();
  await keep(project, "store.ts:save", { cwd: "a" });
  const [path] = kept(project);
  const written = () => Deno.statSync(`${project.root}/${path}`).mtime.getTime();
  Deno.utimeSync(`${project.root}/${path}`, 1, 1);
  assert.deepEqual(await counts(project, "store.ts:save", { cwd: "a" }), [31, 0]);
  assert.equal(written(), 1000);
  assert.deepEqual(await counts(project, "store.ts:save", { cwd: "b" }), [0, 0]);

  const bytes = Deno.readFileSync(`${project.root}/${path}`);
  const at = new TextDecoder("latin1").decode(bytes).indexOf(`"certain":true`);
  bytes.set(new TextEncoder().encode(`"certain":null`), at);
  for (const damaged of [bytes, bytes.subarray(0, 5)]) {
    project.write({ [path]: damaged });
    assert.deepEqual(await counts(project, "store.ts:save", { cwd: "a" }), [31, 0]);
  }
});
