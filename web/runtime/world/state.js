// All that the world layer keeps, and the plainest questions about its objects.

import { instanceOf, instances } from "../instance.js";
import { Float } from "../ssl.js";
import { Prototypes } from "./prototypes.js";

export { withContents } from "../maps.js";

/** @typedef {import("../ssl.js").Script} Script */
/** @typedef {import("../ssl.js").Value} Value */
/** @typedef {Record<string, any>} GameObject It has the fields of an object in a map's JSON, and an `elevation`. */

/**
 * @typedef {object} Preferences
 * @property {number} gameDifficulty From 0 for easy to 2 for hard.
 * @property {number} combatDifficulty
 * @property {number} violence From 0 to 3.
 * @property {number} languageFilter
 * @property {Record<string, string | number>} ini Values for `get_ini_setting`, under keys such as `ddraw.ini|Misc|X`.
 */

export const FLAG = {
  hidden: 0x1,
  noBlock: 0x10,
  multihex: 0x800,
  glass: 0x2_0000,
  leftHand: 0x100_0000,
  rightHand: 0x200_0000,
  worn: 0x400_0000,
};
export const [ITEM, CRITTER, SCENERY, WALL] = [0, 1, 2, 3];
const PLAYER_PID = 0x100_0000;
const MIDDLE_HEX = 20_100;
const FULL_TANK = 80_000;

/** @type {(value: Value) => boolean} */
export const isObject = (value) => typeof value === "object" && value !== null && !(value instanceof Float);
/** @type {(object: Value) => number} A map and a spatial script have no type. */
export const typeOfObject = (object) => (object?.pid === undefined ? -1 : object.pid >>> 24);
export const isCritter = (/** @type {Value} */ object) => typeOfObject(object) === CRITTER;

/** @type {(object: GameObject, flag: number, isOn: unknown, field?: string) => void} */
export function setFlag(object, flag, isOn, field = "flags") {
  object[field] = (isOn ? (object[field] ?? 0) | flag : (object[field] ?? 0) & ~flag) >>> 0;
}

/**
 * An engine function whose first argument is an object. The engine answers `otherwise` for none.
 * @param {Value} otherwise
 * @param {(this: Script, object: GameObject, ...rest: Value[]) => Value} body
 * @returns {(this: Script, object: Value, ...rest: Value[]) => Value}
 */
export const onObject = (otherwise, body) =>
  function (object, ...rest) {
    return isObject(object) ? body.call(this, object, ...rest) : otherwise;
  };

/** @type {(caller: Script) => import("../engine.js").Engine} In an engine function, `this` may be a script. */
export const engineOf = (caller) => (instances.has(caller) ? Object.getPrototypeOf(caller) : caller);

/** @type {(caller: Script, object: Value) => Script | undefined} */
export const scriptOf = (caller, object) => [...caller.$scripts].find((script) => instanceOf(script).self === object);

export class World {
  /** @type {GameObject} A client may put an object of its own here. */
  player = {
    pid: PLAYER_PID,
    type: "critter",
    name: "Player",
    fid: PLAYER_PID,
    tile: MIDDLE_HEX,
    elevation: 0,
    rotation: 0,
    frame: 0,
    flags: 0,
  };
  /** @type {GameObject[]} The player is not among them. */
  party = [];
  /** @type {any} The map's JSON, which scripts change. Until one is entered, it is an empty map. */
  map = { elevations: [{ objects: [this.player] }, { objects: [] }, { objects: [] }] };
  /** @type {string | undefined} */
  mapKey;
  /** @type {Map<string, any>} The maps that the player has left, as they were then. */
  visited = new Map();
  /** @type {string | undefined} The key of the map that a script has asked for, or that of the world map. */
  destination;
  /** @type {any[]} The entries of `maps.txt`. */
  mapTable = [];
  /** @type {any[]} The entries of `city.txt`, which scripts change. */
  areas = [];
  area = -1;
  car = { area: -1, fuel: FULL_TANK, trunk: 0, tank: FULL_TANK, isDriven: false };
  /** @type {Map<string, number>} The squares of the world map that are known (1) or visited (2), as `column,row`. */
  squares = new Map();

  experience = 0;
  level = 1;
  isSneaking = false;
  /** @type {Set<number>} */
  traits = new Set();
  /** @type {Set<number>} */
  taggedSkills = new Set();
  /** @type {Map<number, number>} The number of the player's kills, by their kind. */
  kills = new Map();

  /** @type {{text: string, over?: GameObject}[]} The last messages, and the object over which one floats. */
  messages = [];
  /** @type {Record<string, any>} What scripts have asked to have shown or played. */
  screen = { lightLevel: 100, isFaded: false, isInterfaceOff: false, barterModifier: 0, isGameOver: false };

  /** @type {WeakMap<GameObject, GameObject>} Who carries each carried object. */
  owners = new WeakMap();
  /** @type {WeakMap<GameObject, import("./stats.js").Sheet>} */
  sheets = new WeakMap();
  /** @type {Set<Promise<unknown>>} Scripts that are being loaded for new objects. */
  pending = new Set();
  /** @type {import("../maps.js").Problem[]} What went wrong with those. */
  problems = [];

  /**
   * @param {import("../assets.js").Assets} assets
   * @param {import("../clock.js").Clock} clock
   * @param {Partial<Preferences>} preferences
   */
  constructor(assets, clock, preferences) {
    this.prototypes = new Prototypes(assets);
    this.clock = clock;
    this.preferences = {
      gameDifficulty: 1,
      combatDifficulty: 1,
      violence: 3,
      languageFilter: 0,
      ini: {},
      ...preferences,
    };
  }

  /** @type {(elevation: number) => GameObject[]} */
  objectsOn(elevation) {
    return this.map.elevations[elevation]?.objects ?? [];
  }

  /** @type {() => GameObject[]} */
  objects() {
    return [0, 1, 2].flatMap((elevation) => this.objectsOn(elevation));
  }

  /** @type {(tile: number, elevation: number) => GameObject[]} */
  objectsAt(tile, elevation) {
    return this.objectsOn(elevation).filter((object) => object.tile === tile);
  }

  /** @param {GameObject} object */
  takeOffMap(object) {
    const objects = this.objectsOn(object.elevation);
    if (objects.includes(object)) objects.splice(objects.indexOf(object), 1);
  }

  /** @type {(object: GameObject, tile: number, elevation: number) => void} */
  putOnMap(object, tile, elevation) {
    if (object.elevation !== elevation) this.takeOffMap(object);
    if (!this.objectsOn(elevation).includes(object)) this.objectsOn(elevation).push(object);
    Object.assign(object, { tile, elevation });
  }
}
