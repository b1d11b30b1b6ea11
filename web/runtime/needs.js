// What `vaultbake needs` asks of a client's engine module.

import { createEngine } from "./engine.js";
import { implemented } from "./recording.js";

/**
 * The default export may be an engine, a class, or a function that makes an engine from the base one.
 * Named exports count as engine functions too.
 * @param {Record<string, any>} [module]
 */
export async function implementedBy(module = {}) {
  const [base, given] = [createEngine(), module.default];
  const isClass = typeof given === "function" && /^class\b/.test(String(given));
  const engine = isClass ? given.prototype : typeof given === "function" ? await given(base) : given;
  return [...new Set([base, module, engine ?? {}].flatMap(implemented))];
}
