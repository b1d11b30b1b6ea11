import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { generate } from "../../../tools/generate-manual.js";
import { BINARY, repository } from "../support/project.js";

test("the generated parts of the manual are current", () => {
  for (const [page, text] of generate(BINARY)) {
    const stored = fs.readFileSync(repository(page), "utf8");
    assert.ok(stored === text, `${page} is stale; run \`node tools/generate-manual.js\``);
  }
});
