// What a map shows at one moment. It looks at the map afresh each time, and says which areas differ.

import { cycleBits } from "../cycling.js";
import { BLANK_TILE, ROOF_HEIGHT, SQUARES, hexCenter, squareCorner } from "../geometry.js";
import { FULL_LEVEL, FULL_LIGHT, cornerLights, hexLight, levelOf } from "./light.js";
import { drawOrder } from "./order.js";
import { createPlaceholders } from "./placeholders.js";

/** @typedef {import("../sprite.js").Frame} Frame */
/** @typedef {import("../sprite.js").Sprite} Sprite */
/** @typedef {import("../geometry.js").Rectangle} Rectangle */

/**
 * The renderer reads only these fields of an object. Without `art`, the `fid` is looked up.
 * @typedef {object} DrawnObject
 * @property {number} tile
 * @property {string | null} [art]
 * @property {number} [fid]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [rotation]
 * @property {number} [frame]
 * @property {number} [flags]
 * @property {string | null} [subtype]
 * @property {number} [pid]
 * @property {number} [light_radius]
 * @property {number} [light_intensity]
 * @property {any} [data] Only the `map` of an exit grid is read.
 */

/**
 * @typedef {object} DrawnElevation
 * @property {number[] | null} [floor]
 * @property {number[] | null} [roof]
 * @property {Record<number, number>} [floor_flags]
 * @property {Record<number, number>} [roof_flags]
 * @property {DrawnObject[]} objects
 */

/**
 * The renderer reads only these fields of a map. A tile number that `tile_art` lacks is looked up.
 * @typedef {object} DrawnMap
 * @property {{tile: number, elevation: number}} start
 * @property {Record<number, string | null>} [tile_art]
 * @property {DrawnElevation[]} elevations
 */

/**
 * An item is a frame at its place on the map. An item with no frame shows nothing.
 * @typedef {Rectangle & {frame: Frame | undefined, sprite?: Sprite | null, cycles: number, flags: number, tile: number, object?: DrawnObject} & Lit} Item
 */

/**
 * @typedef {object} Lit
 * @property {number} level It is the item's brightness, unless it has `corners`.
 * @property {number[]} [corners] A floor square that a lamp reaches has the light of the hexes around it.
 * @property {Uint8Array} [levels] These follow from `corners`, and are worked out when the square is first painted.
 * @property {number} radius These three are the object's as they were when the light was last worked out.
 * @property {number} intensity
 * @property {number} pid
 */

/**
 * @typedef {object} SceneOptions
 * @property {number} elevation
 * @property {boolean} floors
 * @property {boolean} roofs
 * @property {boolean} animate
 * @property {number} ambient It is in the engine's units.
 * @property {(object: any) => boolean} [shows]
 */

const HIDDEN_TILE = 0x1000;
const TILE_FID = 0x0400_0000;
const [CRITTER, SCENERY, MISC] = [1, 2, 5];
/** A critter rests this many frames between fidgets. */
const REST_FRAMES = 48;

/** @returns {Item} */
const emptyItem = () => ({
  x: 0,
  y: 0,
  width: 0,
  height: 0,
  frame: undefined,
  sprite: undefined,
  cycles: 0,
  flags: 0,
  tile: -1,
  object: undefined,
  level: FULL_LEVEL,
  corners: undefined,
  levels: undefined,
  radius: 0,
  intensity: 0,
  pid: -1,
});

export class Scene {
  /** @type {Item[]} */
  floor = Array.from({ length: SQUARES }, emptyItem);
  /** @type {Item[]} They are in the order of drawing, from back to front. */
  objects = [];
  /** @type {Item[]} */
  roof = Array.from({ length: SQUARES }, emptyItem);

  /** @type {Item[]} They are in the order that the map has them. */
  #slots = [];
  #placeholders = createPlaceholders();
  /** This says what the light was last worked out for. */
  #lit = { ambient: FULL_LIGHT, walls: 0, hexes: new Int32Array() };
  #art;
  #walls;
  #damage;

  /**
   * @param {import("./art.js").Art} art
   * @param {import("./walls.js").Walls} walls
   * @param {(area: Rectangle, isMotion: boolean) => void} damage
   *   Told of each area that no longer looks as it did, and whether that is only a sprite's next frame.
   */
  constructor(art, walls, damage) {
    this.#art = art;
    this.#walls = walls;
    this.#damage = damage;
  }

  /**
   * @param {DrawnMap} map
   * @param {SceneOptions} options
   * @param {number} time
   */
  update(map, { elevation, floors, roofs, animate, ambient, shows }, time) {
    const { floor, roof, floor_flags, objects = [] } = map.elevations[elevation] ?? {};
    this.#updateTiles(this.floor, floors ? floor : null, floor_flags, map.tile_art, "floor");
    // The engine clears a roof's hiding flag when it loads a map.
    this.#updateTiles(this.roof, roofs ? roof : null, undefined, map.tile_art, "roof");

    let isReordered = this.#slots.length !== objects.length;
    let isRelit = this.#lit.walls !== this.#walls.version;
    for (const gone of this.#slots.splice(objects.length)) this.#place(gone, undefined, 0, 0);
    objects.forEach((object, index) => {
      const item = (this.#slots[index] ??= emptyItem());
      const { tile, flags = 0, light_radius: radius = 0, light_intensity: intensity = 0, pid = -1 } = object;
      if (item.tile !== tile || item.flags !== flags) {
        Object.assign(item, { tile, flags });
        this.#place(item, undefined, 0, 0);
        isReordered = true;
      }
      if (item.radius !== radius || item.intensity !== intensity || item.pid !== pid) {
        Object.assign(item, { radius, intensity, pid });
        isRelit = true;
      }
      item.object = object;
      if (shows?.(object) === false) this.#place(item, undefined, 0, 0);
      else this.#updateObject(item, object, animate ? time : undefined);
    });
    if (isReordered) this.objects = drawOrder(this.#slots);
    // In daylight no lamp makes a difference.
    if (ambient !== this.#lit.ambient || (ambient < FULL_LIGHT && (isReordered || isRelit)))
      this.#light(objects, ambient);
  }

  /** @param {number} hex */
  lightAt(hex) {
    return Math.max(this.#lit.hexes[hex] ?? 0, this.#lit.ambient);
  }

  /** @type {(objects: DrawnObject[], ambient: number) => void} */
  #light(objects, ambient) {
    const hexes = hexLight(ambient < FULL_LIGHT ? objects : [], (pid) => this.#walls.flagsOf(pid));
    this.#lit = { ambient, walls: this.#walls.version, hexes };
    /** @type {(item: Item, level: number, corners?: number[]) => void} */
    const shade = (item, level, corners) => {
      if (item.level === level && item.corners?.join() === corners?.join()) return;
      Object.assign(item, { level, corners, levels: undefined });
      if (item.frame) this.#damage(item, false);
    };
    this.floor.forEach((item, square) => shade(item, levelOf(ambient), cornerLights(square, hexes, ambient)));
    for (const item of this.#slots) shade(item, levelOf(this.lightAt(item.tile)));
    for (const item of this.roof) shade(item, levelOf(ambient));
  }

  /** @param {DrawnObject} object */
  itemOf(object) {
    return this.objects.find((item) => item.object === object);
  }

  /**
   * @param {Item[]} items
   * @param {number[] | null | undefined} tiles
   * @param {Record<number, number> | undefined} flags
   * @param {Record<number, string | null> | undefined} keys
   * @param {"floor" | "roof"} layer
   */
  #updateTiles(items, tiles, flags, keys, layer) {
    /** @type {({sprite?: Sprite | null, frame?: Frame} | undefined)[]} */
    const looks = new Array(0x1000);
    const lookOf = (/** @type {number} */ tile) => {
      const sprite = this.#art.get(keys?.[tile] ?? TILE_FID | tile);
      return { sprite, frame: sprite === null ? this.#placeholders[layer] : sprite?.frame() };
    };
    for (let square = 0; square < SQUARES; square++) {
      const tile = tiles?.[square] ?? BLANK_TILE;
      const isBlank = tile === BLANK_TILE || (flags !== undefined && flags[square] & HIDDEN_TILE);
      const look = isBlank ? undefined : (looks[tile] ??= lookOf(tile));
      if (look?.frame === items[square].frame) continue;
      const { x, y } = squareCorner(square);
      this.#place(items[square], look?.frame, x, layer === "roof" ? y - ROOF_HEIGHT : y, look?.sprite);
    }
  }

  /**
   * @param {Item} item
   * @param {DrawnObject} object
   * @param {number | undefined} time
   */
  #updateObject(item, object, time) {
    const { tile, fid = -1, rotation, x = 0, y = 0 } = object;
    const sprite = this.#art.get(object.art ?? drawnFid(object));
    const placeholder = this.#placeholders.objects[(fid >> 24) & 0xf] ?? this.#placeholders.other;
    const stored = sprite === null ? placeholder : sprite?.frame(rotation, object.frame);
    if (!stored) return this.#place(item, undefined, 0, 0);
    const frame = sprite && time !== undefined ? (playing(object, sprite, time) ?? stored) : stored;
    // The object's own x and y already hold the steps up to its stored frame.
    const center = hexCenter(tile);
    this.#place(
      item,
      frame,
      center.x + x + frame.x - stored.travel.x,
      center.y + y + frame.y - stored.travel.y,
      sprite,
    );
  }

  /**
   * @param {Item} item
   * @param {Frame | undefined} frame
   * @param {number} x
   * @param {number} y
   * @param {Sprite | null} [sprite]
   */
  #place(item, frame, x, y, sprite) {
    // A client that moves objects smoothly gives fractions.
    const [left, top] = [Math.round(x), Math.round(y)];
    if (item.frame === frame && item.x === left && item.y === top) return;
    const isMotion = Boolean(sprite) && item.sprite === sprite && item.frame !== frame;
    if (item.frame) this.#damage(item, isMotion);
    item.frame = frame;
    item.sprite = sprite;
    item.x = left;
    item.y = top;
    item.width = frame?.width ?? 0;
    item.height = frame?.height ?? 0;
    item.cycles = sprite?.cycles.length ? cycleBits(sprite.cycles) : 0;
    if (frame) this.#damage(item, isMotion);
  }
}

/**
 * An exit grid that leads to no map is drawn in another colour.
 * @param {DrawnObject} object
 */
const drawnFid = ({ fid = -1, data }) => (data?.map <= 0 && (fid & 0xfff) < 33 ? fid + 16 : fid);

/**
 * The frame of an object that moves by itself: scenery loops, a standing critter fidgets, and doors stay as they are.
 * @param {DrawnObject} object
 * @param {Sprite} sprite
 * @param {number} time
 */
function playing({ fid = -1, tile, rotation, subtype }, sprite, time) {
  const [type, frames] = [(fid >> 24) & 0xf, sprite.frames(rotation)];
  if (frames.length === 1) return undefined;
  // The hex sets the phase, so that neighbours are out of step.
  const tick = Math.floor((time * sprite.fps) / 1000) + tile * 7;
  if (type === CRITTER && (fid & 0xff_0000) === 0) return frames[tick % (frames.length + REST_FRAMES)];
  return (type === SCENERY && subtype !== "door") || type === MISC ? frames[tick % frames.length] : undefined;
}
