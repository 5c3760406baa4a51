import assert from "node:assert/strict";
import { commandsPage } from "../../scripts/commands_page.ts";
import { page } from "./pages.ts";

Deno.test("the command reference is current: if not, run `deno task docs`", async () => {
  assert.equal(page("docs/commands.md").text, await commandsPage());
});
