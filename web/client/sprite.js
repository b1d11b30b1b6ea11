// A sprite's frames, gathered from its sheets, with their pixels as palette indices.

import { paletteAt } from "./cycling.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("./types.js").Sheet} Sheet */

/**
 * @typedef {object} Frame
 * @property {number} width
 * @property {number} height
 * @property {number} x `x` and `y` lead from the centre of the hex to the top-left corner, and include `travel`.
 * @property {number} y
 * @property {Point} step This is the movement from the frame before.
 * @property {Point} travel This is the sum of the steps up to and including this frame's.
 * @property {Page} page
 * @property {number} start Where in `page.indices` its top-left pixel is.
 */

export class Sprite {
  /** @type {Frame[][]} */
  #frames;

  /**
   * Clients get a sprite from `client.sprite(key)`, and do not call this.
   * @param {string} key
   * @param {{sheet: Sheet, page: Page}[]} pages
   */
  constructor(key, pages) {
    const meta = pages[0].sheet.meta.sprites[key];
    this.key = key;
    this.fps = meta.fps;
    this.actionFrame = meta.action_frame;
    /** A sprite has one direction or six. */
    this.directions = meta.directions;
    /** The colour cycles that it uses. */
    this.cycles = meta.cycles;
    this.#frames = Array.from({ length: meta.directions }, (_, direction) => framesOf(`${key}#${direction}`, pages));
  }

  /**
   * The frames of one direction. A sprite with one direction gives it for all six.
   * @param {number} [direction]
   * @returns {readonly Frame[]}
   */
  frames(direction = 0) {
    return this.#frames[direction] ?? this.#frames[0];
  }

  /**
   * An index past the end wraps round.
   * @param {number} [direction]
   * @param {number} [index]
   * @returns {Frame}
   */
  frame(direction = 0, index = 0) {
    const frames = this.frames(direction);
    return frames[index % frames.length] ?? frames[0];
  }

  /**
   * A frame's pixels for `new ImageData(pixels, frame.width)` or a texture.
   * @param {Frame} frame
   * @param {number} [time] It is in milliseconds, and decides what the cycling colours show.
   * @returns {Uint8ClampedArray<ArrayBuffer>}
   */
  rgba({ width, height, page, start }, time = 0) {
    const colors = new Uint32Array((this.cycles.length > 0 ? paletteAt(page.palette, time) : page.palette).buffer);
    const pixels = new Uint32Array(width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) pixels[y * width + x] = colors[page.indices[start + y * page.stride + x]];
    }
    return new Uint8ClampedArray(pixels.buffer);
  }
}

/**
 * @param {string} animation
 * @param {{sheet: Sheet, page: Page}[]} pages
 */
function framesOf(animation, pages) {
  /** @type {Frame[]} */
  const frames = [];
  for (let travel = { x: 0, y: 0 }; ;) {
    const name = `${animation}.${frames.length}`;
    const holder = pages.find(({ sheet }) => name in sheet.frames);
    if (!holder) return frames;
    const { frame, spriteSourceSize, sourceSize, anchor, step } = holder.sheet.frames[name];
    travel = { x: travel.x + step.x, y: travel.y + step.y };
    frames.push({
      width: frame.w,
      height: frame.h,
      x: spriteSourceSize.x - Math.round(anchor.x * sourceSize.w),
      y: spriteSourceSize.y - Math.round(anchor.y * sourceSize.h),
      step,
      travel,
      page: holder.page,
      start: frame.y * holder.page.stride + frame.x,
    });
  }
}
