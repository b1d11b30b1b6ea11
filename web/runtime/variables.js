// Numbered variables. One that was never set is 0.

import { bitsOf, checked, floatOfBits } from "./arguments.js";
import { instanceOf } from "./instance.js";
import { normalize } from "./ssl.js";

/** @typedef {import("./ssl.js").Script} Script */

/** @type {(script: Script, name: string | number) => boolean} */
function isSfallName(script, name) {
  if (typeof name !== "string" || name.length === 8) return true;
  script.$warn(`the name of an sfall global must have 8 characters, and "${name}" has ${name.length}`);
  return false;
}

/** @type {(script: Script, name: string | number) => number} */
const sfallGlobal = (script, name) => (isSfallName(script, name) ? (script.$sfallGlobals.get(name) ?? 0) : 0);

/** @type {import("./engine.js").Functions} */
export const variableFunctions = {
  global_var(number) {
    return this.$globals.get(number) ?? 0;
  },
  set_global_var(number, value) {
    this.$globals.set(number, normalize(value));
  },
  map_var(number) {
    return this.$mapVars.get(number) ?? 0;
  },
  set_map_var(number, value) {
    this.$mapVars.set(number, normalize(value));
  },
  local_var(number) {
    return instanceOf(this).locals.get(number) ?? 0;
  },
  set_local_var(number, value) {
    instanceOf(this).locals.set(number, normalize(value));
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
