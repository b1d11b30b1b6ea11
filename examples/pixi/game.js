// The game's rules for walking and for using things.

import { hexCenter, hexDirection, hexDistance, hexNeighbor } from "../../web/client/index.js";
import { gameEngine, say } from "./engine.js";

/**
 * @typedef {object} GameObject The fields of a map's object that this game uses.
 * @property {number} pid
 * @property {string} type
 * @property {string} [subtype]
 * @property {string} art
 * @property {number} tile
 * @property {number} x
 * @property {number} y
 * @property {number} rotation
 * @property {number} frame
 * @property {number} flags
 * @property {number} [quantity]
 * @property {GameObject[]} [inventory]
 */

const PLAYER_PID = 0x0100_0001;
const STANDING = "art/critters/walkeraa.frm";
export const WALKING = "art/critters/walkerab.frm";
const NO_BLOCK = 0x10;

export class Game {
  /** @type {any} */
  map;
  /** @type {{floor: number[], roof: number[], objects: GameObject[]}} */
  level = { floor: [], roof: [], objects: [] };
  /** @type {GameObject | undefined} */
  player;
  /** Clicks are ignored while the player walks or talks. */
  busy = false;
  /** @type {Map<GameObject, import("../../web/runtime/index.js").Script>} */
  #scripts = new Map();
  #client;
  #art;

  /**
   * @param {import("../../web/client/index.js").Client} client
   * @param {import("./art.js").Art} art
   * @param {string} language
   */
  constructor(client, art, language) {
    this.#client = client;
    this.#art = art;
    this.engine = gameEngine(client, language);
  }

  /**
   * The player keeps their place and belongings when the map is saved anew.
   * @param {string} key
   * @param {any} loaded
   */
  async enter(key, loaded) {
    // The client shares what it loads, and playing changes it.
    this.map = structuredClone(loaded);
    this.level = this.map.elevations[this.map.start.elevation];
    this.level.objects = this.level.objects.map((one) => (one.pid === PLAYER_PID ? (this.player ??= one) : one));
    if (this.player) this.engine.$world.player = this.player;
    const { scripts, problems } = await this.engine.$enterMap(key, this.map);
    this.#scripts = scripts;
    for (const problem of problems) say(`${problem.key}: ${problem.error}`);
  }

  /** @param {GameObject} object */
  canUse(object) {
    return !(object.flags & NO_BLOCK) && (this.#scripts.has(object) || object.subtype === "container");
  }

  /** @param {number} hex */
  walkTo(hex) {
    return this.#act((player) => this.#walk(player, (reached) => reached === hex));
  }

  /** @param {GameObject} object */
  use(object) {
    return this.#act(async (player) => {
      if (!(await this.#walk(player, (hex) => hexDistance(hex, object.tile) === 1))) return;
      player.rotation = hexDirection(player.tile, object.tile);
      if (object.type === "critter") object.rotation = hexDirection(object.tile, player.tile);
      const event = object.type === "critter" ? "talk_p_proc" : "use_p_proc";
      const overridden = await this.#scripts.get(object)?.$send(event, { source: player });
      if (overridden) return;
      if (object.subtype === "container") await this.#loot(object, player);
      if (object.subtype === "door") {
        while (object.frame + 1 < this.#art.frames(object.art).length) await this.#nextFrame(object);
        object.flags |= NO_BLOCK;
        await this.#walk(player, (hex) => hex === object.tile);
      }
    });
  }

  /** @param {(player: GameObject) => Promise<unknown>} action */
  async #act(action) {
    if (this.busy || !this.player) return;
    this.busy = true;
    await action(this.player).finally(() => (this.busy = false));
  }

  /**
   * @param {GameObject} container
   * @param {GameObject} player
   */
  async #loot(container, player) {
    for (const item of container.inventory ?? [])
      say(`+${item.quantity} ${(await this.#client.proto(item.pid))?.name}`);
    this.engine.move_obj_inven_to_obj(container, player);
  }

  /** @param {GameObject} object */
  async #nextFrame(object) {
    await new Promise((resolve) => setTimeout(resolve, 1000 / this.#art.fps(object.art)));
    const frames = this.#art.frames(object.art, object.rotation);
    object.frame = (object.frame + 1) % frames.length;
    object.x += frames[object.frame].step.x;
    object.y += frames[object.frame].step.y;
  }

  /**
   * Resolves to whether there was a way.
   * @param {GameObject} walker
   * @param {(hex: number) => boolean} isGoal
   */
  async #walk(walker, isGoal) {
    const path = this.#findPath(walker.tile, isGoal);
    walker.art = WALKING;
    for (const tile of path ?? []) {
      const [from, to] = [hexCenter(walker.tile), hexCenter(tile)];
      walker.rotation = hexDirection(walker.tile, tile);
      while (Math.abs(walker.x) < Math.abs(to.x - from.x)) await this.#nextFrame(walker);
      Object.assign(walker, { tile, x: 0, y: 0 });
    }
    Object.assign(walker, { art: STANDING, frame: 0 });
    return path !== undefined;
  }

  /**
   * Searches breadth first, so the path is a shortest one.
   * @param {number} start
   * @param {(hex: number) => boolean} isGoal
   */
  #findPath(start, isGoal) {
    const blocked = new Set(this.level.objects.filter(({ flags }) => !(flags & NO_BLOCK)).map(({ tile }) => tile));
    /** @type {Map<number, number[]>} */
    const paths = new Map([[start, []]]);
    for (const [hex, path] of paths) {
      if (isGoal(hex)) return path;
      for (let rotation = 0; rotation < 6; rotation++) {
        const next = hexNeighbor(hex, rotation);
        if (next >= 0 && !blocked.has(next) && !paths.has(next)) paths.set(next, [...path, next]);
      }
    }
  }
}
