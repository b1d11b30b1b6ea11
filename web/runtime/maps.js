// Starting a game and a map as the engine does.

import { normalizeKey } from "../client/resolve.js";
import { findOwn, instanceOf } from "./instance.js";
import { fetchScript } from "./scripts.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {{key: string, self: any, error: unknown}} Problem */

export const GAME_VARIABLES = "data/vault13.gam";
const MAP_ENTER = "map_enter_p_proc";

/** @type {(objects: any[]) => any[]} */
const withContents = (objects) => objects.flatMap((object) => [object, ...withContents(object.inventory ?? [])]);

/** @type {(target: Map<number, unknown>, values: number[]) => void} */
function fill(target, values) {
  target.clear();
  values.forEach((value, number) => target.set(number, value));
}

/** @type {(gam: any) => number[] | undefined} */
const valuesOf = (gam) => gam?.variables.map((/** @type {{value: number}} */ { value }) => value);

/**
 * The map's own script, then the others in the order of its lists. A spatial script's object is its record.
 * @param {any} map
 * @returns {{key: string, self: any, locals: number[]}[]}
 */
function placedScripts(map) {
  const objects = withContents(map.elevations.flatMap((/** @type {any} */ { objects }) => objects));
  const owners = new Map(objects.map((object) => [object.sid, object]));
  const placed = map.scripts.map((/** @type {any} */ record) => {
    const { script, sid, type, local_var_offset: offset, local_var_count: count } = record;
    const locals = map.saved_game && offset >= 0 ? map.local_vars.slice(offset, offset + count) : [];
    return { key: script, self: type === "spatial" ? record : owners.get(sid), locals };
  });
  return [{ key: map.script, self: map, locals: [] }, ...placed].filter(({ key, self }) => key && self);
}

/** @type {import("./engine.js").Functions} */
export const mapFunctions = {
  /** Gives the global variables their first values. */
  async $newGame() {
    fill(this.$globals, valuesOf(await this.$assets.load(GAME_VARIABLES)) ?? []);
  },

  /**
   * Replaces the last map's scripts with this one's, and runs their `start` and `map_enter_p_proc`.
   * As in the game, one that fails does not stop the others.
   */
  async $enterMap(path, given) {
    const key = normalizeKey(path);
    const map = given ?? (await this.$assets.load(key));
    if (!map) throw new Error(`${key} is in no layer`);
    const gam = map.saved_game ? undefined : await this.$assets.load(key.replace(/\.map$/, ".gam"));
    for (const script of [...this.$scripts]) if (instanceOf(script).onMap) script.$remove();
    fill(this.$mapVars, valuesOf(gam) ?? map.global_vars);

    /** @type {Problem[]} */
    const problems = [];
    /** @type {Map<any, Script>} */
    const scripts = new Map();
    /** @type {(key: string, self: any, action: () => unknown) => Promise<unknown>} */
    const attempt = async (key, self, action) => {
      try {
        await action();
      } catch (error) {
        problems.push({ key, self, error });
      }
    };
    const enter = (/** @type {Script} */ script) => script.$send(MAP_ENTER, { fixedParam: Number(!map.saved_game) });

    const placed = placedScripts(map);
    const keys = [...new Set(placed.map(({ key }) => key))];
    const modules = new Map(keys.map((key) => [key, fetchScript(this.$assets, key)]));
    await Promise.allSettled(modules.values());
    for (const { key, self, locals } of placed) {
      await attempt(key, self, async () => {
        const script = this.$attach(await modules.get(key), { self, key });
        instanceOf(script).onMap = true;
        fill(instanceOf(script).locals, locals);
        scripts.set(self, script);
        await script.$send("start");
        if (self === map) await enter(script);
      });
    }
    for (const { key, self } of placed) {
      const script = scripts.get(self);
      if (script && self !== map && findOwn(script, MAP_ENTER)) await attempt(key, self, () => enter(script));
    }
    return { scripts, problems };
  },
};
