// Making scripts, sending them events, and replacing their code.

import { normalizeKey } from "../client/resolve.js";
import { andThen, findOwn, instanceOf, instances, proceduresOf } from "./instance.js";
import { prepareMessages } from "./messages.js";

/** @typedef {import("./ssl.js").Script} Script */

/** `script_action` is the position here. */
const HANDLERS = `- start spatial description pickup drop use use_obj_on use_skill_on - - talk critter combat damage
map_enter map_exit create destroy - - look_at timed_event map_update push is_dropping combat_is_starting combat_is_over`
  .split(/\s/)
  .map((event) => (event === "start" ? event : `${event}_p_proc`));

/** @type {(module: any) => ((engine: object) => Script) & {messages?: import("./messages.js").NamedFiles}} */
function factoryOf(module) {
  const factory = module?.default ?? module;
  if (typeof factory === "function") return factory;
  throw new TypeError("a script's default export must be a function that takes an engine");
}

/** @type {(module: any, engine: object) => Script} */
function instantiate(module, engine) {
  const script = factoryOf(module)(engine);
  if (Object.prototype.isPrototypeOf.call(engine, script)) return script;
  throw new TypeError("a script's default export must return an object whose prototype is the engine");
}

/** @type {(assets: import("./assets.js").Assets, key: string) => Promise<unknown>} */
export async function fetchScript(assets, key) {
  const module = await assets.load(key);
  if (!module) throw new Error(`${key} is in no layer`);
  await prepareMessages(assets, key, factoryOf(module).messages);
  return module;
}

/** @param {Script} script */
const variablesOf = (script) =>
  Object.fromEntries(Object.entries(script).filter(([, value]) => typeof value !== "function"));

/**
 * Makes one object a view of another. What only the old code had stays, hidden, for a procedure that is paused in it.
 * @param {Script} old
 * @param {Script} fresh
 */
function forward(old, fresh) {
  for (const name of Object.keys(old)) Object.defineProperty(old, name, { enumerable: false });
  for (const [name, { enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(fresh))) {
    const set = (/** @type {unknown} */ value) => void (fresh[name] = value);
    Object.defineProperty(old, name, { get: () => fresh[name], set, enumerable, configurable: true });
  }
}

/**
 * An engine function that answers from the event in hand, and is a stub when the host did not say.
 * @param {string} name
 * @param {(instance: import("./instance.js").Instance) => unknown} read
 * @returns {import("./engine.js").Functions}
 */
const detail = (name, read) => ({
  [name]() {
    return read(instanceOf(this)) ?? this.$stub(name, []);
  },
});

/** @type {import("./engine.js").Functions} */
export const scriptFunctions = {
  /** Makes a script from a module or its default export. */
  $attach(module, { self, key } = {}) {
    const script = instantiate(module, this);
    Object.assign(instanceOf(script), { self, key: key && normalizeKey(key) });
    this.$scripts.add(script);
    return script;
  },

  /** Loads a script by key, with the messages that it uses, and attaches it. */
  async $load(key, { self } = {}) {
    return this.$attach(await fetchScript(this.$assets, normalizeKey(key)), { self, key });
  },

  /** Takes in changed assets: messages, and the code of loaded scripts. */
  async $refresh(/** @type {string[]} */ keys) {
    await this.$assets.refresh(keys);
    for (const script of [...this.$scripts]) {
      const { key } = instanceOf(script);
      if (key !== undefined && keys.includes(key)) script.$reload(await fetchScript(this.$assets, key));
    }
  },

  /** A mistake that the game would log and survive. */
  $warn() {},

  // The rest are called on a script.

  $reload(module) {
    const instance = instanceOf(this);
    const [{ variables }, shared] = [this.$variables(), new Map(this.$exports)];
    const fresh = instantiate(module, Object.getPrototypeOf(this));
    // What the new code schedules on loading, the old code already did.
    this.$clock.forget(instanceOf(fresh));
    instances.set(fresh, instance);
    for (const name of Object.keys(variablesOf(fresh))) {
      if (Object.hasOwn(variables, name)) fresh[name] = variables[name];
    }
    for (const [name, value] of shared) if (typeof value !== "function") this.$exports.set(name, value);
    for (const old of new Set([instance.script, instance.current])) forward(old, fresh);
    instance.current = fresh;
  },

  $remove() {
    this.$clock.forget(instanceOf(this));
    this.$scripts.delete(instanceOf(this).script);
  },

  /** The variables by name, and the `local_var`s by number. */
  $variables() {
    const { current, locals } = instanceOf(this);
    return { variables: variablesOf(current), locals: Object.fromEntries(locals) };
  },

  $procedureNames() {
    return proceduresOf(instanceOf(this).current);
  },

  /** Runs a handler, and tells whether it called `script_overrides`. Without the handler, `start` runs. */
  $send(handler, details = {}) {
    const instance = instanceOf(this);
    const action = Math.max(HANDLERS.indexOf(handler.toLowerCase()), 0);
    Object.assign(instance, { action, details, overrides: false });
    const name = findOwn(instance.current, handler) ?? findOwn(instance.current, "start");
    return andThen(name && instance.current[name](), () => instance.overrides);
  },

  script_action() {
    return instanceOf(this).action;
  },
  script_overrides() {
    instanceOf(this).overrides = true;
  },
  fixed_param() {
    return instanceOf(this).details.fixedParam ?? 0;
  },
  ...detail("self_obj", ({ self }) => self),
  ...detail("source_obj", ({ details }) => details.source),
  ...detail("target_obj", ({ details, self }) => details.target ?? self),
  ...detail("obj_being_used_with", ({ details }) => details.usedWith),
  ...detail("action_being_used", ({ details }) => details.skill),
};
