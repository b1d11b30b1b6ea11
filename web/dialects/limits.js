// Stops a script that would run, or recurse, for ever.

import { ScriptError } from "../runtime/ssl.js";

const DEEPEST = 200;

export class Limits {
  #stepLimit;
  #depth = 0;
  #steps = 0;

  /** @param {number} stepLimit Each outermost step may lead to this many steps. */
  constructor(stepLimit = 1_000_000) {
    this.#stepLimit = stepLimit;
  }

  /**
   * @template T
   * @param {string} name The error calls what is running by this name.
   * @param {() => T} work
   */
  step(name, work) {
    this.#steps = this.#depth === 0 ? 0 : this.#steps + 1;
    if (this.#steps > this.#stepLimit) throw new ScriptError(`stopped at the limit of ${this.#stepLimit} steps`);
    if (this.#depth === DEEPEST) throw new ScriptError(`stopped at a depth of ${DEEPEST}, in \`${name}\``);
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }
}
