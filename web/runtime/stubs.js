// An engine in which every function is a stub.

import { FUNCTIONS } from "./functions.js";
import { $true, normalize } from "./ssl.js";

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

/**
 * Scheduled calls go to `answer` too, as `call_in`, `call_when`, `cancel` and `cancelall`.
 * @param {(name: string, args: Value[]) => Value} answer Gives the result of each call.
 * @returns {Record<string, any>}
 */
export function createStubs(answer) {
  const stubs = FUNCTIONS.map(({ name }) => [name, (/** @type {Value[]} */ ...args) => answer(name, args)]);
  return {
    ...Object.fromEntries(stubs),
    $callAfter: (/** @type {string} */ name, /** @type {Value} */ seconds) => answer("call_in", [name, seconds]),
    $callWhen: (/** @type {string} */ name, /** @type {() => Value} */ holds) =>
      answer("call_when", [name, $true(holds())]),
    $cancel: (/** @type {string} */ name) => answer("cancel", [name]),
    $cancelAll: () => answer("cancelall", []),
  };
}
