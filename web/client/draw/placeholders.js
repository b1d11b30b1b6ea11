// Quiet stand-ins for art that is in no layer, as most of it is in a mod without its base game.

import { squareAt, squareCorner } from "../geometry.js";

/** @typedef {import("../sprite.js").Frame} Frame */
/** @typedef {import("../geometry.js").Rectangle} Rectangle */

/**
 * A filled shape with a rim.
 * @param {Rectangle} box From the point where it is placed.
 * @param {(x: number, y: number) => boolean} holds
 * @param {number[]} fill Red, green and blue.
 * @param {number[]} rim
 * @returns {Frame}
 */
function shape(box, holds, fill, rim) {
  const palette = new Uint8Array(256 * 4);
  palette.set([...fill, 255, ...rim, 255], 4);
  const indices = Uint8Array.from({ length: box.width * box.height }, (_, at) => {
    const [x, y] = [box.x + (at % box.width), box.y + Math.floor(at / box.width)];
    return !holds(x, y) ? 0 : holds(x, y - 1) ? 1 : 2;
  });
  const still = { x: 0, y: 0 };
  return { ...box, step: still, travel: still, page: { indices, stride: box.width, palette }, start: 0 };
}

/**
 * @param {number[]} fill
 * @param {number[]} rim
 */
function tile(fill, rim) {
  const corner = squareCorner(0);
  const holds = (/** @type {number} */ x, /** @type {number} */ y) => squareAt(corner.x + x, corner.y + y) === 0;
  return shape({ x: 0, y: 0, width: 80, height: 36 }, holds, fill, rim);
}

/**
 * A peg that stands on a hex.
 * @param {number} radius
 * @param {number} height
 * @param {number[]} fill
 */
function peg(radius, height, fill) {
  const box = { x: -radius, y: -height - radius, width: 2 * radius + 1, height: height + 2 * radius + 1 };
  /** @type {(x: number, y: number) => boolean} */
  const holds = (x, y) => Math.hypot(x, 2 * Math.max(y, -height - y, 0)) <= radius;
  const rim = fill.map((channel) => channel + 16);
  return shape(box, holds, fill, rim);
}

/** For an object, the index is its type: item, critter, scenery, wall, tile, other. */
export function createPlaceholders() {
  const other = peg(5, 0, [60, 66, 72]);
  return {
    floor: tile([36, 40, 45], [42, 47, 53]),
    roof: tile([52, 56, 63], [60, 65, 73]),
    objects: [
      peg(4, 2, [116, 102, 66]),
      peg(6, 26, [78, 112, 122]),
      peg(7, 3, [62, 80, 66]),
      peg(10, 10, [76, 80, 90]),
    ],
    other,
  };
}
