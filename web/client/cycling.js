// The palette entries that the engine animates.

/** A palette's JSON has these cycles too, but a mod's palette need not be among its assets. */
const CYCLES = [
  { name: "slime", first: 229, count: 4, stepMs: 200 },
  { name: "monitors", first: 233, count: 5, stepMs: 100 },
  { name: "slow_fire", first: 238, count: 5, stepMs: 200 },
  { name: "fast_fire", first: 243, count: 5, stepMs: 142 },
  { name: "shore", first: 248, count: 6, stepMs: 200 },
  { name: "alarm", first: 254, count: 1, stepMs: 33 },
];

/**
 * The colours of a sprite's page at a moment.
 * @param {Uint8Array} palette It has 256 RGBA entries, as they are at time 0.
 * @param {number} time It is in milliseconds.
 * @returns {Uint8Array}
 */
export function paletteAt(palette, time) {
  const now = palette.slice();
  for (const { name, first, count, stepMs } of CYCLES) {
    const step = Math.floor(time / stepMs);
    if (name === "alarm") now[first * 4] = Math.abs((step % 30) - 15) * 16;
    else {
      for (let index = 0; index < count; index++) {
        const from = (first + index) * 4;
        now.set(palette.subarray(from, from + 4), (first + ((index + step) % count)) * 4);
      }
    }
  }
  return now;
}

/**
 * Gives a mask with one bit for each of the named cycles.
 * @param {string[]} names
 */
export const cycleBits = (names) => CYCLES.reduce((bits, { name }, bit) => bits | (+names.includes(name) << bit), 0);

/**
 * The bits of the cycles that take a step between two times.
 * @param {number} from
 * @param {number} to
 */
export const steppedBits = (from, to) =>
  CYCLES.reduce((bits, { stepMs }, bit) => bits | (+(Math.floor(from / stepMs) !== Math.floor(to / stepMs)) << bit), 0);
