// What `vaultbake run` sets up before a script runs.

import { instanceOf } from "./instance.js";
import { $eq, Float } from "./ssl.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {number | string | {float: number}} Typed */
/** @typedef {{name: string, number: number | null, value: Typed}} Assignment */
/** @typedef {{name: string, arguments: (Typed | null)[], value: Typed}} Stub */

/** @param {Typed} value */
const valueOf = (value) => (typeof value === "object" ? new Float(value.float) : value);

/**
 * An engine that gives these results. One that names arguments outranks one that names fewer; then the later wins.
 * @param {Engine} base
 * @param {Stub[]} stubs
 * @returns {Engine}
 */
export function withStubs(base, stubs) {
  const engine = Object.create(base);
  const named = (/** @type {Stub} */ stub) => stub.arguments.filter((argument) => argument !== null).length;
  for (const stub of [...stubs].sort((a, b) => named(a) - named(b))) {
    const otherwise = engine[stub.name];
    engine[stub.name] = function (/** @type {unknown[]} */ ...args) {
      const fits = stub.arguments.every((wanted, index) => wanted === null || $eq(valueOf(wanted), args[index]));
      return fits ? valueOf(stub.value) : otherwise.apply(this, args);
    };
  }
  return engine;
}

/**
 * @param {Script} script
 * @param {Assignment} assignment
 * @param {string[]} globalNames By number.
 */
export function assign(script, { name, number, value }, globalNames) {
  /** @type {(names: string[]) => number} */
  const position = (names) => names.findIndex((known) => known.toLowerCase() === name);
  // Imports are the script's own properties too, but hidden.
  const own = Object.entries(Object.getOwnPropertyDescriptors(script))
    .filter(([known, { value }]) => known[0] !== "$" && typeof value !== "function")
    .map(([known]) => known);
  /** @type {Record<string, Map<number, unknown>>} A preset keeps its type, unlike what a script stores. */
  const numbered = { global: script.$globals, map: script.$mapVars, local: instanceOf(script).locals };
  if (number !== null && name === "variable") {
    if (number >= own.length) throw new Error(`the script has no variable ${number}; it has ${own.length}`);
    script[own[number]] = valueOf(value);
  } else if (number !== null) numbered[name].set(number, valueOf(value));
  else if (position(own) >= 0) script[own[position(own)]] = valueOf(value);
  else if (position(globalNames) >= 0) numbered.global.set(position(globalNames), valueOf(value));
  else throw new Error(`the script has no variable \`${name}\`; it has: ${own.join(", ") || "none"}`);
}
