// Our bytes against sslc's: the program in VAULTBAKE_SSLC, or else its WebAssembly build from npm.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { FUNCTIONS } from "../../../web/runtime/functions.js";
import { Project, repository } from "../support/project.js";
import { compare, fromBytecode } from "./compare.js";
import { generate } from "./generate.js";

const PROGRAMS = Number(process.env.VAULTBAKE_PROGRAMS ?? 60);
const PACKAGE = repository("node_modules/@bgforge/mls-server/out");
const [PROGRAM, ...WRAPPER] = process.env.VAULTBAKE_SSLC
  ? [repository(process.env.VAULTBAKE_SSLC)]
  : [process.execPath, `${PACKAGE}/sslc-wrapper.mjs`];
const LEVELS = ["-O0", "-O1", "-O2"].flatMap((level) => [[level], [level, "-s"]]);

/** Compiles with both. sslc stops a batch at its first failure, so the rest are given to it again. */
function compileBoth(project, names, flags) {
  const read = (file) => (fs.existsSync(project.path(file)) ? fs.readFileSync(project.path(file)) : undefined);
  const inputs = (names, side) => names.flatMap((name) => [`${name}.ssl`, "-o", `${name}.${side}.int`]);
  for (const name of names) fs.rmSync(project.path(`${name}.sslc.int`), { force: true });
  for (let left = names; left.length > 0; left = left.filter((name) => !read(`${name}.sslc.int`)).slice(1)) {
    spawnSync(PROGRAM, [...WRAPPER, "-q", "-l", "-n", ...flags, ...inputs(left, "sslc")], {
      cwd: project.folder,
      env: { ...process.env, BGFORGE_SSLC_ENTRY: `${PACKAGE}/sslc-emscripten-noderawfs/sslc.mjs` },
    });
  }
  const { stdout } = project.run("compile", "--format", "json", ...flags, ...inputs(names, "our"));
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

function assertSame(results, flags) {
  const same = ({ ours, theirs }) => ours && theirs && ours.equals(theirs);
  const wrong = results.filter((result) => !same(result) || result.differs);
  assert.deepEqual(
    wrong.map(({ name }) => name),
    [],
    flags.join(" "),
  );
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
  // The one that sslc loses is among its miscompilations.
  const source = statements.filter((statement) => !statement.startsWith("addregionflag")).join("\n");
  const project = new Project(context, { "all.ssl": `variable result;\nprocedure start begin\n${source}\nend\n` });
  assertSame(compileBoth(project, ["all"], ["-O1"]), []);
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
    const unwarned = compileBoth(project, names, flags).filter(({ differs }) => !differs);
    context.diagnostic(`${flags.join(" ")}: ${unwarned.length} of ${names.length} compared`);
    assert.ok(unwarned.length > names.length / 10);
    assertSame(unwarned, flags);
  }
});

test("where we differ on purpose, sslc's bytecode misbehaves and ours does not", async (context) => {
  const project = new Project(context);
  const names = copyScripts(project, "tests/scripts/miscompiled");
  const manual = fs.readFileSync(repository("docs/sslc.md"), "utf8");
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
