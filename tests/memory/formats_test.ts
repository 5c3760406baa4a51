/**
 * What earlier runs stored still opens. The index, status, settings and quota of
 * `fixtures/memory/floppy` are opened in lint_test.ts, approvals in trust_test.ts, and a narrative
 * in stores_test.ts.
 */
import assert from "node:assert/strict";
import { fixture, repository } from "../support/project.ts";
import { expect, findings, M, noteText, ok, tree } from "./support.ts";

const stored = fixture("memory/formats");

Deno.test("a stored note's anchors still match their code, and a stored heat log is read", async () => {
  const project = repository({
    ...fixture("memory/formats/anchored"),
    [`${M}/MEMORY.md`]: "- [a](tides-are-cached.md)\n- [b](cold.md)\n",
    [`${M}/tides-are-cached.md`]: stored["note.md"],
    [`${M}/cold.md`]: noteText("cold", "x", { extra: "  as_of: 2026-01-01\n" }),
    ".floppy/config": "note_stale_days=99999\n",
    ".floppy/heat.log": stored["heat.txt"],
  });
  assert.deepEqual(findings(await project.json("memory", "lint"), "warning"), [
    "no quota.lock; quipu memory init measures one",
    "1 note never opened here since 2026-02-01: cold",
  ]);
  const [{ about, stale, date, evidence }] = (await project.json("why", "tides")).results;
  assert.deepEqual([about, stale, date, evidence], [
    ["tides.ts:Tides.at", "tides.py:height", "ports.conf"],
    false,
    "2026-01-31",
    "measured",
  ]);
});

Deno.test("a stored lock holds until its token is given, and a kept wrap can then be run", async () => {
  const project = repository(fixture("memory/formats/anchored")).write({
    ".git/wrap.lock/owner": stored["lock-owner.txt"],
    ".quipu/kept/wrap-1a2b3c.md": stored["wrap.md"],
  });
  const wrap = ["wrap", "--file", ".quipu/kept/wrap-1a2b3c.md"];
  assert.match(
    await expect(1, project, ...wrap),
    /held by consolidate, since 2026-02-01T09:30:00Z/,
  );
  assert.match(await ok(project, ...wrap, "--token", "0a1b2c3d"), /handoff saved/);
  assert.deepEqual(tree(project).filter((path) => path.endsWith(".md")), [
    `${M}/MEMORY.md`,
    `${M}/ferries/INDEX.md`,
    `${M}/ferries/tides-are-cached.md`,
    "docs/statuses/NOW.md",
  ]);
});

Deno.test("a note that waits in the stored format is written by the next command, beside a namesake", async () => {
  const project = repository({
    [`${M}/MEMORY.md`]: "- [t](tides-are-cached.md)\n",
    [`${M}/tides-are-cached.md`]: noteText("tides-are-cached"),
  });
  const { ino, birthtime } = Deno.statSync(project.root);
  const record = new TextDecoder().decode(stored["pending-1.json"]);
  project.write({
    ".quipu/pending/memory-1-a.json": record.replace("FOLDER", ino ?? birthtime.getTime()),
    ".quipu/pending/memory-2-b.json": record.replace("Tides", "Downloads"),
  });
  assert.match(
    await ok(project, "memory", "lint"),
    /clean: 2 notes[^]*wrote .agent-memory\/tides-are-cached-\w{4}.md, which was waiting/,
  );
  assert.ok(!project.exists(".quipu/pending/memory-1-a.json"));
  assert.match(
    await ok(project, "memory", "status"),
    /memory-2-b.json: it is damaged or came from/,
  );
});
