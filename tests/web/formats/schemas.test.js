import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { generate } from "../../../tools/generate-types.js";
import { BINARY, CORPUS, NEEDS_CORPUS, Project, repository } from "../support/project.js";

const ajv = new Ajv({ allowUnionTypes: true });
const validators = new Map(
  fs.readdirSync(repository("schemas/json")).map((name) => {
    const schema = JSON.parse(fs.readFileSync(repository("schemas/json", name), "utf8"));
    return [path.basename(name, ".json"), ajv.compile(schema)];
  }),
);

function assertValid(schema, value, what) {
  const validate = validators.get(schema);
  assert.ok(validate, `${what}: there is no schema named ${schema}`);
  assert.ok(validate(value), `${what}: ${ajv.errorsText(validate.errors)}`);
}

/** Builds, validates every event and every JSON output, and returns the kinds that it saw. */
function validateBuild(project, ...args) {
  const { stdout } = project.run("build", "--format", "json", ...args);
  for (const line of stdout.trimEnd().split("\n")) assertValid("event", JSON.parse(line), line);
  assertValid("manifest", JSON.parse(project.read("out/manifest.json")), "the manifest");
  const kindOfFile = new Map();
  for (const { kind, file, assets } of Object.values(project.assets())) {
    // These hold other programs' formats, or users' own files.
    if (["file", "darkfo"].includes(kind)) continue;
    for (const name of kind === "sprite" ? [file, ...assets] : [file]) {
      if (name.endsWith(".json")) kindOfFile.set(name, kind);
    }
  }
  for (const [file, kind] of kindOfFile) assertValid(kind, JSON.parse(project.read(`out/${file}`)), file);
  return new Set(kindOfFile.values());
}

test("the generated schemas and types are current", async () => {
  const files = await generate([BINARY]);
  for (const [name, text] of files) {
    const stored = fs.readFileSync(repository(name), "utf8");
    assert.ok(stored === text, `${name} is stale; run \`node tools/generate-types.js\``);
  }
  for (const name of validators.keys()) assert.ok(files.has(`schemas/json/${name}.json`), `${name} has no Rust type`);
});

test("the sample's outputs fit the schemas", (context) => {
  const kinds = validateBuild(Project.sample(context));
  for (const kind of ["sprite", "map", "proto", "text", "list", "palette"]) assert.ok(kinds.has(kind), kind);
});

test("the corpus's outputs fit the schemas", NEEDS_CORPUS, (context) => {
  const project = new Project(context, { "config.toml": "[atlas]\nmax_size = 1400\n" });
  const layers = ["fo1in2/mods/fo1_base", "upu/data", "upu/translations"].map((layer) => path.join(CORPUS, layer));
  const kinds = validateBuild(project, ...layers);
  for (const kind of ["sprite", "map", "proto", "text", "list", "palette"]) assert.ok(kinds.has(kind), kind);
});

test("a schema refuses a wrong output", () => {
  const entry = { kind: "text", file: "a.json", assets: [], imports: [] };
  assertValid("manifest", { version: 1, assets: { a: entry } }, "a right manifest");
  for (const wrong of [{ file: undefined }, { imports: [1] }, { stale: null }]) {
    assert.equal(validators.get("manifest")({ version: 1, assets: { a: { ...entry, ...wrong } } }), false);
  }
});

test("the config's schema takes what the config takes, and no more", () => {
  const scripts = { define: { A: 1, B: "x", C: true }, optimize: 2, select: "listed" };
  assertValid("config", { layers: ["a"], scripts, game: { folder: "g" }, names: { folder: "n" } }, "a config");
  for (const wrong of [{ layres: [] }, { layers: "a" }, { scripts: { optimize: 7 } }, { names: { folde: "n" } }]) {
    assert.ok(!validators.get("config")(wrong), JSON.stringify(wrong));
  }
});
