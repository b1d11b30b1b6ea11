// Compares sfall's `sprintf` with the C library's, through the system's `printf`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { createEngine, Float } from "../../../web/runtime/index.js";

test("conversions agree with C's", { skip: process.platform === "win32" && "needs printf" }, () => {
  const engine = createEngine({ seed: 3 });
  const pick = (choices) => choices[engine.random(0, choices.length - 1)];
  const cases = Array.from({ length: 2000 }, () => {
    const type = pick("diuoxXeEfgGs");
    const flags = type === "s" ? pick(["", "-"]) : pick(["", "-", "0", "+", " ", "+0", "-0"]);
    const format = `<%${"oxX".includes(type) ? pick(["", "#"]) : ""}${flags}${pick(["", 1, 9, 14])}${pick(["", ".0", ".2", ".7"])}${type}>`;
    const size = engine.random(0, 10 ** engine.random(0, 9));
    if (type === "s") return [format, "caravan driver".slice(engine.random(0, 14))];
    // The value is never an exact half, because C libraries round those in different ways.
    if ("eEfgG".includes(type)) return [format, new Float(((size % 9973) + 1 / 3) * pick([1, -1, 1e-7, 1e9 / 7]))];
    return [format, "di".includes(type) ? size * pick([1, -1]) + 0 : size];
  });
  const exact = (value) => (value instanceof Float ? value.value.toPrecision(60) : String(value));
  const expected = execFileSync(
    "printf",
    [cases.map(([format]) => `${format}\n`).join(""), ...cases.map(([, value]) => exact(value))],
    {
      encoding: "utf8",
      env: { ...process.env, LC_ALL: "C" },
    },
  ).split("\n");
  cases.forEach(([format, value], index) =>
    assert.equal(engine.sprintf(format, value), expected[index], `${format} ${exact(value)}`),
  );
});
