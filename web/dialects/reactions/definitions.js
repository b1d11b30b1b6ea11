// The sections of all loaded files, as one table.

import { Float, ScriptError } from "../../runtime/ssl.js";
import { checkVersion } from "../host.js";

/**
 * A whole number is an int and a `Float` a float. `undefined` is none.
 * @typedef {any} Value
 *
 * @typedef {object} ReactionsFile
 * @property {number} version
 * @property {Record<string, Record<string, boolean | number | string>>} sections
 * @property {Record<string, string[]>} [floats]
 */

const LONGEST_LIST = 10_000;
/** @type {Map<string, Value>} */
const NO_KEYS = new Map();

export class Definitions {
  /** @type {Map<string, Map<string, Value>>} */
  #sections = new Map();

  /**
   * As in the games, a later file adds to a section and replaces its keys.
   * @param {ReactionsFile} file
   */
  load(file) {
    checkVersion(file, "reactions");
    const floats = new Map(Object.entries(file.floats ?? {}));
    for (const [section, keys] of Object.entries(file.sections)) {
      for (const [key, value] of Object.entries(keys)) {
        const isFloat = typeof value === "number" && (!Number.isInteger(value) || floats.get(section)?.includes(key));
        this.set(section, key, isFloat ? new Float(value) : value);
      }
    }
  }

  /**
   * @param {string} section
   * @param {string} key
   * @param {Value} value
   */
  set(section, key, value) {
    this.#sections.set(section, (this.#sections.get(section) ?? new Map()).set(key, value));
  }

  /**
   * @param {string} section
   * @returns {ReadonlyMap<string, Value>}
   */
  keys(section) {
    return this.#sections.get(section) ?? NO_KEYS;
  }

  /**
   * @param {string} section
   * @param {string} key
   */
  get(section, key) {
    return this.keys(section).get(key);
  }

  /**
   * Gives a key's value from the section, or else from the nearest one that it `Extends`.
   * @param {string} section
   * @param {string} key
   */
  inherited(section, key) {
    let owner = section;
    for (let hops = 0; hops <= this.#sections.size; hops++) {
      const [value, parent] = [this.get(owner, key), this.get(owner, "Extends")];
      if (value !== undefined || !parent) return value;
      owner = parent;
    }
    throw new ScriptError(`\`${section}\` extends itself`);
  }

  /**
   * The keys that start a list's items: `Action0`, `Action1` and so on, for the prefix `Action`.
   * @param {(key: string) => Value} read
   * @param {string} prefix
   */
  static items(read, prefix) {
    const length = Number(read(`Num${prefix}s`) ?? 0);
    if (length > LONGEST_LIST)
      throw new ScriptError(`\`Num${prefix}s\` is ${length}; a list has at most ${LONGEST_LIST} items`);
    return Array.from({ length }, (_, index) => prefix + index);
  }

  /**
   * The values of a list without fields.
   * @param {string} section
   * @param {string} prefix
   * @returns {Value[]}
   */
  list(section, prefix, { inherit = false } = {}) {
    const read = (/** @type {string} */ key) => (inherit ? this.inherited(section, key) : this.get(section, key));
    return Definitions.items(read, prefix).map(read);
  }

  /**
   * A section's reactions: its own or inherited ones, then those of its reaction sets.
   * @param {string} section
   */
  reactions(section) {
    const owners = [section, ...this.list(section, "ReactionSet", { inherit: true })];
    return owners
      .flatMap((owner) => this.list(owner, "Reaction", { inherit: true }))
      .map((/** @type {string} */ name) => {
        const rule = this.get(name, "Rule");
        return {
          name,
          event: /** @type {string | undefined} */ (this.get(rule, "Event")),
          additive: this.get(rule, "Additive") === true,
          conditions: this.list(rule, "Condition"),
          actions: this.list(name, "Action"),
        };
      });
  }
}
