// What the engine keeps for each script object, out of the way of the script's own names.

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./ssl.js").Value} Value */

/**
 * What a handler can ask about its event.
 * @typedef {object} Details
 * @property {Value} [source]
 * @property {Value} [target]
 * @property {Value} [usedWith]
 * @property {number} [skill]
 * @property {number} [fixedParam]
 */

export class Instance {
  /** @type {string | undefined} */
  key;
  /** @type {Value} */
  self;
  /** @type {Map<number, Value>} */
  locals = new Map();
  /** @type {Details} */
  details = {};
  action = 0;
  overrides = false;
  /** @type {Value} What the script gave `scr_return`. */
  result = 0;
  /** By how much its last roll succeeded. */
  margin = 0;
  /** It goes when the map does. */
  onMap = false;
  /** It is a map's own script or another of the system list, and so cannot read a `local_var`. */
  isSystem = false;

  /** @param {Script} script */
  constructor(script) {
    /** The object that the host holds. */
    this.script = script;
    /** The object that the newest code runs on. After a reload, `script` forwards to it. */
    this.current = script;
  }
}

/** @type {WeakMap<Script, Instance>} */
export const instances = new WeakMap();

/** @param {Script} script */
export function instanceOf(script) {
  const instance = instances.get(script) ?? new Instance(script);
  instances.set(script, instance);
  return instance;
}

/**
 * A script written by hand has no list of its procedures.
 * @param {Script} script
 * @returns {string[]}
 */
export const proceduresOf = (script) =>
  script.$procedures ?? Object.keys(script).filter((name) => typeof script[name] === "function");

/**
 * The procedure of that name in any letter case, as the engine finds them.
 * @param {Script} script
 * @param {string} name
 */
export function findOwn(script, name) {
  const wanted = name.toLowerCase();
  return proceduresOf(script).find((known) => known.toLowerCase() === wanted);
}

/**
 * `try ... finally` for an action that may return a promise.
 * @param {() => Value} action
 * @param {() => void} cleanUp
 */
export function ensure(action, cleanUp) {
  let result;
  try {
    result = action();
    return result instanceof Promise ? result.finally(cleanUp) : result;
  } finally {
    if (!(result instanceof Promise)) cleanUp();
  }
}

/** @type {(value: Value, next: (value: Value) => Value) => Value} */
export const andThen = (value, next) => (typeof value?.then === "function" ? value.then(next) : next(value));
