// These work on a copy of the sources that VAULTBAKE_SCRIPTS names. Take a release build by VAULTBAKE_BINARY.

import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Project, needs, repository } from "../support/project.js";
import { seeded } from "../support/random.js";
import { Editor, applyEdits, positionAt } from "./editor.js";
import { cut, typeIn } from "./typing.js";

const NEEDS_SCRIPTS = needs("VAULTBAKE_SCRIPTS");
const EDITS = Number(process.env.VAULTBAKE_EDITS ?? 100_000);
const RENAMES = 200;

async function realMod(context) {
  const project = new Project(undefined, { "config.toml": 'layers = ["src"]\nscripts.include = ["src/headers"]\n' });
  const filter = (source) => path.basename(source).toLowerCase() !== "template";
  fs.cpSync(repository(process.env.VAULTBAKE_SCRIPTS), project.path("src"), {
    recursive: true,
    dereference: true,
    filter,
  });
  const editor = await Editor.start(context, project.folder);
  context.after(() => project.close());
  const all = () =>
    fs
      .readdirSync(project.path("src"), { recursive: true })
      .map((name) => `src/${name.replaceAll("\\", "/")}`)
      .sort();
  // Latin-1 has one unit for each byte, as the default code page has, and gives every byte back.
  const encodingOf = (name) => (isUtf8(fs.readFileSync(project.path(name))) ? "utf8" : "latin1");
  const read = (name) => fs.readFileSync(project.path(name), encodingOf(name)).replace(/^\uFEFF/, "");
  const rewrite = (name, edits) => project.write(name, Buffer.from(applyEdits(read(name), edits), encodingOf(name)));
  const compile = () => {
    project.run("compile", "-O1", "-Isrc/headers", "src");
    const compiled = new Map(
      all()
        .filter((name) => name.endsWith(".int"))
        .map((name) => [name, fs.readFileSync(project.path(name))]),
    );
    compiled.forEach((_, name) => fs.rmSync(project.path(name)));
    assert.ok(compiled.size > 0);
    return compiled;
  };
  return { editor, read, rewrite, compile, sources: all().filter((name) => /\.(ssl|h)$/i.test(name)) };
}

test("formatting changes no bytecode, loses no comment, and is stable", NEEDS_SCRIPTS, async (context) => {
  const { editor, read, rewrite, compile, sources } = await realMod(context);
  const [before, refused] = [compile(), []];
  let changed = 0;
  const format = (name) => editor.ask("formatting", name, null, { options: { tabSize: 3, insertSpaces: true } });
  const comments = (text) => text.match(/"(?:\\.|[^"\n])*"|\/\*[^]*?\*\/|\/\/.*/g)?.map((comment) => comment.trimEnd());
  for (const name of sources) {
    const [old, edits] = [
      read(name),
      await format(name).catch((error) => (assert.equal(error.code, -32803), refused.push(name), [])),
    ];
    if (edits.length === 0) continue;
    changed++;
    rewrite(name, edits);
    assert.deepEqual(comments(read(name)), comments(old), name);
    assert.equal(read(name).replace(/\s/g, ""), old.replace(/\s/g, ""), name);
    assert.deepEqual(await format(name), [], name);
  }
  context.diagnostic(`${changed} of ${sources.length} files changed; refused: ${refused}`);
  assert.ok(changed > 0 && refused.length <= sources.length / 100);
  assert.deepEqual(compile(), before);
});

test("renaming random names leaves the bytecode the same but for those names", NEEDS_SCRIPTS, async (context) => {
  const { editor, read, rewrite, compile, sources } = await realMod(context);
  const [before, random, renamed, tried, refusals] = [compile(), seeded(17), new Map(), new Set(), []];
  while (renamed.size < RENAMES) {
    const name = random.pick(sources);
    const word = random.pick([...read(name).matchAll(/\b[a-z_]\w{3,}/gi)]);
    if (!word || tried.has(word[0])) continue;
    const place = { position: positionAt(read(name), word.index) };
    if (!(await editor.ask("prepareRename", name, null, place).catch((error) => assert.equal(error.code, -32803))))
      continue;
    // A name of the same length moves nothing in the bytecode.
    const newName = `Z${renamed.size.toString(36).padStart(2, "0")}`.padEnd(word[0].length, "Q");
    tried.add(word[0]).add(newName);
    const edit = await editor
      .ask("rename", name, null, { ...place, newName })
      .catch((error) => (assert.equal(error.code, -32803), void refusals.push(error.message)));
    if (!edit) continue;
    for (const [uri, edits] of Object.entries(edit.changes)) rewrite(editor.nameOf(uri), edits);
    editor.notify("workspace/didChangeWatchedFiles", { changes: [] });
    await editor.request("workspace/symbol", { query: "zzzz" });
    renamed.set(newName, word[0]);
  }
  context.diagnostic(`${refusals.length} refused:\n${refusals.join("\n")}`);
  const after = compile();
  assert.deepEqual([...after.keys()], [...before.keys()]);
  for (const [name, bytes] of after) {
    const old = before.get(name).toString("latin1");
    const restored = bytes.toString("latin1").replace(/Z[0-9a-z]{2}Q+/g, (word, offset) => {
      const original = old.substr(offset, word.length);
      return renamed.get(word)?.toLowerCase() === original.toLowerCase() ? original : word;
    });
    assert.ok(restored === old, name);
  }
});

test("real scripts can be typed in and cut anywhere, in steady memory", NEEDS_SCRIPTS, async (context) => {
  const { editor, read, sources } = await realMod(context);
  const [random, sizes] = [seeded(17), []];
  for (let edits = 0; edits < EDITS;) {
    const name = random.pick(sources);
    const text = read(name);
    editor.open(name, text);
    for (let round = 0; round < 200; round++, edits++) await cut(editor, name, text, random);
    edits += await typeIn(editor, name, text, 4000);
    editor.close(name);
    if (process.platform === "linux") sizes.push(Math.round(editor.residentMegabytes()));
  }
  context.diagnostic(`megabytes after each file: ${sizes.join(" ")}`);
  const half = sizes.length >> 1;
  assert.ok(half === 0 || Math.min(...sizes.slice(-3)) <= Math.max(...sizes.slice(0, half)) * 1.1);
});
