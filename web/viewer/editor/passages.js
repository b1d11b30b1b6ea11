// Where an exit grid, stairs or a ladder leads, in one form for all three.

import { isExitGrid } from "./stamp.js";

/** @import { EditableObject } from "./edits.js" */
/** @import { Destination } from "./map-edits.js" */

/** Stairs and ladders have this for a map if they stay on their own. */
export const THIS_MAP = 0;

/**
 * Gives the positions of the place and of the map among an object's words. Fallout 1's ladders have no map.
 * @type {(object: EditableObject, subtype: string | null | undefined) => {words: number[], place: number, map?: number} | undefined}
 */
function layoutOf({ data }, subtype) {
  const words = data?.words;
  if (!Array.isArray(words)) return undefined;
  if (subtype === "stairs" && words.length === 2) return { words, place: 0, map: 1 };
  if (!subtype?.startsWith("ladder")) return undefined;
  return words.length === 1 ? { words, place: 0 } : { words, place: 1, map: 0 };
}

/**
 * @param {EditableObject} object
 * @param {string | null} [subtype] It is that of the object's prototype.
 * @returns {Destination | undefined}
 */
export function destinationOf(object, subtype) {
  if (isExitGrid(object.pid)) return /** @type {any} */ (object.data);
  const layout = layoutOf(object, subtype);
  if (!layout) return undefined;
  const [place, stored] = [layout.words[layout.place], layout.words[layout.map ?? -1] ?? THIS_MAP];
  const map = subtype === "stairs" ? Math.max(stored, THIS_MAP) : stored;
  if (place === -1) return { map, tile: -1, elevation: 0, rotation: 0 };
  return { map, tile: place & 0x3ff_ffff, rotation: (place >>> 26) & 7, elevation: place >>> 29 };
}

/** @type {(object: EditableObject, subtype: string | null | undefined, destination: Destination) => EditableObject["data"]} */
export function dataLeadingTo(object, subtype, { map, tile, elevation, rotation }) {
  const layout = layoutOf(object, subtype);
  if (!layout) return { map, tile, elevation, rotation };
  const words = layout.words.with(layout.place, tile < 0 ? -1 : tile | (rotation << 26) | (elevation << 29));
  return { words: layout.map === undefined ? words : words.with(layout.map, map) };
}
