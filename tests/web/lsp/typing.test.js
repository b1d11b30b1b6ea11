import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../support/random.js";
import { COMMON, FERRY, editing } from "./mod.js";
import { cut, typeIn } from "./typing.js";

test("a script and a header can be typed in and cut anywhere, and are understood again afterwards", async (context) => {
  const { editor } = await editing(context);
  const random = seeded(17);
  editor.open(COMMON);
  for (const name of [FERRY, COMMON]) {
    const text = editor.textOf(name);
    for (let round = 0; round < 100; round++) await cut(editor, name, text, random);
    await typeIn(editor, name, text);
  }
  await editor.untilFindings(FERRY, []);
  assert.match(await editor.hover(FERRY, "Le|ave"), /Here you are/);
});

test(
  "names that were typed are freed, and those still in use keep their meaning",
  { skip: process.platform !== "linux" && "needs Linux" },
  async (context) => {
    const { editor } = await editing(context);
    const original = editor.textOf(FERRY);
    const typeNames = async (from, to) => {
      for (let round = from; round < to; round++) {
        const names = Array.from({ length: 1000 }, (_, index) => `n${round}_${index}_${"x".repeat(1000)}`);
        editor.setText(FERRY, `${original}#define UNUSED ${names.join(" ")}\n`);
        assert.match(await editor.hover(FERRY, "Le|ave"), /giq_option[^]*Here you are/);
      }
      return editor.residentMegabytes();
    };
    const early = await typeNames(0, 25);
    const growth = (await typeNames(25, 125)) - early;
    assert.ok(growth < 50, `100 MB of names were typed, and it grew by ${growth} MB`);
  },
);
