// The engine's generator: Park and Miller's, behind a shuffling table. A seed gives the numbers that it gives in the game.

const MODULUS = 0x7fffffff;
const TABLE_SIZE = 32;
const WARM_UP = 8;

/**
 * Schrage's product, which is still to be brought into range.
 * @param {number} state
 */
const multiply = (state) => 16807 * (state % 127773) - 2836 * Math.trunc(state / 127773);

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.max(seed | 0, 1);
    /** @type {number[]} */
    this.table = [];
    for (let step = 0; step < TABLE_SIZE + WARM_UP; step++) {
      // While seeding, the game masks the sign off where the textbook adds the modulus.
      this.state = multiply(this.state) & MODULUS;
      this.table.unshift(this.state);
    }
    this.table.length = TABLE_SIZE;
    this.last = this.table[0];
  }

  /** @param {number} count */
  below(count) {
    const slot = this.last % TABLE_SIZE;
    this.state = (multiply(this.state) + MODULUS) % MODULUS;
    [this.last, this.table[slot]] = [this.table[slot], this.state];
    return this.last % count;
  }
}

/** @type {import("./engine.js").Functions} */
export const randomFunctions = {
  random(low, high) {
    const [min, max] = [low | 0, high | 0];
    const drawn = this.$random.below(Math.abs(max - min) + 1);
    return min <= max ? min + drawn : min;
  },
};
