// State as plain JSON, and back.

import { SfallArray } from "./array.js";
import { instanceOf } from "./instance.js";
import { Float } from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */
/** @typedef {import("./ssl.js").Script} Script */

const VERSION = 1;
const SHARED = ["globals", "mapVars", "sfallGlobals", "exports"];

/** @type {(script: Script, value: Value) => unknown} */
function encode(script, value) {
  // As text, because JSON has no infinity and no negative zero.
  if (value instanceof Float) return { float: Object.is(+value, -0) ? "-0" : String(+value) };
  return typeof value === "object" && value !== null ? { object: script.$saveObject(value) } : value;
}

/** @type {(script: Script, saved: any) => Value} */
function decode(script, saved) {
  if (typeof saved !== "object" || saved === null) return saved;
  return "float" in saved ? new Float(Number(saved.float)) : script.$restoreObject(saved.object);
}

/** @type {(script: Script, entries: Iterable<[Value, Value]>) => unknown[][]} */
const encodeEntries = (script, entries) =>
  [...entries].filter(([, value]) => typeof value !== "function").map(([key, value]) => [key, encode(script, value)]);

/** @type {(script: Script, target: Map<Value, Value>, entries: [Value, unknown][]) => void} */
function refill(script, target, entries) {
  for (const [key, value] of target) if (typeof value !== "function") target.delete(key);
  for (const [key, value] of entries) target.set(key, decode(script, value));
}

/** @type {(saved: any, kind: string) => void} */
function checkFormat(saved, kind) {
  if (saved?.kind !== kind) throw new TypeError(`this is not a saved ${kind}`);
  if (saved.version !== VERSION) throw new TypeError(`cannot restore version ${saved.version} of a saved ${kind}`);
}

/** @type {import("./engine.js").Functions} */
export const savingFunctions = {
  /** Only the host knows how to name one of its objects. Unless it says, they come back as 0. */
  $saveObject: () => null,
  $restoreObject: () => 0,

  /** A script's variables, `local_var`s and timers. */
  $save() {
    const instance = instanceOf(this);
    /** @type {import("./clock.js").Clock} */
    const { ticks, timers } = this.$clock;
    return {
      kind: "script",
      version: VERSION,
      variables: encodeEntries(this, Object.entries(this.$variables().variables)),
      locals: encodeEntries(this, instance.locals),
      timers: timers
        .filter((timer) => timer.instance === instance)
        .map(({ handler, procedure, fixedParam, due }) => ({
          handler,
          procedure,
          fixedParam: encode(this, fixedParam),
          delay: due - ticks,
        })),
    };
  },

  /** A variable that the code no longer has is dropped, and a new one keeps its value. */
  $restore(saved) {
    checkFormat(saved, "script");
    const [instance, { variables }] = [instanceOf(this), this.$variables()];
    for (const [name, value] of saved.variables) if (Object.hasOwn(variables, name)) this[name] = decode(this, value);
    refill(this, instance.locals, saved.locals);
    this.$clock.remove((/** @type {any} */ task) => task.instance === instance && "due" in task);
    for (const { handler, procedure, fixedParam, delay } of saved.timers) {
      this.$clock.add({ instance, handler, procedure, fixedParam: decode(this, fixedParam) }, delay);
    }
  },

  /** What scripts share: numbered and exported variables, arrays, the time and the random generator. */
  $saveShared() {
    /** @type {import("./arrays.js").Arrays} */
    const { byId, temporary, saved, nextId } = this.$arrays;
    const all = (/** @type {Value[]} */ values) => values.map((value) => encode(this, value));
    return {
      kind: "engine",
      version: VERSION,
      ...Object.fromEntries(SHARED.map((name) => [name, encodeEntries(this, this[`$${name}`])])),
      arrays: [...byId]
        .filter(([id]) => !temporary.has(id))
        .map(([id, { flags, keys, values }]) => ({ id, flags, keys: all(keys), values: all(values) })),
      savedArrays: [...saved.values()].map(({ key, id }) => [encode(this, key), id]),
      nextArray: nextId,
      extraMessageFiles: [...this.$assets.extraFiles],
      ticks: this.$clock.ticks,
      random: { ...this.$random, table: [...this.$random.table] },
    };
  },

  $restoreShared(saved) {
    checkFormat(saved, "engine");
    for (const name of SHARED) refill(this, this[`$${name}`], saved[name]);
    const all = (/** @type {unknown[]} */ values) => values.map((value) => decode(this, value));
    const arrays = Object.assign(this.$arrays, { byId: new Map(), temporary: new Set(), saved: new Map(), open: [] });
    arrays.nextId = saved.nextArray;
    for (const { id, flags, keys, values } of saved.arrays) {
      arrays.byId.set(id, new SfallArray(flags).assign(all(keys), all(values)));
    }
    for (const [key, id] of saved.savedArrays) arrays.save(decode(this, key), id);
    this.$assets.extraFiles = [...saved.extraMessageFiles];
    // Timers keep the time that they have left.
    for (const timer of this.$clock.timers) timer.due += saved.ticks - this.$clock.ticks;
    this.$clock.ticks = saved.ticks;
    Object.assign(this.$random, saved.random, { table: [...saved.random.table] });
  },
};
