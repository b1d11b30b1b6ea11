// Quiet stand-ins for art that is in no layer, as most of it is in a mod without its base game.

import { squareAt, squareCorner } from "../geometry.js";

/** @typedef {import("../sprite.js").Frame} Frame */
/** @typedef {import("../geometry.js").Rectangle} Rectangle */

/**
 * @param {Rectangle} box It is measured from the point where the shape is placed.
 * @param {number[]} color The channels are red, green and blue.
 * @param {number} contrast The light part of the shape is lighter by this much.
 * @param {(x: number, y: number) => number} shade It gives 0 outside the shape, 1 inside, and 2 in the light part.
 * @returns {Frame}
 */
function shape(box, color, contrast, shade) {
  const palette = new Uint8Array(256 * 4);
  palette.set([...color, 255, ...color.map((channel) => channel + contrast), 255], 4);
  const indices = Uint8Array.from({ length: box.width * box.height }, (_, at) =>
    shade(box.x + (at % box.width), box.y + Math.floor(at / box.width)),
  );
  const still = { x: 0, y: 0 };
  return { ...box, step: still, travel: still, page: { indices, stride: box.width, palette }, start: 0 };
}

/** @param {number[]} color */
function tile(color) {
  const corner = squareCorner(0);
  /** @type {(x: number, y: number) => boolean} */
  const holds = (x, y) => squareAt(corner.x + x, corner.y + y) === 0;
  return shape({ x: 0, y: 0, width: 80, height: 36 }, color, 6, (x, y) => (!holds(x, y) ? 0 : holds(x, y - 1) ? 1 : 2));
}

/**
 * A hexagonal block. At a radius of 16 it fills its hex, so that a row of them makes a wall.
 * @param {number} radius
 * @param {number} height
 * @param {number[]} color
 */
function block(radius, height, color) {
  const box = { x: -radius, y: -height - radius / 2, width: 2 * radius, height: height + radius };
  return shape(box, color, 18, (x, y) => {
    const depth = radius / 2 - Math.abs(x + 0.5) / 4;
    return Math.abs(y + 0.5 + height) <= depth ? 2 : y > -height && y + 0.5 <= depth ? 1 : 0;
  });
}

/** An object's type is its index here. The order is item, critter, scenery, wall. */
export const createPlaceholders = () => ({
  floor: tile([36, 40, 45]),
  roof: tile([52, 56, 63]),
  objects: [
    block(6, 4, [110, 94, 58]),
    block(8, 26, [66, 102, 114]),
    block(8, 3, [46, 60, 52]),
    block(16, 14, [50, 54, 62]),
  ],
  other: block(4, 0, [38, 42, 48]),
});
