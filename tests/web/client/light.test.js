// Light, against what the engine's own code works out.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { cornerLights, floorLevels, hexLight } from "../../../web/client/draw/light.js";
import { LIGHT } from "../../../web/client/draw/light-tables.js";
import { hexAt, hexCenter, squareCorner } from "../../../web/client/index.js";
import { repository } from "../support/project.js";

const { scenes, floors } = JSON.parse(fs.readFileSync(repository("tests/cases/light/engine.json"), "utf8"));

test("each hex has the engine's light", () => {
  const wallFlags = (pid) => ((pid & 0xff) > 1 ? 0x200_0000 << (pid & 0xff) : 0);
  for (const { objects, light } of scenes) {
    const placed = objects.map(([tile, fid, pid, flags, light_radius, light_intensity]) => ({
      tile,
      fid,
      pid,
      flags,
      light_radius,
      light_intensity,
    }));
    assert.deepEqual(
      [...hexLight(placed, wallFlags).entries()].filter(([, own]) => own !== 655),
      light,
    );
  }
});

test("each pixel of a floor square has the engine's level", () => {
  for (const { corners, rows } of floors) {
    const [levels, wanted] = [floorLevels(corners), rows.join("").match(/../g)];
    const ours = wanted.map((level, at) => (level === ".." ? level : levels[at].toString(16).padStart(2, "0")));
    assert.deepEqual(ours, wanted);
  }
});

test("a square takes its light from the hexes that lie under its corners", () => {
  const [square, numbered] = [5050, Int32Array.from({ length: 40_000 }, (_, hex) => hex)];
  const [{ x, y }, hexes] = [squareCorner(square), cornerLights(square, numbered, 0)];
  assert.equal(hexes[2], hexAt(x, y + 13));
  assert.deepEqual(
    hexes.map(hexCenter),
    LIGHT.corners.map((corner) => ({ x: x + corner.x, y: y + corner.y - 2 })),
  );
});
