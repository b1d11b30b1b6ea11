// The scene as square pictures that are kept between frames, so that panning paints only what comes into view.

import { steppedBits } from "../cycling.js";
import { halve, paint } from "./raster.js";

/** @typedef {import("../geometry.js").Rectangle} Rectangle */

/**
 * @typedef {object} Chunk
 * @property {number} x
 * @property {number} y
 * @property {OffscreenCanvas | undefined} picture None if it is empty, or not painted yet.
 * @property {boolean} isDamaged
 * @property {number} halvings How often its picture was halved.
 * @property {number} cycles The bits of the colour cycles in it.
 * @property {number} time What its cycling colours show.
 * @property {number} turn When it was painted last; 0 is never.
 */

export const CHUNK_SIZE = 256;
/** The floor, and room for what stands at its edges. In chunks. */
const [LEFT, TOP, COLUMNS, ROWS] = [-3, -4, 38, 20];
/** Past this many, pictures out of view are dropped. At most 64 MB. */
const MOST_SPARE = 256;

export class Chunks {
  /** @type {(Chunk | undefined)[]} */
  #grid = new Array(COLUMNS * ROWS).fill(undefined);
  #scratch = new Uint32Array(CHUNK_SIZE ** 2);
  #turn = 0;

  /** @param {Rectangle} area */
  damage(area) {
    eachCell(area, (cell) => {
      if (this.#grid[cell]) this.#grid[cell].isDamaged = true;
    });
  }

  /**
   * Those that meet an area.
   * @param {Rectangle} area
   */
  within(area) {
    /** @type {Chunk[]} */
    const found = [];
    eachCell(area, (cell, x, y) => {
      this.#grid[cell] ??= { x, y, picture: undefined, isDamaged: true, halvings: 0, cycles: 0, time: 0, turn: 0 };
      found.push(this.#grid[cell]);
    });
    if (this.#grid.filter((chunk) => chunk?.picture).length > found.length + MOST_SPARE) {
      const inView = new Set(found);
      this.#grid = this.#grid.map((chunk) => (chunk && inView.has(chunk) ? chunk : undefined));
    }
    return found;
  }

  /**
   * Paints those that are out of date, longest waiting first, until the time is spent.
   * @param {Chunk[]} chunks
   * @param {import("./scene.js").Item[][]} layers
   * @param {{halvings: number, time: number, budgetMs: number}} options
   * @returns {boolean} Whether any was painted.
   */
  repaint(chunks, layers, { halvings, time, budgetMs }) {
    for (const chunk of chunks) chunk.isDamaged ||= chunk.picture !== undefined && chunk.halvings !== halvings;
    const due = chunks.filter((chunk) => chunk.isDamaged || chunk.cycles & steppedBits(chunk.time, time));
    const deadline = performance.now() + budgetMs;
    for (const chunk of due.sort((a, b) => a.turn - b.turn)) {
      const { isEmpty, cycles } = paint(this.#scratch, { x: chunk.x, y: chunk.y, size: CHUNK_SIZE }, layers, time);
      const picture = isEmpty ? undefined : this.#develop(chunk.picture, halvings);
      Object.assign(chunk, { picture, isDamaged: false, halvings, cycles, time, turn: ++this.#turn });
      if (performance.now() > deadline) break;
    }
    return due.length > 0;
  }

  /**
   * Shrinking whole chunks, and not each tile, leaves no seams between tiles.
   * @param {OffscreenCanvas | undefined} old
   * @param {number} halvings
   */
  #develop(old, halvings) {
    const size = CHUNK_SIZE >> halvings;
    for (let from = CHUNK_SIZE; from > size; from /= 2) halve(this.#scratch, from);
    const picture = old?.width === size ? old : new OffscreenCanvas(size, size);
    const image = new ImageData(new Uint8ClampedArray(this.#scratch.buffer, 0, size * size * 4), size);
    picture.getContext("2d")?.putImageData(image, 0, 0);
    return picture;
  }
}

/**
 * @param {Rectangle} area
 * @param {(cell: number, x: number, y: number) => void} visit
 */
function eachCell({ x, y, width, height }, visit) {
  const [firstColumn, endColumn] = [Math.floor(x / CHUNK_SIZE), Math.ceil((x + width) / CHUNK_SIZE)];
  const [firstRow, endRow] = [Math.floor(y / CHUNK_SIZE), Math.ceil((y + height) / CHUNK_SIZE)];
  for (let row = Math.max(firstRow, TOP); row < Math.min(endRow, TOP + ROWS); row++) {
    for (let column = Math.max(firstColumn, LEFT); column < Math.min(endColumn, LEFT + COLUMNS); column++) {
      visit((row - TOP) * COLUMNS + column - LEFT, column * CHUNK_SIZE, row * CHUNK_SIZE);
    }
  }
}
