import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { Project, repository } from "../support/project.js";

const rustLog = (...results) =>
  results.map((result) => `test a::b ... ${result}\n`).join("") +
  `test result: ok. 3 passed; 0 failed; ${results.length} ignored; 0 measured; 0 filtered out; finished in 0.01s\n`;

/** Checks a Rust log together with what Node's real runner prints for one test that has these options. */
function check(context, rust, options, ...mayBeMissing) {
  const source = `require("node:test").test("c", ${JSON.stringify(options)}, () => {});`;
  const project = new Project(context, { "a.test.cjs": source });
  // With this variable, the inner runner would report to the outer one and print nothing.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const node = (...args) => spawnSync(process.execPath, args, { cwd: project.path(""), env, encoding: "utf8" });
  project.write("log", rust + node("--test", "--test-reporter=spec").stdout);
  const { status, stderr } = node(repository("tools/check-skips.js"), "log", ...mayBeMissing);
  return [status, stderr.trim()];
}

test("a skip passes only if everything that it lacks may be missing", (context) => {
  const run = (...mayBeMissing) => check(context, rustLog("ignored, needs A, B"), { skip: "needs C" }, ...mayBeMissing);
  assert.deepEqual(run("A", "B", "C"), [0, ""]);
  assert.deepEqual(run("A", "C"), [1, "Unexpected skip in Rust: a::b: needs A, B"]);
  assert.deepEqual(run("A", "B"), [1, "Unexpected skip in Node: c: needs C"]);
});

test("a skip without a reason fails", (context) => {
  assert.deepEqual(check(context, rustLog("ignored"), {}), [1, "Unexpected skip in Rust: a::b: no reason given"]);
  assert.deepEqual(check(context, rustLog(), { skip: true }), [1, "Unexpected skip in Node: c: SKIP"]);
  assert.equal(check(context, rustLog(), { todo: true })[0], 1);
});

test("a log that cannot be understood fails", (context) => {
  assert.deepEqual(check(context, "", {}), [1, "The log has no summary of the Rust tests."]);
  assert.deepEqual(check(context, rustLog("left out"), {}), [1, "Rust counted 1 skipped tests, but the log names 0."]);
});
