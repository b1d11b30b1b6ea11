import assert from "node:assert/strict";
import test from "node:test";
import { parseCommand } from "../../../web/dialects/blocks/command.js";
import { Blocks, tileName } from "../../../web/dialects/blocks/index.js";
import { seeded } from "../support/random.js";
import { compile } from "./compile.js";

const block = (id, ...commands) => `*Block* ${id}\n${commands.join("\n")}\n*EndBlock*\n`;

test("a tile's block sets a flag that changes what another block does", (context) => {
  const text =
    block("Tile 0307", "SetFlag (12)") +
    block("DoorOpened Cellar", "If (GetFlag (12), Call (Ambush, Cellar), Say (Quiet))") +
    block("Ambush Cellar", 'say ("Rats, many")');
  const said = [];
  const blocks = new Blocks(compile(context, { "a.blocks": text }), {
    functions: { Say: ([line]) => said.push(line) },
  });
  blocks.run("DoorOpened", "Cellar");
  assert.equal(blocks.run("Tile", "307"), 0);
  blocks.run("DoorOpened", "Cellar");
  blocks.run("Tile", tileName(3, 7));
  assert.equal(blocks.run("DoorOpened", "Cellar"), 3);
  assert.deepEqual(said, ["Quiet", "Quiet", "Rats, many"]);
});

test("host code calls a handler directly, in any letter case, and gets its value", () => {
  const blocks = new Blocks();
  blocks.register("Sum", (parameters) => parameters.reduce((sum, text) => sum + blocks.evaluate(text), 0));
  blocks.execute("setflag", ["4"]);
  assert.equal(blocks.execute("SUM", ["-40", "Sum (1, GetFlag (4))"]), -38);
  assert.deepEqual([blocks.execute("Shake"), [...blocks.missing]], [0, ["shake"]]);
});

test("While loops, and a block's value is its last command's", (context) => {
  let left = 3;
  const files = compile(context, {
    "a.blocks":
      block("A loop", "While (Not (GetFlag (1)), If (Take, 7, SetFlag (1)))", "If (1, 42)") + block("A empty"),
  });
  const blocks = new Blocks(files, { functions: { Take: () => --left } });
  assert.deepEqual([blocks.run("A", "loop"), left, blocks.run("A", "empty")], [42, 0, 0]);
});

test("a failing handler ends the event with the chain of blocks, and runaways are stopped", (context) => {
  const text =
    block("A outer", "Call (A, inner)", "SetFlag (1)") +
    block("A inner", "Fail") +
    block("A spin", "While (1, 1)") +
    block("A deep", "Call (A, deep)");
  const fail = () => assert.fail("no such door");
  const blocks = new Blocks(compile(context, { "a.blocks": text }), { functions: { fail }, stepLimit: 5000 });
  assert.throws(() => blocks.run("A", "outer"), { message: "in A outer (line 2) -> A inner (line 6): no such door" });
  assert.throws(() => blocks.run("A", "spin"), /limit of 5000 steps/);
  assert.throws(() => blocks.run("A", "deep"), /depth of 200/);
  assert.equal(blocks.execute("GetFlag", ["1"]), 0);
});

test("the runtime reads a nested command as the compiler reads a line", (context) => {
  const { pick } = seeded(8);
  const piece = (depth) =>
    pick([
      () => "a b",
      () => ",",
      () => " ",
      () => '""',
      () => '"(, "',
      () => "é",
      () => (depth < 3 ? `(${text(depth + 1)})` : ""),
    ])();
  const text = (depth) => Array.from({ length: pick([0, 1, 2, 3, 5]) }, () => piece(depth)).join("");
  const lines = Array.from({ length: 300 }, () => `Say (${text(0)})`);
  const [{ blocks }] = compile(context, { "a.blocks": block("A a", ...lines) });
  assert.deepEqual(
    lines.map(parseCommand),
    blocks.A.a.map(({ name, parameters }) => ({ name, parameters })),
  );
});
