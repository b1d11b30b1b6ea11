// Draws a map on a canvas, in the engine's order and at its pixels.

import { hexCenter, isHex } from "../geometry.js";
import { Art } from "./art.js";
import { CHUNK_SIZE, Chunks } from "./chunks.js";
import { FULL_LIGHT, LEAST_AMBIENT } from "./light.js";
import { covers } from "./raster.js";
import { Scene } from "./scene.js";
import { Walls } from "./walls.js";

/** @typedef {import("../geometry.js").Point} Point */
/** @typedef {import("../geometry.js").Rectangle} Rectangle */
/** @typedef {import("./scene.js").DrawnObject} DrawnObject */
/** @typedef {Point & {zoom: number}} Camera Its point is at the middle of the canvas, and `zoom` is the size of a map's pixel there. */

/** Painting that does not fit in this part of a frame waits for the next. */
const PAINT_BUDGET_MS = 8;
const MOST_HALVINGS = 4;
const MIDDLE_HEX = 20100;

export class MapRenderer {
  /** @type {import("./scene.js").DrawnMap | undefined} Change or replace it at will: the next `draw` sees what differs. */
  map;
  /** @type {Camera | undefined} Unless set, the first `draw` of a map centres it on the map's start. */
  camera;
  /** @type {number | undefined} Unless set, the first `draw` of a map takes that of the map's start. */
  elevation;
  floors = true;
  roofs = true;
  /** No hex is darker than this part of daylight. The game's darkest night is 0.25. */
  ambient = 1;
  /** @type {((object: any) => boolean) | undefined} An object that it refuses is not drawn, but still gives and blocks light. */
  shows;
  /** Whether scenery loops and critters fidget. Otherwise each object shows its own `frame`. */
  animate = false;
  /** Whether colours cycle. */
  cycle = true;
  /** Whether the last `draw` had all its art, and the time to paint it. */
  complete = false;

  #canvas;
  #art;
  #walls;
  #chunks = new Chunks();
  #scene;
  #stopListening;
  #shown = "";

  /**
   * @param {import("../client.js").Client} client
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   */
  constructor(client, canvas) {
    this.#canvas = canvas;
    this.#art = new Art(client);
    this.#walls = new Walls(client);
    this.#scene = new Scene(this.#art, this.#walls, (area, isMotion) => this.#chunks.damage(area, isMotion));
    this.#stopListening = [
      client.on("change", (change) => this.#art.reload(change)),
      client.on("change", (change) => this.#walls.reload(change)),
      client.on("diagnostics", () => this.#art.retry()),
      client.on("connection", (isBack) => isBack && this.#art.retry()),
    ];
  }

  /**
   * Call this once for each frame. It draws only what has changed, so nothing else may draw on the canvas.
   * @param {number} [time] It is in milliseconds.
   */
  draw(time = performance.now()) {
    const { map, floors, roofs, animate, shows } = this;
    if (!map) return;
    this.camera ??= { ...hexCenter(isHex(map.start.tile) ? map.start.tile : MIDDLE_HEX), zoom: 1 };
    this.elevation ??= map.start.elevation;
    const ambient = Math.floor(FULL_LIGHT * (this.ambient < 1 ? Math.max(this.ambient, LEAST_AMBIENT) : 1));
    this.#scene.update(map, { elevation: this.elevation, floors, roofs, animate, ambient, shows }, time);

    const [{ width, height }, { zoom }, corner] = [this.#canvas, this.camera, this.toMap(0, 0)];
    const chunks = this.#chunks.within({ ...corner, width: width / zoom, height: height / zoom });
    const painted = this.#chunks.repaint(chunks, [this.#scene.floor, this.#scene.objects, this.#scene.roof], {
      halvings: Math.min(Math.max(Math.floor(-Math.log2(zoom)), 0), MOST_HALVINGS),
      time: this.cycle ? time : 0,
      budgetMs: PAINT_BUDGET_MS,
    });
    this.complete = this.#art.loading + this.#walls.loading === 0 && !chunks.some((chunk) => chunk.isDamaged);

    const view = [corner.x, corner.y, zoom, width, height].join();
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    const hasMoved = view !== this.#shown;
    this.#shown = view;
    context.imageSmoothingEnabled = zoom < 1;
    if (hasMoved) context.clearRect(0, 0, width, height);
    for (const { x, y, picture } of hasMoved ? chunks : painted) {
      // The edges must be at whole pixels, or lines would show between chunks.
      const [from, to] = [this.toCanvas(x, y), this.toCanvas(x + CHUNK_SIZE, y + CHUNK_SIZE)];
      const [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(Math.round);
      if (!hasMoved) context.clearRect(left, top, right - left, bottom - top);
      if (picture) context.drawImage(picture, left, top, right - left, bottom - top);
    }
  }

  /**
   * The point of the map at a pixel of the canvas.
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  toMap(x, y) {
    const { left, top, zoom } = this.#placement();
    return { x: (x - left) / zoom, y: (y - top) / zoom };
  }

  /**
   * The pixel of the canvas at a point of the map.
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  toCanvas(x, y) {
    const { left, top, zoom } = this.#placement();
    return { x: x * zoom + left, y: y * zoom + top };
  }

  /**
   * The objects that have a visible pixel at a point of the map, front first. Roofs hide none.
   * @param {number} x
   * @param {number} y
   * @returns {any[]} They are the map's own objects, and not copies.
   */
  objectsAt(x, y) {
    const items = this.#scene.objects.filter((item) => covers(item, x, y));
    return items.map((item) => item.object).reverse();
  }

  /**
   * Gives the rectangle on the map in which an object was last drawn, if it has been drawn.
   * @param {DrawnObject} object
   * @returns {Rectangle | undefined}
   */
  boundsOf(object) {
    const item = this.#scene.itemOf(object);
    return item?.frame && { x: item.x, y: item.y, width: item.width, height: item.height };
  }

  /**
   * The light on a hex at the last `draw`, from `ambient` to 1.
   * @param {number} hex
   */
  lightAt(hex) {
    return this.#scene.lightAt(hex) / FULL_LIGHT;
  }

  /** Stops following changes to art. */
  close() {
    for (const stop of this.#stopListening) stop();
  }

  /** Works out where the map's origin is on the canvas. That is a whole pixel, so that art stays sharp. */
  #placement() {
    const { x, y, zoom } = this.camera ?? { x: 0, y: 0, zoom: 1 };
    const { width, height } = this.#canvas;
    return { left: Math.round(width / 2 - x * zoom), top: Math.round(height / 2 - y * zoom), zoom };
  }
}
