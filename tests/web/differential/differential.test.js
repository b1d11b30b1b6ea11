// Compares each script's JavaScript with its bytecode, at each level, with and without short-circuiting.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Project, needs, repository } from "../support/project.js";
import { compare, fromBytecode } from "./compare.js";
import { generate } from "./generate.js";

const PROGRAMS = Number(process.env.VAULTBAKE_PROGRAMS ?? 150);
const SCRIPTS = process.env.VAULTBAKE_SCRIPTS && repository(process.env.VAULTBAKE_SCRIPTS);

/** Returns the number of scripts that failed to build. */
async function compareAll(context, project, layer, seeds) {
  let failed = 0;
  for (const [optimize, shortCircuit] of [0, 1, 2].flatMap((level) => [false, true].map((flag) => [level, flag]))) {
    const folders = [layer, path.join(layer, "headers")].map((folder) => JSON.stringify(folder));
    const scripts = `include = [${folders[1]}]\noptimize = ${optimize}\nshort_circuit = ${shortCircuit}`;
    project.write("config.toml", `layers = [${folders[0]}]\nexclude = ["template"]\n[scripts]\n${scripts}`);
    const events = project
      .run("build", "--only", "script", "--format", "json")
      .stdout.trim()
      .split("\n")
      .map(JSON.parse);
    const warned = events.filter(({ code }) => code === "stripped-procedure");
    failed += events.at(-1).failed;

    const total = {
      scripts: 0,
      runs: 0,
      calls: 0,
      stopped: 0,
      endless: 0,
      droppedQueries: 0,
      stripped: 0,
      differences: [],
    };
    for (const [key, { assets }] of Object.entries(project.assets())) {
      const bytecode = fs.readFileSync(
        project.path(
          "out",
          assets.find((file) => file.endsWith(".int")),
        ),
      );
      const { default: module } = await project.import(key);
      const result = compare(module, fromBytecode(bytecode), { optimized: optimize === 2, seeds });
      for (const difference of result.differences) {
        const lost = /is `there is no procedure "(\w+)"`/.exec(difference)?.[1].toLowerCase();
        if (warned.some(({ message }) => message.toLowerCase().includes(`\`${lost}\``))) total.stripped += 1;
        else total.differences.push(`${key}: ${difference}`);
      }
      for (const count of ["runs", "calls", "stopped", "endless", "droppedQueries"]) total[count] += result[count];
      total.scripts += 1;
    }
    const { differences, ...counts } = total;
    context.diagnostic(`-O${optimize}${shortCircuit ? " -s" : ""}: ${JSON.stringify(counts)}`);
    assert.deepEqual(differences.slice(0, 20), [], `at -O${optimize}, short-circuiting ${shortCircuit}`);
    assert.ok(total.stopped < total.runs / 2 && total.calls > total.runs, "too little ran to show anything");
  }
  return failed;
}

test("generated programs, and the scripts that cover the language", async (context) => {
  const project = new Project(context);
  fs.cpSync(repository("tests/scripts/language"), project.path("scripts"), { recursive: true });
  for (let seed = 0; seed < PROGRAMS; seed++) project.write(`scripts/seed${seed}.ssl`, generate(seed));
  assert.equal(await compareAll(context, project, project.path("scripts"), [1, 2]), 0);
});

test("a real mod", needs("VAULTBAKE_SCRIPTS"), async (context) => {
  await compareAll(context, new Project(context), SCRIPTS, [1, 2, 3]);
});

test("the comparison notices a changed call, result or variable", (context) => {
  const script = (kept, shown, returned) =>
    `variable kept; procedure start begin kept := ${kept}; display_msg(${shown}); return ${returned}; end`;
  const variants = { a: script(1, 2, 3), b: script("1.0", 2, 3), c: script(1, '"2"', 3), d: script(1, 2, 4) };
  const project = new Project(context);
  for (const [name, source] of Object.entries(variants)) project.write(`${name}.ssl`, source);
  project.run("compile", ".");
  const load = (name) => fromBytecode(fs.readFileSync(project.path(`${name}.int`)));
  const counts = Object.keys(variants).map((name) => compare(load("a"), load(name), { seeds: [1] }).differences.length);
  assert.deepEqual(counts, [0, 1, 1, 1]);
});
