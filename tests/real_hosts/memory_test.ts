import assert from "node:assert/strict";
import { claude, codex, connected, gemini, quipuStep, session } from "./support/session.ts";

const WRAP = `wrap <<'END'
# Note: The prefix is always seven characters
about: parseToken
evidence: measured

Proxies lower-case "Bearer ", so it is cut by length.

# Status
Tokens are parsed in one place.

# Handoff
## Goal
Accept every proxy's header
## Next step
Test an empty header
END`;

for (const [writer, reader] of [[claude, codex], [gemini, claude]]) {
  Deno.test(`${writer.name} wraps in one tool call, and ${reader.name}'s model has the note`, async () => {
    const project = await connected();
    const wrapped = await session(project, writer, "Wrap up", [quipuStep(WRAP), {
      say: "Wrapped.",
    }]);
    assert.equal(wrapped.seen.length, 2);
    assert.equal(project.git("status", "--porcelain"), "", wrapped.news[1]);
    assert.match(project.git("show", "HEAD"), /^\+Proxies lower-case/m);

    const { seen, news } = await session(project, reader, "Start", [
      quipuStep("fetch parseToken"),
      { say: "Ready." },
    ]);
    assert.match(seen[0], /The prefix is always seven characters/);
    assert.match(seen[0], /Tokens are parsed in one place/);
    assert.match(seen[0], /Test an empty header/);
    assert.match(news[1], /^note.*The prefix is always seven characters/m);
  });
}

Deno.test("a wrap in Codex's sandbox writes the files, names the commit, and reaches Gemini", async () => {
  const project = await connected();
  const { news } = await session(project, codex, "Wrap up", [quipuStep(WRAP), { say: "Wrapped." }]);
  assert.match(news[1], /memory commit/);
  const { seen } = await session(project, gemini, "Start", [{ say: "Ready." }]);
  assert.match(seen[0], /The prefix is always seven characters/);
  assert.match(seen[0], /Test an empty header/);
});
