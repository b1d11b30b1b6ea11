// The order in which the engine draws objects.

import { isHex } from "../geometry.js";

const HIDDEN = 0x01;
const FLAT = 0x08;

/**
 * Lists the visible objects from back to front. Flat ones come first, each group is in order of hex, and objects on one
 * hex keep the order given.
 * @template {{tile: number, flags?: number}} T
 * @param {readonly T[]} objects
 * @returns {T[]}
 */
export function drawOrder(objects) {
  const stands = (/** @type {T} */ { flags = 0 }) => (flags & FLAT ? 0 : 1);
  const shown = objects.filter(({ tile, flags = 0 }) => isHex(tile) && !(flags & HIDDEN));
  return shown.sort((a, b) => stands(a) - stands(b) || a.tile - b.tile);
}
