// Writes the parts of the manual that the code already states: `node tools/generate-manual.js`. Each is the end of a
// page, from MARKER on, and what comes before the marker is written by hand.
//
// Name pages to write only those. `commands` and `config` build and run vaultbake, or run VAULTBAKE_BINARY if it is set.
// `diagnostics` only reads the source.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CODES = "crates/diagnostics/src/code.rs";
const MARKER = "<!-- `node tools/generate-manual.js` writes the rest of this page from the code. -->";

/** @typedef {(...args: string[]) => string} Run Runs vaultbake, and returns what it prints. */
/**
 * @typedef {object} Schema
 * @property {string} [description]
 * @property {string} [type]
 * @property {string} [$ref]
 * @property {Schema[]} [allOf]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [oneOf]
 * @property {Schema} [items]
 * @property {string[]} [enum]
 * @property {string} [const]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Record<string, Schema>} [properties]
 * @property {Record<string, Schema>} [definitions]
 */

/** @param {string} text */
const code = (text) => `\`${text}\``;

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function table(headings, rows) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n");
}

/**
 * Splits a command's `-h` into its subcommands, its flags and the rest of its paragraphs.
 * @param {string} help
 */
function parseHelp(help) {
  const [summary, ...paragraphs] = help
    .replace(/^Usage: \S+/m, "Usage: vaultbake")
    .trimEnd()
    .split("\n\n");
  const isCommands = (/** @type {string} */ paragraph) => paragraph.startsWith("Commands");
  const isFlags = (/** @type {string} */ paragraph) => /^(Arguments:|Options:| +-)/.test(paragraph);
  const rows = (/** @type {string[]} */ lists) =>
    lists
      .flatMap((list) => list.split("\n").filter((line) => line.startsWith(" ")))
      .map((line) => line.trim().split(/ {2,}/))
      .map(([name, ...meaning]) => [name, meaning.join(" ")])
      .filter(([name]) => name !== "help" && name !== "-h, --help");
  return {
    summary,
    commands: rows(paragraphs.filter(isCommands)).map(([name]) => name),
    flags: rows(paragraphs.filter(isFlags)),
    rest: paragraphs.filter((paragraph) => !isCommands(paragraph) && !isFlags(paragraph)),
  };
}

/**
 * A section for each command below `parent`. A command that has every flag of `build`, or of its parent, refers to them.
 * @param {Run} run
 * @param {string[]} parent
 * @returns {string[]}
 */
function commandSections(run, parent = []) {
  const model = parent.length > 0 ? parent.join(" ") : "build";
  const shared = parseHelp(run(...model.split(" "), "-h")).flags.map(String);
  return parseHelp(run(...parent, "-h")).commands.flatMap((name) => {
    const words = [...parent, name];
    const { summary, commands, flags, rest } = parseHelp(run(...words, "-h"));
    const inherits = name !== model && shared.every((row) => flags.map(String).includes(row));
    const own = flags.filter((row) => !inherits || !shared.includes(String(row)));
    const rows = own.map(([flag, meaning]) => [code(flag), meaning.replace(/(`[^`]*`)|[<*]/g, escapeOutsideCode)]);
    return [
      `${"#".repeat(words.length + 1)} ${code(words.join(" "))}`,
      `${summary}.${inherits ? ` It also takes the flags of [${code(model)}](#${model.replaceAll(" ", "-")}).` : ""}`,
      ["```text", rest.join("\n\n"), "```"].join("\n"),
      ...(rows.length > 0 ? [table(["Argument or flag", "Meaning"], rows)] : []),
      ...(commands.length > 0 ? commandSections(run, words) : []),
    ];
  });
}

/**
 * @param {string} match
 * @param {string | undefined} span
 */
const escapeOutsideCode = (match, span) => span ?? `\\${match}`;

/** @param {Schema} schema */
function describeType({ type, oneOf, enum: values, minimum, maximum }) {
  const choices = values ?? oneOf?.flatMap((choice) => choice.enum ?? choice.const);
  if (choices) return choices.map((choice) => code(JSON.stringify(choice))).join(" or ");
  if (type === "integer" && maximum !== undefined) return `${minimum} to ${maximum}`;
  return { string: "Text", array: "List", object: "Table", boolean: "Boolean" }[String(type)] ?? "Number";
}

/** @param {Schema} config */
function configSections({ properties = {}, definitions = {} }) {
  const resolve = (/** @type {Schema} */ key) =>
    definitions[(key.allOf?.[0] ?? key.anyOf?.[0] ?? key).$ref?.split("/").pop() ?? ""] ?? key;
  const describe = (/** @type {string} */ name, /** @type {Schema} */ { description }) => {
    if (!description) throw new Error(`the config's key ${name} needs a doc comment in src/config`);
    return description.replaceAll("\n", " ");
  };
  const keyTable = (/** @type {[string, Schema][]} */ keys) =>
    table(
      ["Key", "Value", "Meaning"],
      keys.map(([name, key]) => [code(name), describeType(resolve(key)), describe(name, key)]),
    );
  const innerKeys = (/** @type {Schema} */ key) => resolve(key.items ?? key).properties;
  /** @type {(keys: Record<string, Schema>, prefix: string) => string[]} */
  const sections = (keys, prefix) => [
    keyTable(Object.entries(keys).filter(([, key]) => !innerKeys(key))),
    ...Object.entries(keys).flatMap(([name, key]) => {
      const [inner, heading] = [innerKeys(key), key.items ? `[[${prefix}${name}]]` : `[${prefix}${name}]`];
      return inner ? [`### ${code(heading)}`, describe(name, key), ...sections(inner, `${prefix}${name}.`)] : [];
    }),
  ];
  return ["## Keys", ...sections(properties, "")];
}

/** A table for each rank of diagnostics, from the doc comments in the list of codes. */
function codeSections() {
  const source = fs.readFileSync(path.join(ROOT, CODES), "utf8");
  const commentOn = (/** @type {string} */ item) => {
    const comment = new RegExp(`((?: *///.*\\s+)+)${item},`).exec(source)?.[1];
    if (!comment) throw new Error(`${item} needs a doc comment in ${CODES}`);
    return comment.replaceAll(/\s*\/\/\/ */g, " ").trim();
  };
  const ranks = source.slice(source.indexOf("\ncodes! {")).matchAll(/^ {4}(\w+) \{$(.*?)^ {4}\}/gms);
  return [...ranks].flatMap(([, rank, list]) => {
    const rows = [...list.matchAll(/(\w+ = "(.+)"( off)?),$/gm)].map(([, item, name, off]) => [
      code(name),
      commentOn(item) + (off ? " It is off by default." : ""),
    ]);
    return [`### ${rank}`, commentOn(rank), table(["Code", "Meaning"], rows)];
  });
}

/** @type {Record<string, (run: Run) => string[]>} */
const PAGES = {
  commands: commandSections,
  config: (run) => configSections(JSON.parse(run("inspect", "--schemas")).config),
  diagnostics: codeSections,
};

/**
 * The path and the whole text of each of these pages.
 * @param {string} program the path of vaultbake
 * @param {string[]} names
 */
export function generate(program, names = Object.keys(PAGES)) {
  /** @type {Run} */
  const run = (...args) => execFileSync(program, args, { cwd: ROOT, encoding: "utf8" });
  return names.map((name) => {
    if (!Object.hasOwn(PAGES, name)) throw new Error(`${name} is not one of ${Object.keys(PAGES).join(", ")}`);
    const page = `docs/setup/${name}.md`;
    const [byHand, generated] = fs.readFileSync(path.join(ROOT, page), "utf8").split(MARKER);
    if (generated === undefined) throw new Error(`${page} has lost the line ${MARKER}`);
    return [page, `${byHand}${[MARKER, ...PAGES[name](run)].join("\n\n")}\n`];
  });
}

/** Builds the program and returns its path, so that Cargo starts once and not for every command's help. */
function build() {
  const { status } = spawnSync("cargo", ["build"], { cwd: ROOT, stdio: "inherit" });
  if (status !== 0) process.exit(1);
  return path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", "vaultbake");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PAGES);
  const needsProgram = names.includes("commands") || names.includes("config");
  const program = process.env.VAULTBAKE_BINARY ?? (needsProgram ? build() : "");
  for (const [page, text] of generate(program, names)) fs.writeFileSync(path.join(ROOT, page), text);
}
