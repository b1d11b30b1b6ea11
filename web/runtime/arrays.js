// sfall's arrays, which scripts know by number.

import { checked } from "./arguments.js";
import { compare, identity, IS_MAP, SfallArray } from "./array.js";

/** @typedef {import("./ssl.js").Value} Value */

/** The compiler brackets an array literal that lies inside another with these flags. */
const [OPENS_INNER_LITERAL, CLOSES_INNER_LITERAL] = [32, 64];
const ALL_SAVED = "...all_arrays...";

export class Arrays {
  /** @type {Map<number, SfallArray>} */
  byId = new Map();
  /** @type {Set<number>} Those that last until the end of the frame. */
  temporary = new Set();
  /** @type {Map<Value, {key: Value, id: number}>} */
  saved = new Map();
  nextId = 1;
  /** The array that `arrayexpr` fills is the last of `open`, or else the newest. */
  newest = 0;
  /** @type {number[]} */
  open = [];

  /** @type {(length: number, flags: number) => number} */
  create(length, flags) {
    const [id, array] = [this.nextId++, new SfallArray(length < 0 ? flags | IS_MAP : flags & ~IS_MAP)];
    array.resize(Math.max(length, 0));
    if (flags & OPENS_INNER_LITERAL)
      this.open.push(...(this.open.length === 0 && this.newest ? [this.newest] : []), id);
    this.byId.set(id, array);
    this.newest = id;
    return id;
  }

  /** @type {(length: number, flags: number) => number} */
  createTemporary(length, flags) {
    if (flags & CLOSES_INNER_LITERAL) {
      this.open.pop();
      if (this.open.length === 1) [this.newest] = this.open.splice(0);
      return 0;
    }
    const id = this.create(length, flags);
    this.temporary.add(id);
    return id;
  }

  /**
   * A temporary list, as an engine function returns one.
   * @param {Value[]} values
   */
  fromList(values) {
    const id = this.createTemporary(0, 0);
    this.byId.get(id)?.assign([], values);
    return id;
  }

  /** @param {number} id */
  free(id) {
    this.unsave(id);
    this.byId.delete(id);
  }

  freeTemporary() {
    this.temporary.forEach((id) => this.free(id));
    this.temporary.clear();
  }

  /** @type {(key: Value, id: number) => void} */
  save(key, id) {
    if (!this.byId.has(id)) return;
    if (key === 0) return this.unsave(id);
    this.temporary.delete(id);
    this.saved.set(identity(key), { key, id });
  }

  /** @param {number} id */
  unsave(id) {
    for (const [name, entry] of this.saved) if (entry.id === id) this.saved.delete(name);
  }

  /** @param {Value} key */
  load(key) {
    if (key === ALL_SAVED) return this.fromList([...this.saved.values()].map((entry) => entry.key).sort(compare));
    return this.saved.get(identity(key))?.id ?? 0;
  }

  /** @type {(key: Value, value: Value) => void} */
  addToLiteral(key, value) {
    const array = this.byId.get(this.open.at(-1) ?? this.newest);
    if (array && !array.isMap && key >= array.values.length) array.resize(array.values.length + 1);
    array?.set(key, value, false);
  }
}

/** @type {(body: (arrays: Arrays, ...args: Value[]) => Value) => import("./arguments.js").EngineFunction} */
const onArrays = (body) =>
  function (...args) {
    return body(this.$arrays, ...args);
  };

export const arrayFunctions = checked({
  create_array: ["ii", -1, onArrays((arrays, length, flags) => arrays.create(length, flags))],
  temp_array: ["ii", -1, onArrays((arrays, length, flags) => arrays.createTemporary(length, flags))],
  fix_array: ["i", 0, onArrays((arrays, id) => void arrays.temporary.delete(id))],
  free_array: ["i", 0, onArrays((arrays, id) => arrays.free(id))],
  save_array: ["vi", 0, onArrays((arrays, key, id) => arrays.save(key, id))],
  load_array: ["v", -1, onArrays((arrays, key) => arrays.load(key))],
  arrayexpr: ["vv", 0, onArrays((arrays, key, value) => arrays.addToLiteral(key, value))],
  len_array: ["i", 0, onArrays((arrays, id) => arrays.byId.get(id)?.values.length ?? -1)],
  set_array: ["ivv", 0, onArrays((arrays, id, key, value) => arrays.byId.get(id)?.set(key, value, true))],
  scan_array: ["iv", -1, onArrays((arrays, id, value) => arrays.byId.get(id)?.scan(value) ?? -1)],
  get_array: [
    "kv",
    0,
    onArrays((arrays, id, key) => {
      if (typeof id !== "string") return arrays.byId.get(id)?.get(key);
      return typeof key === "number" ? id.charAt(key) : 0;
    }),
  ],
  array_key: [
    "ii",
    0,
    onArrays((arrays, id, position) => {
      const array = arrays.byId.get(id);
      if (!array || position < -1 || position > array.values.length) return 0;
      return position === -1 ? Number(array.isMap) : array.keyAt(position);
    }),
  ],
  resize_array: [
    "ii",
    0,
    function (id, length) {
      const array = this.$arrays.byId.get(id);
      if (!array || length === -1) return;
      if (length >= 0) array.resize(length);
      else if (!array.reorder(length, this.$random)) this.$warn(`resize_array has no action ${length} for this array`);
    },
  ],
});
