// The Tiled export places hexes and squares in Rust, and the client does so in JavaScript. They must agree.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { FLOOR, HEXES_A_ROW, ROOF_HEIGHT, SQUARES, hexCenter, squareCorner } from "../../../web/client/geometry.js";
import { Project, repository } from "../support/project.js";

const WALL = 0x03000001;
/** Every seventh hex meets each row and each column, in both parities. The corners are added. */
const HEXES = Array.from({ length: HEXES_A_ROW ** 2 }, (_, hex) => hex).filter(
  (hex) => hex % 7 === 0 || [199, 39_800, 39_999].includes(hex),
);
/** The numbers repeat at a prime interval, so that no shift by rows or columns goes unseen. */
const TILES = Array.from({ length: SQUARES }, (_, square) => 2 + (square % 97));

const property = (owner, wanted) => owner.properties.find(({ name }) => name === wanted).value;

test("the Tiled export and the client put hexes and squares in the same places", (context) => {
  const map = {
    format: "map",
    version: 1,
    map_version: 20,
    name: "A.MAP",
    id: 1,
    darkness: 1,
    start: { tile: 20_100, elevation: 0, rotation: 0 },
    // An object without art is exported as a point on its hex.
    elevations: [{ floor: TILES, roof: TILES, objects: HEXES.map((tile) => ({ pid: WALL, fid: WALL, tile })) }, {}, {}],
  };
  const project = new Project(context, {
    "config.toml": 'layers = ["game"]\nexport.tiled = true\n',
    "game/maps/a.map.json": JSON.stringify(map),
    "game/color.pal": fs.readFileSync(repository("sample/color.pal")),
  });
  project.build();
  const { width, height, tilewidth, tileheight, layers, tilesets } = project.json("maps/a.tmj");
  const [floor, { objects }, roof] = layers[0].layers;
  const [tileset] = tilesets;

  assert.deepEqual([width * tilewidth, height * tileheight], [FLOOR.width, FLOOR.height]);
  assert.deepEqual(
    objects.map((object) => ({ hex: property(object, "tile"), x: object.x, y: object.y })),
    HEXES.map((hex) => ({ hex, ...hexCenter(hex) })),
  );
  for (const [{ data, offsety }, raised] of [
    [floor, 0],
    [roof, ROOF_HEIGHT],
  ]) {
    // Tiled stands a tile on the bottom-left corner of its cell.
    const exported = data.flatMap((gid, cell) => {
      if (gid === 0) return [];
      const top = (Math.floor(cell / width) + 1) * tileheight - tileset.tileheight + offsety;
      return [`${property(tileset.tiles[gid - tileset.firstgid], "number")} at ${(cell % width) * tilewidth}, ${top}`];
    });
    const drawn = TILES.map(
      (tile, square) => `${tile} at ${squareCorner(square).x}, ${squareCorner(square).y - raised}`,
    );
    assert.deepEqual(exported.sort(), drawn.sort());
  }
});
