// Bytecode comes back from its listing and from its source, and its module does what it does.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { compare, fromBytecode } from "../differential/compare.js";
import { generate } from "../differential/generate.js";
import { Project, needs, repository } from "../support/project.js";
import { roundTrip } from "./round-trip.js";

const PROGRAMS = Number(process.env.VAULTBAKE_PROGRAMS ?? 25);
const TREES = process.env.VAULTBAKE_BYTECODE?.split(path.delimiter).map((tree) => repository(tree));
const FERRY = fs.readFileSync(repository("tests/decompile/ferry.ssl"), "utf8");

for (const flags of [["-O0"], ["-O1", "-s"], ["-O2"], ["-O2", "-s"]]) {
  test(`generated programs, and the scripts that cover the language, at ${flags.join(" ")}`, async (context) => {
    const project = new Project(context);
    fs.cpSync(repository("tests/scripts/language"), project.folder, { recursive: true });
    for (let seed = 0; seed < PROGRAMS; seed++) project.write(`seed${seed}.ssl`, generate(seed));
    const sources = fs.readdirSync(project.folder).filter((name) => name.endsWith(".ssl"));
    assert.equal(project.run("compile", "-n", ...flags, ...sources).status, 0);
    const { figures, problems } = await roundTrip(context, project.folder, { everyModule: true });
    context.diagnostic(JSON.stringify(figures));
    assert.deepEqual(problems, []);
    assert.equal(figures.unstructured, 0);
    // About one in a hundred has a negative float, which needs -O2, and a store that a second -O2 drops.
    assert.ok(figures.identical >= 0.97 * sources.length, `${figures.identical} of ${sources.length} are identical`);
  });
}

test("every folder of bytecode in real trees", needs("VAULTBAKE_BYTECODE"), async (context) => {
  for (const tree of TREES) {
    const files = fs.readdirSync(tree, { recursive: true }).filter((name) => /\.int$/i.test(name));
    const [total, all] = [{}, []];
    for (const folder of new Set(files.map((file) => path.join(tree, path.dirname(file))))) {
      const { figures, problems } = await roundTrip(context, folder);
      for (const [name, count] of Object.entries(figures)) total[name] = (total[name] ?? 0) + count;
      all.push(...problems);
    }
    context.diagnostic(`${tree}: ${JSON.stringify(total)}`);
    assert.deepEqual(all.slice(0, 20), [], tree);
    assert.ok(total.identical >= 0.99 * total.scripts, tree);
  }
});

function ferry(context) {
  const project = new Project(context, { "config.toml": 'layers = ["data"]', "ferry.ssl": FERRY });
  project.run("compile", "-O0", "ferry.ssl", "-o", "data/scripts/ferry.int");
  return [project, () => fromBytecode(fs.readFileSync(project.path("data/scripts/ferry.int")))];
}

async function messagesOf(project) {
  const messages = [];
  const engine = {
    display_msg: (text) => messages.push(text),
    set_global_var() {},
    self_obj: () => 1,
    obj_pid: () => 40,
  };
  const script = (await project.import("scripts/ferry.int")).default(engine);
  script.start();
  return [script, messages];
}

test("a module has the new names, and a string still calls by the old one", async (context) => {
  const [project, bytecode] = ferry(context);
  const rename = (from, to) => assert.equal(project.run("names", "-s", "ferry", "rename", from, to).status, 0);
  Object.entries({ a: "Price", fare: "toll", "toll.arg_0": "class", gvar_1: "new", "gvar_1=4": "PAID" }).forEach(
    ([from, to]) => rename(from, to),
  );
  project.build();
  assert.deepEqual(compare((await project.import("scripts/ferry.int")).default, bytecode()).differences, []);

  rename("Node002", "board");
  project.build();
  const [script, messages] = await messagesOf(project);
  assert.deepEqual(messages, ["aboard 1", "fare 6"]);
  assert.deepEqual([script.price, script.toll(3), typeof script.board], [3, 9, "function"]);
});

test("a script that cannot be structured is a module all the same", async (context) => {
  const [project] = ferry(context);
  const listing = project.run("decompile", "--asm", "ferry").stdout;
  const odd = listing.replace("    obj_pid ", "obj_pid\npush 1\nswap\nswap\npop ");
  project.write("odd.asm", odd.replaceAll('"fare "', '"fare\\x80"'));
  fs.rmSync(project.path("data/scripts/ferry.int"));
  assert.equal(project.run("encode", "odd.asm", "-o", "data/scripts/ferry.int").status, 0);
  assert.match(project.run("build").stderr, /warning\[unstructured\].*`Node002`/);
  const [script, messages] = await messagesOf(project);
  assert.deepEqual(messages, ["aboard 1", "fare€6"]);
  assert.equal(script.a, 3);
});
