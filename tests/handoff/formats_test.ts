/** Each stored format, as the first version wrote it. The install record is in `upgrade_test.ts`. */
import assert from "node:assert/strict";
import { fixture, repository } from "../support/project.ts";
import { Agent, body, sealed } from "./agent.ts";

const FILES = fixture("handoff/v1");
const text = (path) => new TextDecoder().decode(FILES[path]);

function opened() {
  const project = repository();
  project.write(fixture("handoff/v1/state", ".git/quipu/"));
  return project.write(fixture("handoff/v1/home", `${project.home}/.quipu/`));
}

Deno.test("the key, a session's record, narratives, their history and the settings open", async () => {
  const project = opened().write({ "quipu.json": FILES["quipu.json"] }).commit();
  const handoff = body((await project.quipu("handoff")).out);
  assert.match(handoff, /- failing: `npm test` \(exit 1, .*\): 1 failing\n/);
  assert.match(handoff, /Narrative by Codex, .*:\n {2}## Goal\n {2}Ship it\.\n/);
  assert.match(handoff, /- request: \[redacted by pattern\] the test\n/);
  assert.doesNotMatch(handoff, /UNVERIFIED/);
  assert.match((await project.json("why", "ship")).results[0].text, /Ship it/);
});

Deno.test("a pending narrative opens", async () => {
  const project = opened();
  // It is bound to its repository's path, so it is signed anew.
  const pending = JSON.parse(text("pending.json"));
  pending.record.repository = `${project.root}/.git/quipu`;
  project.write({
    [`.quipu/pending/narrative-${pending.record.id}.json`]: sealed(project, pending),
  });
  await new Agent(project, "claude").stop();
  assert.match(project.read(".git/quipu/history.jsonl"), /Written in a sandbox\./);
});

Deno.test("quota, costs, heartbeats, failures and the probe's payloads open", async () => {
  const project = opened();
  // These count only while they are recent.
  const recent = (path, to = path) =>
    project.write({
      [`${project.home}/.quipu/${to}`]: text(`home/${path}`).replace(/(?<="at":)\d+/g, Date.now()),
    });
  project.write({
    [`${project.home}/.quipu/cost`]: null,
    [`${project.home}/.codex/hooks.json`]: "",
  });
  recent("cost/2027-01-01.jsonl", `cost/${new Date().toJSON().slice(0, 10)}.jsonl`);
  recent("failures/codex-Stop.json");
  const [next, cost, doctor, probe] = await Promise.all(
    [["next"], ["cost"], ["doctor"], ["probe", "--show"]].map((args) => project.json(...args)),
  );
  const codex = ({ host, name }) => (host ?? name) === "codex";
  assert.ok(next.hosts.some(codex));
  assert.deepEqual(Object.values(cost.hosts[0]), ["codex", 1, 1, 1, 200, 1, 1000, 900, 50]);
  assert.equal(doctor.hosts.find(codex).heartbeat.folder, "/home/dev/app");
  assert.equal(doctor.failures[0].message, "out of time");
  assert.deepEqual(probe.payloads[0].payload, { session_id: "session-1" });
});
