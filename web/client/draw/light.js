// The light on each hex (`_obj_adjust_light` in object.cc), and across each floor square (`tileRenderFloor` in tile.cc).

import { HEXES_A_ROW, SQUARES_A_ROW, hexNeighbor, isHex } from "../geometry.js";
import { LIGHT } from "./light-tables.js";
import { drawOrder } from "./order.js";

/** @typedef {import("./scene.js").DrawnObject} DrawnObject */

export const FULL_LIGHT = 0x1_0000;
/** The game's ambient light is never less than this part of full light. */
export const LEAST_AMBIENT = 0.25;
/** A colour at this level is unchanged. */
export const FULL_LEVEL = 128;
export const [SQUARE_WIDTH, SQUARE_HEIGHT] = [80, 36];

/** A hex that no lamp reaches has this much. */
const DARKNESS = 655;
const MOST_RADIUS = 8;
const [FLAT, LIGHTING, LIGHT_THROUGH] = [0x8, 0x20, 0x2000_0000];
const WALL = 3;
const MIDDLE_HEX = 20100;

/** A sixth of a lamp's surroundings has these hexes. Each lies some steps aside, and then some steps ahead. */
const SECTOR = Array.from({ length: MOST_RADIUS }, (_, aside) =>
  Array.from({ length: MOST_RADIUS - aside }, (_, ahead) => [aside, ahead + 1]),
).flat();

/** @type {(hex: number, direction: number, steps: number) => number} */
const walk = (hex, direction, steps) => (steps === 0 ? hex : walk(hexNeighbor(hex, direction), direction, steps - 1));

/** For an even hex and an odd one, and for each sector, this has what to add to a lamp's hex. */
const OFFSETS = [MIDDLE_HEX, MIDDLE_HEX + 1].map((lamp) =>
  Array.from({ length: 6 }, (_, direction) =>
    SECTOR.map(([aside, ahead]) => walk(walk(lamp, (direction + 1) % 6, aside), direction, ahead) - lamp),
  ),
);

/**
 * Whether the side of a wall that the player sees faces a lamp.
 * @param {number} extendedFlags
 * @param {number} direction It is the sector in which the wall stands.
 * @param {number} index The first eight hexes of a sector lie in a straight line from the lamp.
 */
function wallIsLit(extendedFlags, direction, index) {
  const isFarSouthWest = direction === 3 && index > 15;
  if (extendedFlags & 0x4800_0000) return direction >= 4 || (direction === 0 && index < 8) || isFarSouthWest;
  if (extendedFlags & 0x1000_0000) return direction === 0 || direction === 5;
  if (extendedFlags & 0x2000_0000) return direction <= 1 || direction >= 4 || isFarSouthWest;
  return direction <= 1 || (direction === 5 && index >= 8);
}

/**
 * The light that the lamps of one elevation give each hex.
 * @param {readonly DrawnObject[]} objects
 * @param {(pid: number) => number} wallFlags It gives the `extended_flags` of a wall's prototype.
 */
export function hexLight(objects, wallFlags) {
  const [shown, light] = [drawOrder(objects), new Int32Array(HEXES_A_ROW ** 2).fill(DARKNESS)];
  /** @type {Map<number, DrawnObject[]>} */
  const stacks = new Map();
  for (const object of shown) if (!stacks.get(object.tile)?.push(object)) stacks.set(object.tile, [object]);
  for (const { tile, flags = 0, light_intensity = 0, light_radius = 0 } of shown) {
    if (!(flags & LIGHTING) || light_intensity <= 0) continue;
    const [intensity, radius] = [
      Math.min(light_intensity, FULL_LIGHT),
      Math.max(Math.min(light_radius, MOST_RADIUS), 0),
    ];
    const fade = Math.trunc((intensity - DARKNESS) / (radius + 1));
    light[tile] = Math.min(light[tile] + intensity, FULL_LIGHT);
    // The sectors lie one after another, so that a number of the next one needs only wrapping round.
    const isStopped = new Uint8Array(6 * SECTOR.length);
    for (const [index, [aside, ahead]] of SECTOR.entries()) {
      for (let direction = 0; direction < 6 && aside + ahead <= radius; direction++) {
        const [first, hex] = [direction * SECTOR.length, tile + OFFSETS[tile & 1][direction][index]];
        const isShadowed = LIGHT.shadows[index].some((set) =>
          set.every((at) => isStopped[(first + at) % isStopped.length]),
        );
        isStopped[first + index] = Number(isShadowed);
        if (isShadowed || !isHex(hex)) continue;
        let isLit = true;
        for (const { fid = -1, pid = -1, flags = 0 } of stacks.get(hex) ?? []) {
          const isSolid = !(flags & LIGHT_THROUGH);
          if (((fid >> 24) & 0xf) !== WALL) isLit &&= !isSolid || direction < 1 || direction > 3;
          else if (!(flags & FLAT)) isLit &&= wallIsLit(wallFlags(pid), direction, index);
          isStopped[first + index] = Number(isSolid);
          if (isSolid) break;
        }
        if (isLit) light[hex] = Math.min(light[hex] + intensity - fade * (aside + ahead), FULL_LIGHT);
      }
    }
  }
  return light;
}

/** @param {number} light */
export const levelOf = (light) => Math.max(Math.min(light, FULL_LIGHT), 0) >> 9;

/**
 * The light of the ten hexes that a floor square's own runs between, or nothing if they are all the ambient light.
 * @param {number} square
 * @param {Int32Array} light
 * @param {number} ambient
 */
export function cornerLights(square, light, ambient) {
  const leftTip = (2 * Math.floor(square / SQUARES_A_ROW) - 1) * HEXES_A_ROW + 2 * (square % SQUARES_A_ROW) + 2;
  if (!LIGHT.corners.some(({ hex }) => light[leftTip + hex] > ambient)) return undefined;
  return LIGHT.corners.map(({ hex }) => Math.max(light[leftTip + hex] ?? 0, ambient));
}

/**
 * The level of each pixel of a floor square.
 * @param {number[]} lights They are what `cornerLights` gave.
 */
export function floorLevels(lights) {
  // The triangles miss the last row, which is at the bottom corner.
  const levels = new Uint8Array(SQUARE_WIDTH * SQUARE_HEIGHT).fill(levelOf(lights[8]));
  for (const shape of [LIGHT.pointing_up, LIGHT.pointing_down]) {
    for (const [tip, left, right] of shape.triangles) {
      const [top, bottom] = shape === LIGHT.pointing_up ? [tip, left] : [left, tip];
      const across = Math.trunc((lights[right] - lights[left]) / 32);
      const down = Math.trunc((lights[bottom] - lights[top]) / 13);
      for (const [row, length] of shape.widths.entries()) {
        // The corners are measured from two rows above the art.
        const start = (LIGHT.corners[top].y + row - 2) * SQUARE_WIDTH + LIGHT.corners[tip].x - length / 2;
        for (let step = Math.max(-start, 0); step < length && start + step < levels.length; step++) {
          levels[start + step] = levelOf(lights[top] + row * down + step * across);
        }
      }
    }
  }
  return levels;
}
