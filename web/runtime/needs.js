// What `vaultbake needs` asks of a client's engine module.

import { createEngine } from "./engine.js";
import { implemented } from "./recording.js";

/**
 * All along the prototype chain, but for getters, which may need a running game.
 * @type {(object: object | null) => string[]}
 */
function namesOf(object) {
  if (!object) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(([, { get }]) => !get);
  return [...own.map(([name]) => name), ...namesOf(Object.getPrototypeOf(object))];
}

/**
 * The default export may be an engine, a class, or a function that makes an engine from the base one.
 * Named exports count as engine functions too.
 * @param {Record<string, any>} [module]
 */
export async function implementedBy(module = {}) {
  const [base, given] = [createEngine(), module.default];
  const isClass = typeof given === "function" && /^class\b/.test(String(given));
  const engine = isClass ? given.prototype : typeof given === "function" ? await given(base) : given;
  const holders = [module, engine ?? {}];
  const ownFunctions = (/** @type {Record<string, any>} */ holder) =>
    namesOf(holder).filter((name) => holder[name] !== base[name] && typeof holder[name] === "function");
  return { ssl: [base, ...holders].flatMap(implemented), others: holders.flatMap(ownFunctions) };
}
