// sfall's later functions have no opcode: `sfall_func2("string_find", a, b)` calls the engine's `string_find(a, b)`.

import { FUNCTIONS, METARULES } from "./functions.js";

const KNOWN = new Set(METARULES);
const OPCODES = new Set(FUNCTIONS.map(({ opcode }) => opcode));

/** @type {import("./engine.js").Functions} */
export const metaruleFunctions = {
  metarule_exist: (name) => Number(KNOWN.has(name)),
  opcode_exists: (opcode) => Number(OPCODES.has(opcode)),
  get_metarule_table() {
    return this.$arrays.fromList(METARULES);
  },
};

for (const { name: opcodeName } of FUNCTIONS.filter(({ name }) => name.startsWith("sfall_func"))) {
  metaruleFunctions[opcodeName] = function (name, ...args) {
    // These names are not reserved, so the script may have a procedure or variable of the same one.
    const engine = Object.getPrototypeOf(this);
    return KNOWN.has(name) ? engine[name].apply(this, args) : this.$stub(String(name), args);
  };
}
