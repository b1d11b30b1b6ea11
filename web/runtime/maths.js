// sfall's maths, in 32-bit floats.

import { checked } from "./arguments.js";
import { $floor, Float } from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */

/** @type {(operation: (...operands: number[]) => number) => (...args: Value[]) => Float} */
const toFloat =
  (operation) =>
  (...args) =>
    new Float(operation(...args.map(Math.fround)));

/** @type {(round: (value: number) => number) => (value: Value) => number} */
const toInteger = (round) => (value) => $floor(new Float(round(Math.fround(value))));

export const mathsFunctions = checked({
  sqrt: ["n", 0, toFloat(Math.sqrt)],
  sin: ["n", 0, toFloat(Math.sin)],
  cos: ["n", 0, toFloat(Math.cos)],
  tan: ["n", 0, toFloat(Math.tan)],
  arctan: ["nn", 0, toFloat(Math.atan2)],
  log: ["n", 0, toFloat(Math.log)],
  exponent: ["n", 0, toFloat(Math.exp)],
  abs: ["n", 0, (value) => (value instanceof Float ? new Float(Math.abs(+value)) : Math.abs(value) | 0)],
  ceil: ["n", 0, toInteger(Math.ceil)],
  floor2: ["n", 0, toInteger(Math.floor)],
  // Halves go away from zero.
  round: ["n", 0, toInteger((value) => Math.sign(value) * Math.round(Math.abs(value)))],
});
