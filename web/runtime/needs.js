// What `vaultbake needs` asks of a client's engine module.

import { createEngine } from "./engine.js";
import { implemented } from "./recording.js";
import { withWorld } from "./world/index.js";

const HOST_GLOBALS = `window self document location localStorage console process fetch addEventListener setTimeout
setInterval requestAnimationFrame URL URLSearchParams TextDecoder EventTarget HTMLElement Image Audio`.split(/\s/);

/**
 * Stands in for the browser and for packages, so that a module loads without them. Whatever is done to it gives itself.
 * @type {any}
 */
export const inert = new Proxy(function () {}, {
  get(_, name) {
    if (name === Symbol.toPrimitive) return () => "";
    if (name === Symbol.iterator) return () => [].values();
    return name === "then" ? undefined : inert;
  },
  set: () => true,
  apply: () => inert,
  // A subclass keeps its own methods.
  construct: (_target, _args, made) => (made === inert ? inert : Object.create(made.prototype)),
});

/**
 * All along the prototype chain, but for getters, which may need a running game.
 * @type {(object: object | null) => string[]}
 */
function namesOf(object) {
  if (!object) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(([, { get }]) => !get);
  return [...own.map(([name]) => name), ...namesOf(Object.getPrototypeOf(object))];
}

/** @type {(exported: any, base: object) => any} */
function engineOf(exported, base) {
  if (typeof exported !== "function" || exported === inert) return exported;
  if (/^class\b/.test(String(exported))) return exported.prototype;
  // Further arguments may be callbacks that become engine functions.
  return exported(base, ...Array(exported.length).fill(() => 0));
}

/**
 * The default export, and any with "engine" in its name, may be an engine, a class, or a function that makes an
 * engine. Exported functions count as engine functions too.
 * @param {string} [path]
 * @param {boolean} [hasWorld] Whether the world layer counts as done.
 */
export async function implementedBy(path, hasWorld = false) {
  for (const name of HOST_GLOBALS) /** @type {any} */ (globalThis)[name] ??= inert;
  const [base, module] = [hasWorld ? withWorld(createEngine()) : createEngine(), path ? await import(path) : {}];
  const engines = Object.keys(module).filter((name) => /^default$|engine/i.test(name) && !(name in base));
  const holders = [module, ...(await Promise.all(engines.map((name) => engineOf(module[name], base) ?? {})))];
  const ownFunctions = (/** @type {Record<string, any>} */ holder) =>
    namesOf(holder).filter((name) => holder[name] !== base[name] && typeof holder[name] === "function");
  return { ssl: [base, ...holders].flatMap(implemented), others: holders.flatMap(ownFunctions) };
}
