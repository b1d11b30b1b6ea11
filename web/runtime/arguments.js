// sfall checks its functions' arguments; on a wrong one it logs, returns an error value, and the script goes on.

import { Float, normalize } from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */
/** @typedef {(this: import("./ssl.js").Script, ...args: Value[]) => Value} EngineFunction */

/**
 * As sfall's `typeof`: 1 is an integer or an object, 2 a float and 3 a string.
 * @param {Value} value
 */
export const typeOf = (value) => (typeof value === "string" ? 3 : value instanceof Float ? 2 : 1);

/** @type {Record<string, {types: number[], description: string}>} */
const KINDS = {
  i: { types: [1], description: "an integer" },
  n: { types: [1, 2], description: "a number" },
  s: { types: [3], description: "a string" },
  k: { types: [1, 3], description: "an integer or a string" },
  v: { types: [1, 2, 3], description: "a value" },
};

/**
 * @param {Record<string, [signature: string, onError: number, body: EngineFunction]>} table
 *   A signature has a letter of `KINDS` for each argument; those in upper case may be left out.
 * @returns {import("./engine.js").Functions}
 */
export function checked(table) {
  /** @type {import("./engine.js").Functions} */
  const functions = {};
  for (const [name, [signature, onError, body]] of Object.entries(table)) {
    const kinds = [...signature.toLowerCase()].map((letter) => KINDS[letter]);
    const required = signature.replace(/[A-Z]/g, "").length;
    functions[name] = function (...given) {
      const args = given.map(normalize);
      if (args.length < required || args.length > kinds.length) {
        this.$warn(`${name} cannot take ${args.length} argument(s)`);
        return onError;
      }
      const wrong = args.findIndex((value, index) => !kinds[index].types.includes(typeOf(value)));
      if (wrong < 0) return body.apply(this, args) ?? 0;
      this.$warn(`argument ${wrong + 1} of ${name} is not ${kinds[wrong].description}`);
      return onError;
    };
  }
  return functions;
}

const scratch = new DataView(new ArrayBuffer(4));

/**
 * The 32 bits that hold a number, as an integer.
 * @param {Value} value
 * @returns {Value}
 */
export function bitsOf(value) {
  if (!(value instanceof Float)) return value;
  scratch.setFloat32(0, value.value);
  return scratch.getInt32(0);
}

/** @param {number} bits */
export function floatOfBits(bits) {
  scratch.setInt32(0, bits);
  return new Float(scratch.getFloat32(0));
}
