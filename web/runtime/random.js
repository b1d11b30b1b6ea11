// Random numbers as the engine makes them: Park and Miller's generator, behind a shuffling table.

const MODULUS = 0x7fffffff;
const MULTIPLIER = 16807;
const TABLE_SIZE = 32;
const WARM_UP = 8;

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = (seed >>> 0) % MODULUS || 1;
    this.table = Array.from({ length: WARM_UP + TABLE_SIZE }, () => this.#step()).slice(WARM_UP);
    this.last = this.state;
  }

  #step() {
    return (this.state = (this.state * MULTIPLIER) % MODULUS);
  }

  /** @param {number} count */
  below(count) {
    const slot = this.last % TABLE_SIZE;
    [this.last, this.table[slot]] = [this.table[slot], this.#step()];
    return this.last % count;
  }
}

/** @type {import("./engine.js").Functions} */
export const randomFunctions = {
  /** The engine answers a backwards range with its first number. */
  random(low, high) {
    const [min, max] = [low | 0, high | 0];
    const drawn = this.$random.below(Math.abs(max - min) + 1);
    return min <= max ? min + drawn : min;
  },
};
