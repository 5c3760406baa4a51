import assert from "node:assert/strict";
import { findImpact } from "../../lib/code/impact/mod.ts";
import { OutOfTime, withIndex } from "../../lib/code/index/mod.ts";
import { findWorkspace } from "../../lib/workspace/workspace.ts";
import { repository } from "../support/project.ts";

Deno.test({
  name: "when time runs out at one file, the others are compared and that one is counted",
  sanitizeOps: false,
  sanitizeResources: false,
  async fn() {
    const project = repository().write({ "a.js": "function a() {}\n", "late.js": "let b;\n" });
    const { changed, omitted } = await withIndex(findWorkspace(project.root), (index) => {
      const file = index.file.bind(index);
      index.file = (path) => path === "late.js" ? Promise.reject(new OutOfTime()) : file(path);
      return findImpact(index, { callers: false });
    });
    assert.deepEqual([changed.map(({ name }) => name), omitted.files], [["a"], 1]);
  },
});
