// The scene as square pictures that are kept between frames, so that panning paints only what comes into view.

import { steppedBits } from "../cycling.js";
import { halve, paint } from "./raster.js";

/** @typedef {import("../geometry.js").Rectangle} Rectangle */

/**
 * @typedef {object} Chunk
 * @property {number} x
 * @property {number} y
 * @property {OffscreenCanvas} [picture] A chunk that is empty, or not painted yet, has none.
 * @property {boolean} isDamaged It shows the wrong things, or none yet.
 * @property {boolean} isBehind An animation in it has moved on, which can better wait.
 * @property {number} halvings Its picture was halved this many times.
 * @property {number} cycles It has a bit for each colour cycle in the chunk.
 * @property {number} time Its cycling colours show this moment.
 * @property {number} turn This says when it was painted last, and is 0 if it never was.
 */

export const CHUNK_SIZE = 256;
/** This covers the floor and what stands at its edges, and is measured in chunks. */
const [LEFT, TOP, COLUMNS, ROWS] = [-3, -4, 38, 20];
/** Past this many, pictures out of view are dropped, which keeps them within 64 MB. */
const MOST_SPARE = 256;

export class Chunks {
  /** @type {(Chunk | undefined)[]} */
  #grid = new Array(COLUMNS * ROWS).fill(undefined);
  #scratch = new Uint32Array(CHUNK_SIZE ** 2);
  #turn = 0;

  /** @type {(area: Rectangle, isMotion: boolean) => void} */
  damage(area, isMotion) {
    eachCell(area, (cell) => {
      if (this.#grid[cell]) this.#grid[cell][isMotion ? "isBehind" : "isDamaged"] = true;
    });
  }

  /**
   * Gives the chunks that meet an area.
   * @param {Rectangle} area
   */
  within(area) {
    /** @type {Chunk[]} */
    const found = [];
    eachCell(area, (cell, x, y) => {
      this.#grid[cell] ??= { x, y, isDamaged: true, isBehind: false, halvings: 0, cycles: 0, time: 0, turn: 0 };
      found.push(this.#grid[cell]);
    });
    if (this.#grid.filter((chunk) => chunk?.picture).length > found.length + MOST_SPARE) {
      const inView = new Set(found);
      this.#grid = this.#grid.map((chunk) => (chunk && inView.has(chunk) ? chunk : undefined));
    }
    return found;
  }

  /**
   * Paints the chunks that are out of date, until the time is spent. Damaged ones go first, and then those that have
   * waited longest.
   * @param {Chunk[]} chunks
   * @param {import("./scene.js").Item[][]} layers
   * @param {{halvings: number, time: number, budgetMs: number}} options
   * @returns {Chunk[]} These are the chunks that were painted.
   */
  repaint(chunks, layers, { halvings, time, budgetMs }) {
    for (const chunk of chunks) chunk.isDamaged ||= chunk.picture !== undefined && chunk.halvings !== halvings;
    const due = chunks.filter(
      (chunk) => chunk.isDamaged || chunk.isBehind || chunk.cycles & steppedBits(chunk.time, time),
    );
    const deadline = performance.now() + budgetMs;
    due.sort((a, b) => Number(b.isDamaged) - Number(a.isDamaged) || a.turn - b.turn);
    for (const [index, chunk] of due.entries()) {
      const { isEmpty, cycles } = paint(this.#scratch, { x: chunk.x, y: chunk.y, size: CHUNK_SIZE }, layers, time);
      const picture = isEmpty ? undefined : this.#develop(chunk.picture, halvings);
      Object.assign(chunk, { picture, isDamaged: false, isBehind: false, halvings, cycles, time, turn: ++this.#turn });
      if (performance.now() > deadline) return due.slice(0, index + 1);
    }
    return due;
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
