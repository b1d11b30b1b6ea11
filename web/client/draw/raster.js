// Paints a scene from palette indices. A pixel is RGBA bytes, read as one little-endian word.

import { paletteAt } from "../cycling.js";
import { FULL_LEVEL, SQUARE_WIDTH, floorLevels } from "./light.js";

/** @typedef {import("./scene.js").Item} Item */

const TRANSLUCENCY = 0xf_c000;
const [WALL, GLASS] = [0x1_0000, 0x2_0000];
/** The colours from this index up glow in the dark. */
const FIRST_CYCLING = 229;
/** An object that has one of these flags lays that colour over what is behind it. */
const TINTS = new Map([
  [0x4000, [248, 0, 0]],
  [WALL, [192, 208, 248]],
  [GLASS, [72, 248, 248]],
  [0x4_0000, [248, 248, 248]],
  [0x8_0000, [232, 248, 8]],
]);

/**
 * Paints a square area, which starts out clear.
 * @param {Uint32Array} pixels
 * @param {{x: number, y: number, size: number}} area
 * @param {Item[][]} layers They are painted in this order, from back to front.
 * @param {number} time It decides what the cycling colours show.
 * @returns {{isEmpty: boolean, cycles: number}} It also has the bits of the colour cycles that were met.
 */
export function paint(pixels, area, layers, time) {
  const [right, bottom] = [area.x + area.size, area.y + area.size];
  const found = { isEmpty: true, cycles: 0 };
  pixels.fill(0);
  for (const items of layers) {
    for (const item of items) {
      const { frame, x, y, width, height } = item;
      if (!frame || x >= right || y >= bottom || x + width <= area.x || y + height <= area.y) continue;
      found.isEmpty = false;
      found.cycles |= item.cycles;
      const { indices, stride, palette } = frame.page;
      const colors = new Uint32Array((item.cycles ? paletteAt(palette, time) : palette).buffer);
      const tint = TINTS.get(item.flags & TRANSLUCENCY);
      const level = (item.flags & TRANSLUCENCY) === WALL ? FULL_LEVEL : item.level;
      const levels = item.corners && (item.levels ??= floorLevels(item.corners));
      const isPlain = !tint && !levels && level === FULL_LEVEL;
      const left = Math.max(x, area.x);
      const length = Math.min(x + width, right) - left;
      for (let row = Math.max(y, area.y), end = Math.min(y + height, bottom); row < end; row++) {
        const from = frame.start + (row - y) * stride + left - x;
        const to = (row - area.y) * area.size + left - area.x;
        const lit = (row - y) * SQUARE_WIDTH + left - x;
        for (let column = 0; column < length; column++) {
          const index = indices[from + column];
          if (index === 0) continue;
          let color = colors[index];
          if (!isPlain) {
            if (tint) color = dimmed(tinted(pixels[to + column], color, tint, item.flags), level);
            else if (index < FIRST_CYCLING)
              color = dimmed(color, levels ? levels[Math.min(lit + column, levels.length - 1)] : level);
          }
          pixels[to + column] = color;
        }
      }
    }
  }
  return found;
}

/** @type {(color: number, level: number) => number} Red and blue lie far enough apart to share a multiplication. */
const dimmed = (color, level) =>
  ((((color & 0xff_00ff) * level) >> 7) & 0xff_00ff) | ((((color & 0xff00) * level) >> 7) & 0xff00) | 0xff00_0000;

/**
 * A translucent object shows none of its own colours: its brightness, in sevenths, says how much tint covers a pixel.
 * @param {number} behind
 * @param {number} color
 * @param {number[]} tint
 * @param {number} flags
 */
function tinted(behind, color, tint, flags) {
  const [red, green, blue] = [(color >> 3) & 31, (color >> 11) & 31, (color >> 19) & 31];
  const cover = Math.floor((flags & GLASS ? red + 5 * green + 4 * blue : 3 * red + 6 * green + blue) / 40);
  let mixed = 0xff00_0000;
  for (let channel = 0; channel < 3; channel++) {
    mixed |= ((tint[channel] * cover + ((behind >> (8 * channel)) & 0xff) * (7 - cover)) / 7) << (8 * channel);
  }
  return mixed;
}

/**
 * Shrinks a square of pixels to half its size, in place. Each new pixel is the mean of four.
 * @param {Uint32Array} pixels
 * @param {number} size
 */
export function halve(pixels, size) {
  /** @type {(a: number, b: number) => number} */
  const mean = (a, b) => ((a & b) + (((a ^ b) & 0xfefe_fefe) >>> 1)) | 0;
  for (let y = 0, to = 0; y < size; y += 2) {
    for (let at = y * size, end = at + size; at < end; at += 2) {
      pixels[to++] = mean(mean(pixels[at], pixels[at + 1]), mean(pixels[at + size], pixels[at + size + 1]));
    }
  }
}

/**
 * Whether an item has a visible pixel at a point.
 * @param {Item} item
 * @param {number} x
 * @param {number} y
 */
export function covers({ frame, x: left, y: top, width, height }, x, y) {
  const [column, row] = [Math.floor(x) - left, Math.floor(y) - top];
  if (!frame || column < 0 || row < 0 || column >= width || row >= height) return false;
  return frame.page.indices[frame.start + row * frame.page.stride + column] !== 0;
}
