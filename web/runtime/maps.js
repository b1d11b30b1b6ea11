// Starting a game and a map as the engine does.

import { normalizeKey } from "../client/resolve.js";
import { findOwn, instanceOf } from "./instance.js";
import { fetchScript } from "./scripts.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {{key: string, self: any, error: unknown}} Problem */
/** @typedef {{key: string, self: any, locals: number[], isSystem: boolean}} Placed */

export const GAME_VARIABLES = "data/vault13.gam";
const [MAP_ENTER, MAP_UPDATE] = ["map_enter_p_proc", "map_update_p_proc"];
/** A script's own start-up code ends in `start`. That is no event, so `script_action` is 0. */
const LOADING = "";

/** @type {(objects: any[]) => any[]} */
export const withContents = (objects) => objects.flatMap((object) => [object, ...withContents(object.inventory ?? [])]);

/** @type {(target: Map<number, unknown>, values: number[]) => void} */
function fill(target, values) {
  target.clear();
  values.forEach((value, number) => target.set(number, value));
}

/** @type {(gam: any) => number[] | undefined} */
const valuesOf = (gam) => gam?.variables.map((/** @type {{value: number}} */ { value }) => value);

/**
 * The engine goes by the name in a map's header, and not by its file's.
 * @type {(key: string, map: {name?: string}) => string}
 */
function variablesKey(key, { name }) {
  const named = name === undefined ? key : key.replace(/[^/]*$/, () => name.toLowerCase());
  return `${named.replace(/\.map[^/]*$/, "")}.gam`;
}

/**
 * The map's own script, then the others in the order of its lists. A spatial script's object is its record.
 * @param {any} map
 * @returns {Placed[]}
 */
function placedScripts(map) {
  const objects = withContents(map.elevations.flatMap((/** @type {any} */ { objects }) => objects));
  const owners = new Map(objects.map((object) => [object.sid, object]));
  // Of two records with one sid, the engine only ever finds the first.
  const firsts = new Map([...map.scripts].reverse().map((/** @type {any} */ record) => [record.sid, record]));
  const found = map.scripts.filter((/** @type {any} */ record) => firsts.get(record.sid) === record);
  const placed = found.map((/** @type {any} */ record) => {
    const { script, sid, type, local_var_offset: offset, local_var_count: count } = record;
    const locals = map.saved_game && offset >= 0 ? map.local_vars.slice(offset, offset + count) : [];
    return { key: script, self: type === "spatial" ? record : owners.get(sid), locals, isSystem: type === "system" };
  });
  const own = { key: map.script, self: map, locals: [], isSystem: true };
  return [own, ...placed].filter(({ key, self }) => key && self);
}

/** @type {import("./engine.js").Functions} */
export const mapFunctions = {
  /** Gives the global variables their first values. */
  async $newGame() {
    fill(this.$globals, valuesOf(await this.$assets.load(GAME_VARIABLES)) ?? []);
  },

  /** Replaces the last map's scripts with this one's, and runs their handlers in the order of `mapLoad` in `map.cc`. */
  async $enterMap(path, given) {
    const key = normalizeKey(path);
    const map = given ?? (await this.$assets.load(key));
    if (!map) throw new Error(`${key} is in no layer`);
    const gam = map.saved_game ? undefined : await this.$assets.load(variablesKey(key, map));
    for (const script of [...this.$scripts]) if (instanceOf(script).onMap) script.$remove();
    fill(this.$mapVars, valuesOf(gam) ?? map.global_vars);

    const placed = placedScripts(map);
    const keys = [...new Set(placed.map(({ key }) => key))];
    const modules = new Map(keys.map((key) => [key, fetchScript(this.$assets, key)]));
    await Promise.allSettled(modules.values());

    /** @type {Problem[]} */
    const problems = [];
    /** @type {Map<any, Script>} */
    const scripts = new Map();
    /** @type {Map<Placed, Script>} */
    const loaded = new Map();
    /** @type {Set<Placed>} As in the game, one that fails runs no more, and does not stop the others. */
    const failed = new Set();
    /** @type {(one: Placed, fixedParam: number) => Promise<Script>} */
    const load = async (one, fixedParam) => {
      const script = this.$attach(await modules.get(one.key), one);
      Object.assign(instanceOf(script), { onMap: true, isSystem: one.isSystem });
      fill(instanceOf(script).locals, one.locals);
      scripts.set(one.self, script);
      loaded.set(one, script);
      await script.$send(LOADING, { fixedParam });
      return script;
    };
    /** @type {(receivers: Placed[], handler: string, fixedParamOf: (one: Placed) => number) => Promise<void>} */
    const send = async (receivers, handler, fixedParamOf) => {
      for (const one of receivers.filter((one) => !failed.has(one))) {
        try {
          const fixedParam = fixedParamOf(one);
          const script = loaded.get(one) ?? (await load(one, fixedParam));
          if (this.$scripts.has(script)) await script.$send(handler, { fixedParam });
        } catch (error) {
          failed.add(one);
          problems.push({ key: one.key, self: one.self, error });
        }
      }
    };
    /** @type {(one: Placed, handler: string) => boolean} */
    const has = (one, handler) => loaded.has(one) && Boolean(findOwn(/** @type {Script} */ (loaded.get(one)), handler));
    /** @type {(handler: string) => Placed[]} */
    const othersWith = (handler) => placed.filter((one) => one.self !== map && has(one, handler));

    // The map's own script gets each event, in `start` if it lacks the handler. A `fixed_param` stays once it is set.
    const [own, isFirstVisit] = [placed.filter(({ self }) => self === map), Number(!map.saved_game)];
    await send(own, MAP_ENTER, () => isFirstVisit);
    await send(placed, "start", ({ self }) => (self === map ? isFirstVisit : 0));
    await send(othersWith(MAP_ENTER), MAP_ENTER, () => isFirstVisit);
    await send(own, MAP_UPDATE, () => isFirstVisit);
    await send(othersWith(MAP_UPDATE), MAP_UPDATE, (one) => (has(one, MAP_ENTER) ? isFirstVisit : 0));
    return { scripts, problems };
  },
};
