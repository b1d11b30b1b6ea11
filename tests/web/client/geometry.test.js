import assert from "node:assert/strict";
import { test } from "node:test";
import * as grid from "../../../web/client/index.js";

const HEXES = Array.from({ length: 40_000 }, (_, hex) => hex);
const ROTATIONS = [0, 1, 2, 3, 4, 5];

test("hexes and squares are where the engine puts them", () => {
  assert.deepEqual(grid.hexCenter(0), { x: 4816, y: 10 });
  assert.deepEqual(grid.hexCenter(20100), { x: 4016, y: 1810 });
  assert.deepEqual(grid.squareCorner(0), { x: 4752, y: 0 });
  assert.deepEqual(grid.squareCorner(9999), { x: 3168, y: 3564 });
});

test("every hex and square is found at its own middle, and nothing off the grid", () => {
  for (const hex of HEXES) assert.equal(grid.hexAt(grid.hexCenter(hex).x, grid.hexCenter(hex).y), hex);
  for (const square of HEXES.slice(0, 10_000)) {
    assert.equal(grid.squareAt(grid.squareCorner(square).x + 40, grid.squareCorner(square).y + 18), square);
  }
  assert.deepEqual([grid.hexAt(0, 0), grid.hexAt(8000, 3600), grid.squareAt(0, 0)], [-1, -1, -1]);
});

test("a hex's tip has the engine's outline", () => {
  for (const hex of [20100, 20101]) {
    const { x, y } = grid.hexCenter(hex);
    const widthOfRow = (row) => HEXES.slice(0, 64).filter((at) => grid.hexAt(x - 32 + at, y - 8 + row) === hex).length;
    assert.deepEqual([-1, 0, 1, 2, 3, 4, 11, 12, 15, 16].map(widthOfRow), [0, 1, 9, 17, 25, 32, 32, 31, 7, 0]);
  }
});

test("neighbours follow the engine's table, and are faced in that rotation", () => {
  const byParity = [
    [-1, 199, 200, 201, 1, -200],
    [-201, -1, 200, 1, -199, -200],
  ];
  for (const hex of [20100, 20101]) {
    for (const rotation of ROTATIONS) {
      assert.equal(grid.hexNeighbor(hex, rotation), hex + byParity[hex % 2][rotation]);
      assert.equal(grid.hexDirection(hex, grid.hexNeighbor(hex, rotation)), rotation);
    }
  }
  assert.deepEqual([grid.hexNeighbor(200, 0), grid.hexNeighbor(5, 5), grid.hexNeighbor(-1, 2)], [-1, -1, -1]);
});

test("distance is that of a breadth-first search", () => {
  const steps = new Map([[12345, 0]]);
  for (const [hex, count] of steps) {
    assert.equal(grid.hexDistance(12345, hex), count);
    const further = ROTATIONS.map((rotation) => grid.hexNeighbor(hex, rotation));
    for (const next of further) if (next !== -1 && !steps.has(next)) steps.set(next, count + 1);
  }
  assert.equal(steps.size, 40_000);
});

test("flat objects come first, then the rest by hex, and hidden ones not at all", () => {
  const objects = [
    { name: "near", tile: 9 },
    { name: "far first", tile: 3 },
    { name: "hidden", tile: 4, flags: 1 },
    { name: "rug", tile: 50, flags: 8 },
    { name: "nowhere", tile: -1 },
    { name: "far second", tile: 3 },
  ];
  const names = grid.drawOrder(objects).map(({ name }) => name);
  assert.deepEqual(names, ["rug", "far first", "far second", "near"]);
});
