// Edits to a map's layout, and what follows from it, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hexAt, hexCenter, hexDistance, hexNeighbor } from "../../../web/client/index.js";
import { clipOf, forVersion, paste, withCopyOfElevation } from "../../../web/viewer/editor/clipboard.js";
import { objectsOf, patchAround } from "../../../web/viewer/editor/edits.js";
import {
  addElevation,
  areaBetween,
  boxSides,
  hexLine,
  layExits,
  removeElevation,
} from "../../../web/viewer/editor/map-edits.js";
import { RIGHT_HAND, equip, removeItem } from "../../../web/viewer/editor/object-edits.js";
import { dataLeadingTo, destinationOf } from "../../../web/viewer/editor/passages.js";
import { blockedHexes, unreachableHexes } from "../../../web/viewer/editor/walking.js";
import { seeded } from "../support/random.js";

const [MIDDLE, SCENERY, WALL] = [20_100, 0x0200_0001, 0x0300_0001];
const around = (hex) => [0, 1, 2, 3, 4, 5].map((direction) => hexNeighbor(hex, direction));
const wall = (tile, more) => ({ pid: WALL, fid: WALL, tile, ...more });
const level = (objects = []) => ({ floor: Array(10_000).fill(2), roof: null, objects });
const absent = { floor: null, roof: null, objects: [] };

function stateOf(first, second = absent) {
  const start = { tile: MIDDLE, elevation: 0, rotation: 0 };
  return {
    map: { map_version: 20, start, scripts: [], elevations: [first, second, absent] },
    elevation: 0,
    selection: [],
  };
}

test("a line of hexes has no gap", () => {
  const { below } = seeded(1);
  for (let round = 0; round < 100; round++) {
    const [from, to] = [below(40_000), below(40_000)];
    const line = hexLine(from, to);
    assert.deepEqual([line[0], line.at(-1), line.length], [from, to, hexDistance(from, to) + 1]);
    assert.ok(line.slice(1).every((hex, at) => hexDistance(hex, line[at]) === 1));
  }
});

test("exit grids take the shape that the game's maps have on that side, and replace one another", () => {
  const to = { map: 3, tile: 5, elevation: 0, rotation: 1 };
  // Each is a hex at the edge, and the step to another of the same line.
  const lines = [
    [14_120, 402],
    [26_080, 402],
    [26_120, 198],
    [14_080, 198],
    [20_140, 400],
    [20_060, 400],
    [28_100, 4],
    [12_100, 4],
  ];
  const shapes = lines.map(
    ([from, step]) => objectsOf(layExits(stateOf(level()), from, from + step, to, false))[0].pid - 0x0500_0010,
  );
  assert.deepEqual(shapes, [0, 1, 2, 3, 4, 5, 6, 7]);
  const twice = layExits(layExits(stateOf(level()), 100, 500, to, false), 300, 700, { ...to, map: 4 }, false);
  assert.deepEqual(
    objectsOf(twice).map(({ tile, data }) => [tile, data.map]),
    [
      [100, 3],
      [300, 4],
      [500, 4],
      [700, 4],
    ],
  );
});

test("walls block, and doors, critters and stairs let the player by", () => {
  const blocked = blockedHexes([
    wall(5000, { flags: 0x800 }),
    wall(9, { flags: 0x10 }),
    { pid: 1, fid: 1, tile: 11 },
    wall(7),
  ]);
  assert.equal(
    blocked.reduce((sum, one) => sum + one),
    1 + 1 + around(5000).filter((hex) => hex >= 0).length,
  );
  const [cell, [gate, ...ring]] = [20_120, around(20_120)];
  const lost = (last, second) =>
    unreachableHexes(stateOf(level([...ring.map((hex) => wall(hex)), last]), second).map, () => "stairs");
  assert.deepEqual(lost(wall(gate))[0], [cell]);
  assert.deepEqual(lost({ pid: SCENERY, fid: SCENERY, tile: gate, data: { open_flags: 0 } })[0], []);
  assert.equal(lost(wall(gate), level())[1].length, 40_000);
  assert.deepEqual(lost({ pid: SCENERY, fid: SCENERY, tile: gate, data: { words: [(1 << 29) | 77, 0] } }, level()), [
    [cell],
    [],
    [],
  ]);
});

test("stairs and ladders keep their words in the engine's order", () => {
  const [to, place] = [{ map: 9, tile: 77, elevation: 2, rotation: 3 }, 77 + 3 * 2 ** 26 + 2 * 2 ** 29];
  const two = { pid: SCENERY, data: { words: [-1, 0] } };
  assert.deepEqual(dataLeadingTo(two, "stairs", to).words, [place, 9]);
  assert.deepEqual(dataLeadingTo(two, "ladder_up", to).words, [9, place]);
  assert.deepEqual(destinationOf({ pid: SCENERY, data: { words: [9, place] } }, "ladder_down"), to);
  const clip = { mapVersion: 20, objects: [{ pid: SCENERY, data: { words: [9, place] } }] };
  assert.deepEqual(forVersion(clip, 19, () => true).objects[0].data.words, [place]);
});

test("a pasted room keeps its walls on its floor", () => {
  const room = level([wall(20_100), wall(20_301)]);
  room.floor[5050] = 7;
  const clip = clipOf({ ...stateOf(room), selection: room.objects, squares: [5050] }, ["floor"]);
  const { map } = paste(stateOf(level()), clip, 30_131);
  assert.deepEqual(
    map.elevations[0].objects.map(({ tile }) => tile),
    [30_130, 30_331],
  );
  assert.equal(map.elevations[0].floor.indexOf(7), 7565);
});

test("an elevation goes with its scripts and the start", () => {
  const state = stateOf(level([wall(5, { sid: 0x0300_0000 })]));
  state.map.scripts = [
    { sid: 0x0300_0000, type: "item" },
    ...[0, 2].map((elevation) => ({ sid: elevation, type: "spatial", elevation })),
  ];
  const { map, elevation } = removeElevation(addElevation(state, 2), 0);
  assert.deepEqual(
    [map.scripts.map(({ sid }) => sid), map.start.elevation, elevation, map.elevations[0].floor],
    [[2], 2, 2, null],
  );
});

test("a critter's art follows the weapon in its right hand", () => {
  const critter = {
    pid: 0x0100_0001,
    fid: 0x0100_1001,
    tile: 5,
    inventory: [{ pid: 1, flags: RIGHT_HAND }, { pid: 2 }],
  };
  const armed = equip({ ...stateOf(level([critter])), selection: [critter] }, 1, RIGHT_HAND, 5);
  const [{ fid, inventory }] = armed.selection;
  assert.deepEqual([fid, inventory.map(({ flags }) => flags)], [0x0100_5001, [0, RIGHT_HAND]]);
  assert.equal(removeItem(armed, [1]).selection[0].fid, 0x0100_0001);
});

test("nobody can walk out of a box of hexes", () => {
  const { below } = seeded(2);
  for (let round = 0; round < 5; round++) {
    const { x, y } = hexCenter(MIDDLE);
    const corners = [-1, 1].map((way) => hexAt(x + way * (100 + below(400)), y + way * (100 + below(300))));
    const sides = boxSides(...corners).flatMap(([from, to]) => hexLine(from, to));
    const { map } = stateOf(level(sides.map((hex) => wall(hex))));
    assert.ok(unreachableHexes(map, () => undefined)[0].length > 30_000);
  }
});

test("a fill stops at other tiles, and does not run round the side of the map", () => {
  const tiles = Array(10_000).fill(2);
  for (let row = 0; row < 100; row++) tiles[row * 100 + 3] = 5;
  assert.deepEqual([patchAround(tiles, 0).length, patchAround(tiles, 3).length], [300, 100]);
});

test("the sides of an area are within a hex of the box that was drawn", () => {
  const { below } = seeded(3);
  for (let round = 0; round < 500; round++) {
    const [one, other] = [below(40_000), below(40_000)].map(hexCenter);
    const { left, top, right, bottom } = areaBetween(one, other);
    const misses = [
      hexCenter(left).x - Math.min(one.x, other.x),
      hexCenter(right).x - Math.max(one.x, other.x),
      hexCenter(top).y - Math.min(one.y, other.y),
      hexCenter(bottom).y - Math.max(one.y, other.y),
    ];
    assert.ok(
      misses.every((miss) => Math.abs(miss) <= 16),
      `${misses}`,
    );
  }
});

test("a copy of an elevation has scripts of its own", () => {
  const state = stateOf(level([{ pid: SCENERY, fid: SCENERY, tile: 7, id: 1, sid: 0x0300_0000 }]));
  state.map.scripts = [
    { type: "item", sid: 0x0300_0000, script_index: 4, owner_id: 1 },
    { type: "spatial", sid: 0x0100_0000, script_index: 5, tile: 9, elevation: 0, radius: 2 },
  ];
  const { elevations, scripts } = withCopyOfElevation(state, 2).map;
  assert.deepEqual(elevations[2].floor, elevations[0].floor);
  const [{ sid, id, tile }] = elevations[2].objects;
  const copy = scripts.find((script) => script.sid === sid);
  assert.deepEqual([tile, copy.script_index, copy.owner_id, id], [7, 4, 2, 2]);
  assert.equal(new Set(scripts.map((script) => script.sid)).size, 4);
  assert.deepEqual(
    scripts.filter(({ type }) => type === "spatial").map(({ elevation }) => elevation),
    [0, 2],
  );
});
