import assert from "node:assert/strict";
import { attendedSession, claude, codex, connected, gemini, session } from "./support/session.ts";

const NARRATIVE = "## Goal\nKeep tokens opaque\n## Decisions\nNo JWT\n## Rejected\nCookies\n" +
  "## In flight\nsrc/server.ts:authorize\n## Next step\nDrop the trim";

for (const [host, next] of [[claude, codex], [codex, claude], [gemini, claude]]) {
  Deno.test(`on a terminal, ${host.name} is asked once for a narrative, which reaches ${next.name}`, async () => {
    const project = await connected();
    const seen = await attendedSession(project, host, "Write the changelog", [
      { write: `${project.root}/CHANGELOG.md`, content: "Tokens are opaque\n" },
      { say: "It is written." },
      { say: NARRATIVE },
    ], () => project.exists(".git/quipu/history.jsonl"));
    assert.equal(seen.length, 3);
    assert.doesNotMatch(seen[1], /## In flight/);
    assert.match(seen[2], /## In flight/);

    const after = await session(project, next, "Go on", [{ say: "Yes." }]);
    assert.match(after.seen[0], /Keep tokens opaque[^]*Drop the trim/);
  });
}
