/** Source as people save and name it. */
import assert from "node:assert/strict";
import { lines, repository, start } from "../support/project.ts";

const wide = (text) => new Uint8Array(Uint16Array.from(text, (c) => c.charCodeAt(0)).buffer);

Deno.test("a file in UTF-16 or with CR line ends is named by every query that it could answer", async () => {
  const project = repository({
    "a.py": "def total():\n    pass\n",
    "mac.py": "import a\ra.total()\r",
    "marked.py": wide("\ufeffimport a\r\na.total()\r\n"),
    "other.py": wide("\ufeffprint(1)\r\n"),
    "unmarked.py": wide("import a\r\na.total()\r\n"),
  });
  const expected = [
    { file: "mac.py", reason: "lines end in CR alone; save it with LF" },
    { file: "marked.py", reason: "UTF-16; save it as UTF-8" },
    { file: "unmarked.py", reason: "binary" },
  ];
  assert.deepEqual((await project.json("refs", "total")).skipped, expected);
  assert.deepEqual((await project.json("search", "total")).skipped, expected);
  assert.equal((await project.json("search", "--text", "total")).skipped.length, 4);
  assert.equal(
    (await project.quipu("fetch", "mac.py:1-2")).out,
    "mac.py is skipped: lines end in CR alone; save it with LF\n",
  );
  assert.equal(
    (await project.quipu("explore", "unmarked.py")).out,
    "skipped: unmarked.py (binary)\n",
  );
});

Deno.test("a Latin-1 letter neither splits a name nor breaks its file", async () => {
  const bytes = Uint8Array.from("def größe():\n    pass\n", (c) => c.charCodeAt(0));
  const { changed, broken } = await repository().write({ "a.py": bytes }).json("impact");
  assert.deepEqual([changed.map(({ name }) => name), broken], [["gr\ufffd\ufffde"], []]);
});

Deno.test("paths with brackets, spaces and either form of accents are addresses", async () => {
  const project = repository({
    "app/[id]/page.js": "function page() {}\n",
    "my files/a b.js": "function spaced() {}\n",
    "cafe\u0301/menu.js": "function menu() {}\n",
  });
  const names = async (...args) => (await project.json(...args)).symbols.map(({ name }) => name);
  assert.deepEqual(
    await names("fetch", "app/[id]/page.js:page", "my files/a b.js:1", "caf\u00e9/menu.js:menu"),
    ["page", "spaced", "menu"],
  );
  assert.deepEqual(await names("explore", "caf\u00e9", "app/[id]"), ["menu", "page"]);
  assert.deepEqual(await names("search", "kind:function", "file:caf\u00e9"), ["menu"]);
  const { code, out, err } = await project.quipu("explore", "app/[di]", "my files");
  assert.deepEqual([code, out], [1, lines("my files/a b.js", "1 spaced()")]);
  assert.match(err, /no file, folder or symbol "app\/\[di\]"/);
});

Deno.test("a regular expression is tried on each line, whatever ends it", async () => {
  const project = repository({ "a.txt": "one\r\n\r\n  two\r\nthree" });
  const found = async (pattern) =>
    (await project.json("search", "--regex", pattern)).matches.map(({ line }) => line);
  assert.deepEqual(await found("^\\s*t\\w+$"), [3, 4]);
  assert.deepEqual(await found("two\\r?\\nthree"), [3]);
});

Deno.test("a file whose name is in Latin-1 is reported", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  const project = repository({ "a.js": "function menu() {}\n" });
  const input = `100644 ${project.git("rev-parse", "HEAD:a.js")}\t"caf\\351.js"\n`;
  await start("git", ["update-index", "--index-info"], { ...project, cwd: project.root, input })
    .done;
  project.git("checkout", "-q", ".");
  assert.deepEqual((await project.json("refs", "menu")).skipped, [
    { file: "caf\ufffd.js", reason: "its path is no UTF-8; rename it" },
  ]);
});
