// Values and engine calls as text.

import { normalize } from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */

/**
 * A value as a script would write it.
 * @param {Value} value
 */
export function describe(value) {
  return typeof value === "string" ? JSON.stringify(value) : String(normalize(value));
}

/**
 * One line of a trace.
 * @param {string} name
 * @param {Value[]} args
 */
export const describeCall = (name, args) => `${name}(${args.map(describe).join(", ")})`;
