// The world map's tables put together: where each square and each town lies, and what there is to draw them with.

import { artMention, loadIfThere, messageMention } from "../shell/mentions.js";
import { AREAS, WORLD_MAP } from "./meanings.js";

/** @import { WorldArea, WorldMapTable, WorldSquare, WorldTile } from "../../client/types.js" */
/** @typedef {import("../shell/context.js").Shared} Shared */
/** @typedef {import("../../client/index.js").Sprite} Sprite */

/** @typedef {{x: number, y: number, width: number, height: number}} Box It is in the world map's pixels. */
/** @typedef {WorldTile & {box: Box, sprite?: Sprite}} PlacedTile */

/**
 * `column` and `row` count across the whole world, and `place` is where the file has the square.
 * @typedef {WorldSquare & {box: Box, column: number, row: number, tile: PlacedTile, place: string}} PlacedSquare
 */

/** @typedef {WorldArea & {box: Box, number: number, label: string}} Town */
/** @typedef {Awaited<ReturnType<typeof loadLand>>} Land */

export const SQUARE_SIZE = 50;
const [TILE_WIDTH, TILE_HEIGHT] = [350, 300];
/** The tables measure from the corner of the game's window, in which the map begins here. */
export const VIEW_CORNER = { x: 22, y: 21 };
/** A town is as large as the art of its circle. Where no layer has that, it is taken to have the usual size. */
const CIRCLES = { small: { art: 336, size: 12 }, medium: { art: 337, size: 25 }, large: { art: 338, size: 49 } };

/** @type {(shared: Shared, index: number | undefined) => Promise<Sprite | undefined>} */
export async function interfaceArt(shared, index) {
  if (index === undefined) return undefined;
  const { key } = await artMention(shared, "intrface", index);
  return shared.client.entry(key)?.kind === "sprite" ? shared.client.sprite(key) : undefined;
}

/** @type {(shared: Shared, area: WorldArea, number: number) => Promise<Town>} */
async function townOf(shared, area, number) {
  const { art, size } = CIRCLES[area.size];
  const { width, height } = (await interfaceArt(shared, art))?.frame() ?? { width: size, height: size };
  const name = await messageMention(shared, "game/map.msg", area.name_message);
  const box = { x: area.x - VIEW_CORNER.x, y: area.y - VIEW_CORNER.y, width, height };
  return { ...area, number, box, label: name.isMissing || name.label === name.title ? area.name : name.label };
}

/** @type {(tile: PlacedTile, number: number) => PlacedSquare[]} */
const squaresOf = (tile, number) =>
  tile.squares.flatMap((squares, down) =>
    squares.map((square, across) => {
      const [x, y] = [tile.box.x + across * SQUARE_SIZE, tile.box.y + down * SQUARE_SIZE];
      const box = { x, y, width: SQUARE_SIZE, height: SQUARE_SIZE };
      const place = `[Tile ${number}] ${across}_${down}`;
      return { ...square, box, column: x / SQUARE_SIZE, row: y / SQUARE_SIZE, tile, place };
    }),
  );

/**
 * Either table may be in the base game. Without `worldmap.txt`, the land is just large enough for the towns.
 * @param {Shared} shared
 */
export async function loadLand(shared) {
  /** @type {WorldMapTable | undefined} */
  const world = await loadIfThere(shared, WORLD_MAP);
  /** @type {WorldArea[]} */
  const areas = (await loadIfThere(shared, AREAS))?.areas ?? [];
  const across = Math.max(world?.tiles_across ?? 1, 1);
  /** @type {PlacedTile[]} */
  const tiles = await Promise.all(
    (world?.tiles ?? []).map(async (tile, number) => {
      const [x, y] = [(number % across) * TILE_WIDTH, Math.floor(number / across) * TILE_HEIGHT];
      const box = { x, y, width: TILE_WIDTH, height: TILE_HEIGHT };
      return { ...tile, box, sprite: await interfaceArt(shared, tile.art_index) };
    }),
  );
  const towns = await Promise.all(areas.map((area, number) => townOf(shared, area, number)));
  const [boxes, margin] = tiles.length > 0 ? [tiles, 0] : [towns, SQUARE_SIZE];
  const width = boxes.reduce((most, { box }) => Math.max(most, box.x + box.width + margin), TILE_WIDTH);
  const height = boxes.reduce((most, { box }) => Math.max(most, box.y + box.height + margin), TILE_HEIGHT);
  return { world, tiles, squares: tiles.flatMap(squaresOf), towns, width, height };
}

/** @type {(land: Land, column: number, row: number) => PlacedSquare | undefined} */
export const squareAt = ({ squares }, column, row) => squares.find((one) => one.column === column && one.row === row);

/** @type {(land: Land, town: Town) => PlacedSquare | undefined} The square has the middle of the town's circle. */
export const squareOf = (land, { box: { x, y, width, height } }) =>
  squareAt(land, Math.floor((x + width / 2) / SQUARE_SIZE), Math.floor((y + height / 2) / SQUARE_SIZE));
