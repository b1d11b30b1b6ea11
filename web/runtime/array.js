// One of sfall's arrays: a list, or a map that keeps its keys in order.

import { bitsOf, typeOf } from "./arguments.js";

/** @typedef {import("./ssl.js").Value} Value */

const MAX_LENGTH = 100_000;
const MAX_STRING = 1023;
export const [IS_MAP, KEEPS_VALUES] = [1, 2];
/** -3 sorts downwards. */
const [SORT, REVERSE, SHUFFLE, SORT_BY_VALUE, SORT_DOWN_BY_VALUE] = [-2, -4, -5, -6, -7];

/** @param {Value} value */
const stored = (value) => (typeof value === "string" ? value.slice(0, MAX_STRING) : value);

/**
 * Equal for two values exactly when they have one type and the same bits.
 * @param {Value} value
 */
export const identity = (value) => (typeOf(value) === 1 ? value : `${typeOf(value)}:${bitsOf(value)}`);

/**
 * By type first; an element that was never set comes before all.
 * @type {(a: Value, b: Value) => number}
 */
export function compare(a, b) {
  const rank = (/** @type {Value} */ value) => (value === null ? 0 : typeOf(value));
  return rank(a) - rank(b) || Number(a > b) - Number(a < b);
}

export class SfallArray {
  /** @type {Value[]} A list has null where nothing was set, which reads as 0 but is not found by a scan for 0. */
  values = [];
  /** @type {Value[]} */
  keys = [];
  /** @type {Map<Value, number>} */
  #positions = new Map();

  /** @param {number} flags */
  constructor(flags) {
    this.flags = flags;
    this.isMap = (flags & IS_MAP) !== 0;
  }

  /** @type {(keys: Value[], values: Value[]) => this} */
  assign(keys, values) {
    [this.keys, this.values] = [keys, values.map(stored)];
    this.#positions = new Map(keys.map((key, position) => [identity(key), position]));
    return this;
  }

  /** @param {Value} key */
  get(key) {
    const position = this.isMap ? this.#positions.get(identity(key)) : typeof key === "string" ? 0 : Math.trunc(key);
    return this.values[position ?? -1] ?? 0;
  }

  /**
   * @param {Value} key
   * @param {Value} value
   * @param {boolean} zeroRemoves
   */
  set(key, value, zeroRemoves) {
    if (!this.isMap) {
      if (typeof key === "number" && key >= 0 && key < this.values.length) this.values[key] = stored(value);
      return;
    }
    const position = this.#positions.get(identity(key));
    const keepsValues = (this.flags & KEEPS_VALUES) !== 0;
    if (value === 0 && zeroRemoves && !keepsValues) {
      if (position !== undefined) this.#removeAt(position);
    } else if (position === undefined) {
      if (this.keys.length >= MAX_LENGTH) return;
      this.#positions.set(identity(stored(key)), this.keys.push(stored(key)) - 1);
      this.values.push(stored(value));
    } else if (!keepsValues) {
      this.values[position] = stored(value);
    }
  }

  /** @param {number} position */
  #removeAt(position) {
    this.#positions.delete(identity(this.keys.splice(position, 1)[0]));
    this.values.splice(position, 1);
    for (let later = position; later < this.keys.length; later++)
      this.#positions.set(identity(this.keys[later]), later);
  }

  /** @param {number} position */
  keyAt(position) {
    return this.isMap ? (this.keys[position] ?? 0) : position;
  }

  /** @param {Value} value */
  scan(value) {
    const wanted = identity(value);
    const position = this.values.findIndex((candidate) => identity(candidate) === wanted);
    return position < 0 ? -1 : this.keyAt(position);
  }

  /**
   * A map can only shrink.
   * @param {number} length
   */
  resize(length) {
    const before = this.values.length;
    if (this.isMap) return void this.assign(this.keys.slice(0, length), this.values.slice(0, length));
    this.values.length = Math.min(length, MAX_LENGTH);
    this.values.fill(null, before);
  }

  /**
   * Does what a negative length asks of `resize_array`, and tells whether it means anything.
   * @param {number} action
   * @param {import("./random.js").Random} random
   */
  reorder(action, random) {
    if (action < (this.isMap ? SORT_DOWN_BY_VALUE : SHUFFLE)) return false;
    const [first, second] = this.isMap && action > SORT_BY_VALUE ? [this.keys, this.values] : [this.values, this.keys];
    const order = [...this.values.keys()];
    if (action === SHUFFLE) {
      for (let end = order.length - 1; end > 0; end--) {
        const other = random.below(end + 1);
        [order[end], order[other]] = [order[other], order[end]];
      }
    } else if (action !== REVERSE) {
      order.sort((a, b) => compare(first[a], first[b]) || (this.isMap ? compare(second[a], second[b]) : 0));
    }
    if (![SORT, SORT_BY_VALUE, SHUFFLE].includes(action)) order.reverse();
    const pick = (/** @type {Value[]} */ from) => order.map((position) => from[position]);
    this.assign(this.isMap ? pick(this.keys) : [], pick(this.values));
    return true;
  }
}
