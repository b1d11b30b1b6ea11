// Copies a part of one map, to be pasted on any map in any tab of the browser.

import { BLANK_TILE, HEXES_A_ROW, SQUARES_A_ROW, hexAt, hexCenter, squareOf } from "../../client/geometry.js";
import { objectsOf, paint, placeAll, shifted, withContents, withLevel } from "./edits.js";
import { addSpatials, spatialsOf } from "./map-edits.js";

/** @import { EditableObject, EditableScript, Layer, State } from "./edits.js" */

/**
 * @typedef {object} Clip
 * @property {number} anchor This hex goes under the pointer.
 * @property {EditableObject[]} objects
 * @property {EditableScript[]} scripts These are the objects' own.
 * @property {{script_index: number, tile: number, radius: number}[]} spatials
 * @property {{square: number, layer: Layer, tile: number}[]} tiles
 * @property {number} mapVersion
 */

const STORE = "vaultbake-clipboard";
/** @type {Clip | undefined} This serves when the browser's storage is full or forbidden. */
let unstored;

/** @param {number} square */
const hexOn = (square) => Math.floor(square / SQUARES_A_ROW) * 2 * HEXES_A_ROW + (square % SQUARES_A_ROW) * 2;

/**
 * @param {State} state
 * @param {Layer[]} layers The tiles of these in the selection's box are copied too, and with them its spatial scripts.
 * @returns {Clip | undefined}
 */
export function clipOf(state, layers) {
  const { map, elevation, selection, squares = [] } = state;
  const tiles = layers
    .flatMap((layer) =>
      squares.map((square) => ({ square, layer, tile: map.elevations[elevation][layer]?.[square] ?? BLANK_TILE })),
    )
    .filter(({ tile }) => tile !== BLANK_TILE);
  const centers = [...selection.map(({ tile }) => tile), ...tiles.map(({ square }) => hexOn(square))].map(hexCenter);
  if (centers.length === 0) return undefined;
  const mean = (/** @type {"x" | "y"} */ axis) =>
    centers.reduce((sum, center) => sum + center[axis], 0) / centers.length;
  const sids = new Set(withContents(selection).map(({ sid }) => sid));
  const inBox = spatialsOf(state).filter(
    ({ sid, tile = -1 }) => layers.length > 0 && !sids.has(sid) && squares.includes(squareOf(tile)),
  );
  return {
    anchor: Math.max(hexAt(mean("x"), mean("y")), 0),
    objects: selection,
    scripts: (map.scripts ?? []).filter(({ sid }) => sids.has(sid)),
    spatials: inBox.map(({ script_index, tile = 0, radius = 0 }) => ({ script_index, tile, radius })),
    tiles,
    mapVersion: map.map_version,
  };
}

/** @param {Clip} clip */
export function keepClip(clip) {
  try {
    localStorage.setItem(STORE, JSON.stringify(clip));
    unstored = undefined;
  } catch {
    unstored = clip;
  }
}

/** @returns {Clip | undefined} */
export function keptClip() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(STORE) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Gives where each hex of a clip lands, or -1. With tiles it moves by whole squares, so that walls stay on their floor.
 * @type {(clip: Clip, target: number) => (hex: number) => number}
 */
export function landing({ anchor, tiles }, target) {
  if (tiles.length === 0) return (hex) => shifted(hex, anchor, target);
  const [from, to] = [anchor, target].map((hex) => hexOn(squareOf(hex)));
  return (hex) => shifted(hex, from, to);
}

/** @type {(clip: Clip, target: number) => Clip["tiles"]} */
export function landedTiles(clip, target) {
  const land = landing(clip, target);
  const landed = clip.tiles.filter(({ square }) => land(hexOn(square)) >= 0);
  return landed.map((one) => ({ ...one, square: squareOf(land(hexOn(one.square))) }));
}

/**
 * A ladder's record is a word shorter in a map of Fallout 1's, and the game would misread all that follows a wrong one.
 * @type {(clip: Clip, mapVersion: number, isLadder: (pid: number) => boolean) => Clip}
 */
export function forVersion(clip, mapVersion, isLadder) {
  const convert = (/** @type {EditableObject} */ object) => {
    const words = object.data?.words;
    if (!isLadder(object.pid) || !Array.isArray(words)) return object;
    return { ...object, data: { words: [...(mapVersion === 19 ? [] : [0]), ...words.slice(-1)] } };
  };
  return clip.mapVersion === mapVersion ? clip : { ...clip, mapVersion, objects: clip.objects.map(convert) };
}

/**
 * What would land off the map is left out.
 * @type {(state: State, clip: Clip, target: number) => State}
 */
export function paste(state, clip, target) {
  const land = landing(clip, target);
  /** @type {Map<string, Clip["tiles"]>} */
  const strokes = new Map();
  for (const one of landedTiles(clip, target)) {
    if (!strokes.get(one.layer + one.tile)?.push(one)) strokes.set(one.layer + one.tile, [one]);
  }
  let next = state;
  for (const stroke of strokes.values())
    next = paint(
      next,
      stroke[0].layer,
      stroke.map(({ square }) => square),
      stroke[0].tile,
    );
  next = addSpatials(
    next,
    clip.spatials.map((one) => ({ ...one, tile: land(one.tile) })).filter(({ tile }) => tile >= 0),
  );
  const placings = clip.objects.map((object) => ({
    stamp: { object, scripts: clip.scripts },
    tile: land(object.tile),
  }));
  return placeAll(
    next,
    placings.filter(({ tile }) => tile >= 0),
  );
}

/**
 * Makes an absent elevation a copy of the present one, and goes there. Each copy of a script is a script of its own.
 * @type {(state: State, elevation: number) => State}
 */
export function withCopyOfElevation(state, elevation) {
  const { map } = state;
  const there = { map, elevation, selection: [] };
  const laid = { ...there, map: withLevel(there, { ...map.elevations[state.elevation], objects: [] }) };
  const owned = new Set(withContents(objectsOf(state)).map(({ sid }) => sid));
  const loose = spatialsOf(state).filter(({ sid }) => !owned.has(sid));
  const spatials = loose.map(({ script_index, tile = 0, radius = 0 }) => ({ script_index, tile, radius }));
  const placings = objectsOf(state).map((object) => ({
    stamp: { object, scripts: map.scripts ?? [] },
    tile: object.tile,
  }));
  return { ...placeAll(addSpatials(laid, spatials), placings), selection: [] };
}
