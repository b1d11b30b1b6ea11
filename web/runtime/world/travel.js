// Leaving and entering maps. A map that is left keeps its state, and the party takes its scripts along.

import { HEXES_A_ROW, isHex } from "../../client/geometry.js";
import { normalizeKey } from "../../client/resolve.js";
import { findOwn, instanceOf } from "../instance.js";
import { NAME_FILES } from "./prototypes.js";
import { CRITTER, engineOf, withContents } from "./state.js";

/** @typedef {import("../engine.js").Engine} Engine */
/** @typedef {import("./state.js").World} World */
/** @typedef {import("./state.js").GameObject} GameObject */

export const WORLD_MAP = "data/worldmap.txt";
const GVAR_LOAD_MAP_INDEX = 27;
const TICKS_A_DAY = 24 * 60 * 60 * 10;
const [TOWN, MAP, INVISIBLE] = [0, 1, -66];
/** Scripts that send one another from map to map would otherwise never let go. */
const MOST_JOURNEYS = 20;
/** The scripts of new objects get ids from here on, which no map's own have. */
const FIRST_NEW_SID = 0x0700_0000;

/** @type {<T>(value: T) => T} QuickJS has no `structuredClone`. */
const copy = (value) => JSON.parse(JSON.stringify(value));

/** @type {(world: World, number: number) => {area: any, entrance: any}[]} */
export function entrancesTo({ areas, mapTable }, number) {
  const name = mapTable[number]?.name.toLowerCase();
  const entrances = areas.flatMap((area) => area.entrances.map((/** @type {any} */ entrance) => ({ area, entrance })));
  return entrances.filter(({ entrance }) => entrance.map.toLowerCase() === name);
}

/** @param {World} world */
export function mapNumber({ mapTable, mapKey, map }) {
  const listed = mapTable.findIndex(({ key }) => key === mapKey);
  return listed >= 0 ? listed : (map.id ?? -1);
}

/** @type {(area: any, state: number) => void} A town becomes known before it becomes visited. */
function markArea(area, state) {
  area.visited = state === 2 && !area.visited ? 1 : state;
}

/**
 * Sends an event to the scripts that have its handler. One that fails does not stop the others.
 * @type {(engine: Engine, scripts: import("../ssl.js").Script[], handler: string) => Promise<void>}
 */
export async function sendToAll(engine, scripts, handler) {
  for (const script of scripts) {
    if (!engine.$scripts.has(script) || !findOwn(script, handler)) continue;
    try {
      await script.$send(handler);
    } catch (error) {
      engine.$world.problems.push({ key: instanceOf(script).key, self: instanceOf(script).self, error });
    }
  }
}

/**
 * Writes the variables and the scripts into the map's JSON, as the game does into its saved map.
 * @param {Engine} engine
 */
function putAway(engine) {
  /** @type {World} */
  const world = engine.$world;
  const { map } = world;
  const travellers = withContents([world.player, ...world.party]);
  for (const traveller of travellers) {
    world.takeOffMap(traveller);
    delete traveller.sid;
  }
  const [records, values] = [/** @type {any[]} */ ([]), /** @type {unknown[]} */ ([])];
  for (const instance of [...engine.$scripts].map(instanceOf)) {
    const { self, key, locals } = instance;
    if (self === map || !self) continue;
    instance.onMap = !travellers.includes(self);
    if (!instance.onMap) continue;
    const count = Math.max(-1, ...locals.keys()) + 1;
    const record = self.type === "spatial" ? self : { type: instance.isSystem ? "system" : "critter", script: key };
    self.sid = FIRST_NEW_SID + records.length;
    records.push(Object.assign(record, { sid: self.sid, local_var_offset: values.length, local_var_count: count }));
    for (let number = 0; number < count; number++) values.push(locals.get(number) ?? 0);
  }
  const owners = new Set([...engine.$scripts].map((script) => instanceOf(script).self));
  for (const object of withContents(world.objects())) if (!owners.has(object)) delete object.sid;
  const variables = Array.from(
    { length: Math.max(-1, ...engine.$mapVars.keys()) + 1 },
    (_, at) => engine.$mapVars.get(at) ?? 0,
  );
  Object.assign(map, {
    saved_game: true,
    scripts: records,
    local_vars: values,
    global_vars: variables,
    leftAt: engine.$clock.ticks,
  });
  if (world.mapKey && world.mapTable[mapNumber(world)]?.saved !== false) world.visited.set(world.mapKey, map);
}

/**
 * Makes a map the world's, and brings the party to its start, unless the client has put them on it.
 * @type {(engine: Engine, key: string, map: any) => Promise<void>}
 */
async function moveInto(engine, key, map) {
  /** @type {World} */
  const world = Object.assign(engine.$world, { map, mapKey: key, destination: undefined });
  for (const elevation of [0, 1, 2]) for (const object of world.objectsOn(elevation)) object.elevation = elevation;
  const { tile, elevation, rotation } = map.start;
  for (const traveller of [world.player, ...world.party]) {
    if (!world.objects().includes(traveller)) world.putOnMap(Object.assign(traveller, { rotation }), tile, elevation);
  }
  const objects = withContents(world.objects());
  for (const owner of objects) for (const item of owner.inventory ?? []) world.owners.set(item, owner);
  const [entrance] = entrancesTo(world, mapNumber(world));
  if (entrance) world.area = world.areas.indexOf(entrance.area);
  await engine.$loadPrototypes(objects.map(({ pid }) => pid).filter((pid) => pid >>> 24 <= CRITTER));
}

/**
 * @param {Engine} base
 * @returns {import("../engine.js").Functions}
 */
export const travelFunctions = (base) => ({
  async $newGame() {
    const tables = ["data/maps.txt", "data/city.txt"].map((key) => this.$assets.load(key));
    const [maps, towns] = await Promise.all([...tables, base.$newGame.call(this), this.$loadMessages(...NAME_FILES)]);
    Object.assign(this.$world, { mapTable: maps?.maps ?? [], areas: copy(towns?.areas ?? []) });
  },

  /** A map that the client gives is played on as it is. Any other is copied, or is as the player left it. */
  async $enterMap(path, given) {
    const [key, engine, world] = [normalizeKey(path), engineOf(this), this.$world];
    const fresh = given ?? (await this.$assets.load(key));
    if (!fresh) throw new Error(`${key} is in no layer`);
    await sendToAll(
      engine,
      [...this.$scripts].filter((script) => instanceOf(script).self),
      "map_exit_p_proc",
    );
    putAway(engine);
    const elevations = () =>
      fresh.elevations.map((/** @type {any} */ level) => ({ ...level, objects: copy(level.objects) }));
    const map = given ?? world.visited.get(key) ?? { ...fresh, elevations: elevations(), scripts: copy(fresh.scripts) };
    await moveInto(engine, key, map);
    const travelling = [...this.$scripts].filter((script) => !instanceOf(script).onMap && instanceOf(script).self);
    const entered = await base.$enterMap.call(engine, key, map);
    await sendToAll(engine, travelling, "map_enter_p_proc");
    return { ...entered, problems: [...entered.problems, ...world.problems.splice(0)] };
  },

  /** Waits for the scripts of new objects, and goes to the map that a script has asked for. It returns the problems. */
  async $settle() {
    /** @type {World} */
    const world = this.$world;
    const problems = [];
    for (let journeys = 0; ; journeys++) {
      while (world.pending.size > 0) await Promise.all(world.pending);
      const { destination } = world;
      // Travel on the world map is the client's, so that request stays until the next map is entered.
      if (destination === WORLD_MAP) return [...problems, ...world.problems.splice(0)];
      world.destination = undefined;
      if (!destination || journeys === MOST_JOURNEYS) return [...problems, ...world.problems.splice(0)];
      const entered = await this.$enterMap(destination).catch((/** @type {unknown} */ error) => ({
        problems: [{ key: destination, error }],
      }));
      problems.push(...entered.problems);
    }
  },

  $refresh(keys) {
    this.$world.prototypes.forget(keys);
    return base.$refresh.call(this, keys);
  },

  load_map(map, entrance) {
    if (typeof map !== "string" && map < 0) return;
    this.$globals.set(GVAR_LOAD_MAP_INDEX, entrance);
    const named = () => `maps/${normalizeKey(map).replace(/\.map$/, "")}.map`;
    this.$world.destination = typeof map === "string" ? named() : this.$world.mapTable[map]?.key;
  },
  world_map() {
    this.$world.destination = WORLD_MAP;
  },
  cur_map_index() {
    return mapNumber(this.$world);
  },
  days_since_visited() {
    const { leftAt } = this.$world.map;
    return leftAt === undefined ? -1 : Math.floor((this.$clock.ticks - leftAt) / TICKS_A_DAY);
  },
  override_map_start(x, y, elevation, rotation) {
    const [world, hex] = [this.$world, HEXES_A_ROW * y + x];
    if (isHex(hex) && world.map.elevations[elevation])
      world.putOnMap(Object.assign(world.player, { rotation }), hex, elevation);
  },
  set_map_start(x, y, elevation, rotation) {
    this.$world.map.start = { tile: HEXES_A_ROW * y + x, elevation, rotation };
  },

  mark_area_known(kind, number, state) {
    const area = kind === TOWN ? this.$world.areas[number] : kind === MAP && entrancesTo(this.$world, number)[0]?.area;
    if (!area) return;
    if (kind === TOWN) area.known = state !== INVISIBLE;
    if (kind === MAP || area.known) markArea(area, kind === MAP ? 2 : state);
  },
  wm_area_set_pos(number, x, y) {
    Object.assign(this.$world.areas[number] ?? {}, { x, y });
  },
  set_car_current_town(number) {
    this.$world.car.area = number;
  },
});
