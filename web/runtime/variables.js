// Numbered variables. One that was never set is 0.

import { bitsOf, checked, floatOfBits } from "./arguments.js";
import { instanceOf } from "./instance.js";
import { Float, normalize } from "./ssl.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./ssl.js").Value} Value */

/** @type {(script: Script, name: string | number) => boolean} */
function isSfallName(script, name) {
  if (typeof name !== "string" || name.length === 8) return true;
  script.$warn(`the name of an sfall global must have 8 characters, and "${name}" has ${name.length}`);
  return false;
}

/** @type {(script: Script, name: string | number) => number} */
const sfallGlobal = (script, name) => (isSfallName(script, name) ? (script.$sfallGlobals.get(name) ?? 0) : 0);

/** The game keeps where a string lies in its script's table, which a module does not have. */
const PLACE_OF_A_STRING = 6;

/**
 * A numbered variable is 32 bits with no type, and is read as an integer. An object keeps its address, so it survives.
 * @type {(script: Script, kind: string, number: number, given: Value) => Value}
 */
function stored(script, kind, number, given) {
  const value = normalize(given);
  const isString = typeof value === "string";
  if (!isString && !(value instanceof Float)) return value;
  const lost = isString
    ? "a string, and will give a meaningless number"
    : "a float, and will give its bits as an integer";
  script.$warn(`${kind}_var(${number}) cannot hold ${lost}`);
  return isString ? PLACE_OF_A_STRING : bitsOf(value);
}

/** @type {import("./engine.js").Functions} */
export const variableFunctions = {
  global_var(number) {
    return this.$globals.get(number) ?? 0;
  },
  set_global_var(number, value) {
    this.$globals.set(number, stored(this, "global", number, value));
  },
  map_var(number) {
    return this.$mapVars.get(number) ?? 0;
  },
  set_map_var(number, value) {
    this.$mapVars.set(number, stored(this, "map", number, value));
  },
  local_var(number) {
    const { isSystem, locals } = instanceOf(this);
    if (!isSystem) return locals.get(number) ?? 0;
    this.$warn("a map's script has no local variables, so local_var gives -1; use map_var");
    return -1;
  },
  set_local_var(number, value) {
    instanceOf(this).locals.set(number, stored(this, "local", number, value));
  },

  // sfall keeps 32 bits and no type.
  ...checked({
    set_sfall_global: [
      "kn",
      0,
      function (name, value) {
        if (isSfallName(this, name)) this.$sfallGlobals.set(name, bitsOf(value));
      },
    ],
    get_sfall_global_int: [
      "k",
      0,
      function (name) {
        return sfallGlobal(this, name);
      },
    ],
    get_sfall_global_float: [
      "k",
      0,
      function (name) {
        return floatOfBits(sfallGlobal(this, name));
      },
    ],
  }),
};
