// Compares our bytes with sslc's. That is the program in VAULTBAKE_SSLC, or else its WebAssembly build from npm.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { FUNCTIONS } from "../../../web/runtime/functions.js";
import { Project, repository } from "../support/project.js";
import { compare, fromBytecode } from "./compare.js";
import { generate } from "./generate.js";
import { mutate } from "./mutate.js";

const PROGRAMS = Number(process.env.VAULTBAKE_PROGRAMS ?? 60);
const MUTANTS_OF_EACH = 10;
const LEVELS = ["-O0", "-O1", "-O2"].flatMap((level) => [[level], [level, "-s"]]);
/** The share of generated programs that must come out without a `differs-from-sslc` warning. */
const LEAST_COMPARED = { "-O0": 1, "-O1": 0.85, "-O2": 0.65 };

function runSslc(folder, commands) {
  if (process.env.VAULTBAKE_SSLC) {
    for (const args of commands)
      assert.ifError(spawnSync(repository(process.env.VAULTBAKE_SSLC), args, { cwd: folder }).error);
    return;
  }
  const { status, stderr } = spawnSync(process.execPath, [repository("tests/web/differential/sslc-wasm.js")], {
    cwd: folder,
    input: JSON.stringify(commands),
    stdio: ["pipe", "ignore", "pipe"],
  });
  assert.equal(status, 0, String(stderr));
}

/** A compiler that refuses a script has no bytes for it. */
function compileBoth(project, names, flags) {
  const read = (file) => (fs.existsSync(project.path(file)) ? fs.readFileSync(project.path(file)) : undefined);
  const input = (name, side) => [`${name}.ssl`, "-o", `${name}.${side}.int`];
  for (const name of names) {
    for (const side of ["sslc", "our"]) fs.rmSync(project.path(`${name}.${side}.int`), { force: true });
  }
  runSslc(
    project.folder,
    names.map((name) => ["-q", "-l", "-n", ...flags, ...input(name, "sslc")]),
  );
  const { stdout } = project.run(
    "compile",
    "--format",
    "json",
    ...flags,
    ...names.flatMap((name) => input(name, "our")),
  );
  const warned = stdout
    .trim()
    .split("\n")
    .map(JSON.parse)
    .filter(({ code }) => code === "differs-from-sslc");
  return names.map((name) => ({
    name,
    ours: read(`${name}.our.int`),
    theirs: read(`${name}.sslc.int`),
    differs: warned.some(({ file }) => file === `${name}.ssl`),
  }));
}

function copyScripts(project, folder) {
  fs.cpSync(repository(folder), project.folder, { recursive: true });
  return fs.readdirSync(repository(folder)).flatMap((file) => (file.endsWith(".ssl") ? [file.slice(0, -4)] : []));
}

const isSame = ({ ours, theirs }) => ours && theirs && ours.equals(theirs);
const isDisputed = (result) => (result.ours || result.theirs) && !isSame(result);
const namesOf = (results) => results.map(({ name }) => name);

function assertSame(results, flags) {
  const wrong = namesOf(results.filter((result) => !isSame(result) || result.differs));
  assert.deepEqual(wrong, [], `${flags.join(" ")}: ${wrong}`);
}

test("every construct compiles to sslc's bytes", (context) => {
  const project = new Project(context);
  const names = copyScripts(project, "tests/scripts/language");
  for (const flags of LEVELS) assertSame(compileBoth(project, names, ["-p", ...flags]), flags);
});

test("every engine function compiles to sslc's bytes", (context) => {
  const statements = FUNCTIONS.filter(({ parameters }) => parameters !== "*").map(({ name, parameters, returns }) => {
    const args = [...parameters].map((kind, index) => (kind === "p" ? "start" : `${index + 1}`));
    return `${returns ? "result := " : ""}${name}${args.length > 0 ? `(${args.join(", ")})` : ""};`;
  });
  // sslc drops every call of `addregionflag`, which is tested among its miscompilations.
  const source = statements.filter((statement) => !statement.startsWith("addregionflag")).join("\n");
  const project = new Project(context, { "all.ssl": `variable result;\nprocedure start begin\n${source}\nend\n` });
  assertSame(compileBoth(project, ["all"], ["-O1"]), []);
});

test("a stray token before a semicolon is a statement only where sslc takes it for one", (context) => {
  const tokens = "++ -- := += + * ( ) [ } , . : @ & ? ! == end begin procedure else case".split(" ");
  const scripts = tokens.map((token, index) => [`stray${index}.ssl`, `procedure start begin ${token}; exit; end\n`]);
  const names = tokens.map((_, index) => `stray${index}`);
  const results = compileBoth(new Project(context, Object.fromEntries(scripts)), names, ["-O0"]);
  assert.deepEqual(
    tokens.filter((_, index) => isDisputed(results[index])),
    [],
  );
});

test("the warning of a difference comes only where the bytes differ", (context) => {
  const counter = "inline procedure count begin variable calls := 1; calls++; end";
  const scripts = {
    stripped: `${counter} procedure unused begin call count; end procedure start begin end`,
    nested: `${counter} inline procedure outer begin call count; end procedure start begin call outer; end`,
    // Having dropped the first store, sslc keeps the second; we drop both.
    both_stores: "procedure start begin variable a, b; b := a; b := b[1]; end",
  };
  const project = new Project(context);
  for (const [name, source] of Object.entries(scripts)) project.write(`${name}.ssl`, `${source}\n`);
  const results = compileBoth(project, Object.keys(scripts), ["-O2"]);
  assert.deepEqual(namesOf(results.filter(isDisputed)), ["nested", "both_stores"]);
  assert.deepEqual(namesOf(results.filter(({ differs }) => differs)), ["nested", "both_stores"]);
});

test("-b compiles to sslc's bytes", (context) => {
  const source = "variable for; variable strlen; procedure start begin variable case; case := for + strlen; end\n";
  assertSame(compileBoth(new Project(context, { "old.ssl": source }), ["old"], ["-b"]), []);
});

test("generated programs compile to sslc's bytes, unless we warn that they do not", (context) => {
  const project = new Project(context);
  const names = Array.from({ length: PROGRAMS }, (_, seed) => `seed${seed}`);
  names.forEach((name, seed) => project.write(`${name}.ssl`, generate(seed)));
  for (const flags of LEVELS) {
    const results = compileBoth(project, names, flags);
    const unwarned = results.filter(({ differs }) => !differs);
    context.diagnostic(`${flags.join(" ")}: ${unwarned.length} of ${names.length} are the same`);
    assertSame(unwarned, flags);
    const needless = namesOf(results.filter((result) => result.differs && (!result.ours || isSame(result))));
    assert.deepEqual(needless, [], `${flags.join(" ")}: these are warned of, but do not differ: ${needless}`);
    assert.ok(unwarned.length >= names.length * LEAST_COMPARED[flags[0]]);
  }
});

test("with one token changed, we refuse what sslc refuses, and give its bytes for the rest", (context) => {
  const project = new Project(context);
  const changes = {};
  for (let seed = 0; seed < PROGRAMS * MUTANTS_OF_EACH; seed++) {
    const { source, change } = mutate(generate(seed % PROGRAMS), seed);
    project.write(`mutant${seed}.ssl`, source);
    changes[`mutant${seed}`] = change;
  }
  // Without the optimiser, every difference is the parser's.
  const results = compileBoth(project, Object.keys(changes), ["-O0"]);
  const refused = results.filter(({ theirs }) => !theirs).length;
  context.diagnostic(`sslc refuses ${refused} of ${results.length}`);
  const disputed = results.filter(isDisputed);
  const verdict = (bytes) => (bytes ? "accepted" : "refused");
  assert.deepEqual(
    disputed.map(({ name, ours, theirs }) => `${name}: ${changes[name]}: we ${verdict(ours)}, sslc ${verdict(theirs)}`),
    [],
  );
  assert.ok(refused > results.length * 0.8 && refused < results.length * 0.97);
});

test("where we differ on purpose, sslc's bytecode misbehaves and ours does not", async (context) => {
  const project = new Project(context);
  const names = copyScripts(project, "tests/scripts/miscompiled");
  const manual = fs.readFileSync(repository("docs/scripts/sslc.md"), "utf8");
  project.build();
  for (const { name, ours, theirs, differs } of compileBoth(project, names, ["-O2"])) {
    await context.test(name, async () => {
      const { default: module } = await project.import(`scripts/${name}.int`);
      const behaves = (bytes) => {
        const { differences, endless } = compare(module, fromBytecode(bytes), { optimized: true });
        return differences.length + endless === 0;
      };
      assert.ok(behaves(ours));
      assert.ok(!theirs || !behaves(theirs), "sslc gets this right");
      assert.ok(differs, "there is no warning");
      assert.ok(manual.includes(`\`${name}\``), "the manual has no row for it");
    });
  }
});
