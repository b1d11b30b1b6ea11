// Writes schemas/json/ and web/client/types.d.ts from the Rust types, and web/runtime/functions.js from the
// table of engine functions: `node tools/generate-types.js`.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";
import prettier from "prettier";
import { functionsModule } from "./generate-functions.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const STYLE = { printWidth: 120 };
const BANNER = "// Generated from the Rust types by `node tools/generate-types.js`. Do not edit.";
/** Names that make sense only in the Rust code, or that would hide one of the browser's own. */
const TYPE_NAMES = new Map([
  ["Listed", "ManifestEntry"],
  ["Event", "BuildEvent"],
]);

/** Each of these modules holds one of the crates' tables, under a name. A browser could not import the JSON itself. */
const TABLES = [
  ["web/client/draw/light-tables.js", "LIGHT", "crates/render/src/light.json"],
  ["web/viewer/editor/words.js", "WORDS", "crates/editable/src/names/words.json"],
];

/** @typedef {{ title: string, definitions?: Record<string, object>, $schema?: string }} Schema */

/**
 * Merges all schemas into one, so that a type which several use is declared once.
 * @param {Schema[]} schemas
 */
function merge(schemas) {
  /** @type {Record<string, object>} */
  const definitions = {};
  for (const { definitions: inner = {}, ...root } of schemas) {
    delete root.$schema;
    for (const [name, schema] of Object.entries({ [root.title]: root, ...inner })) {
      const titled = { ...schema, title: TYPE_NAMES.get(name) ?? name };
      if (name in definitions && JSON.stringify(definitions[name]) !== JSON.stringify(titled)) {
        throw new Error(`two types are named ${name}; tell them apart with #[schemars(rename)]`);
      }
      definitions[name] = titled;
    }
  }
  return definitions;
}

/** @param {Record<string, Schema>} schemas */
function declarations(schemas) {
  const properties = Object.entries(schemas).map(([name, { title }]) => [name, { $ref: `#/definitions/${title}` }]);
  const all = {
    description: "Each type by the name of its schema, which for an asset's `file` is the asset's kind.",
    type: /** @type {const} */ ("object"),
    properties: Object.fromEntries(properties),
    required: Object.keys(schemas),
    definitions: merge(Object.values(schemas)),
  };
  return compile(all, "Shapes", { bannerComment: BANNER, additionalProperties: false, style: STYLE });
}

/**
 * The text of every generated file, by its path in the repository.
 * @param {string[]} command runs vaultbake
 */
export async function generate([program, ...args]) {
  const printed = execFileSync(program, [...args, "inspect", "--schemas"], { cwd: ROOT, encoding: "utf8" });
  /** @type {Record<string, Schema>} */
  const schemas = JSON.parse(printed);
  const files = new Map();
  for (const [name, schema] of Object.entries(schemas)) {
    files.set(`schemas/json/${name}.json`, await prettier.format(JSON.stringify(schema), { ...STYLE, parser: "json" }));
  }
  // The compiler's own formatting does not always pass `prettier --check`.
  const types = await prettier.format(await declarations(schemas), { ...STYLE, parser: "typescript" });
  files.set("web/runtime/functions.js", await prettier.format(functionsModule(), { ...STYLE, parser: "babel" }));
  for (const [name, constant, source] of TABLES) {
    const table = fs.readFileSync(path.join(ROOT, source), "utf8");
    const code = `${BANNER.replace("the Rust types", source)}\n\nexport const ${constant} = ${table};`;
    files.set(name, await prettier.format(code, { ...STYLE, parser: "babel" }));
  }
  return files.set("web/client/types.d.ts", types);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const binary = process.env.VAULTBAKE_BINARY;
  for (const [name, text] of await generate(binary ? [binary] : ["cargo", "run", "--quiet", "--"])) {
    fs.mkdirSync(path.join(ROOT, path.dirname(name)), { recursive: true });
    fs.writeFileSync(path.join(ROOT, name), text);
  }
}
