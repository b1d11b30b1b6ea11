// What the game and sfall's settings decide before any script runs.

import { normalizeKey } from "../client/resolve.js";

/**
 * Values of `[Misc]` in `ddraw.ini`, under its own names.
 * @typedef {object} Ddraw
 * @property {string} [ExtraGameMsgFileList]
 * @property {string | number} [StartYear]
 * @property {string | number} [StartMonth]
 * @property {string | number} [StartDay]
 */

/**
 * The month and the day count from 0, and `ticks` from that day's midnight.
 * @typedef {{year: number, month: number, day: number, ticks: number}} Start
 */

export const MONTH_LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/** @type {Record<number, Start>} At 7:21 on 5 December 2161, and at 8:24 on 25 July 2241. */
const STARTS = {
  1: { year: 2161, month: 11, day: 4, ticks: 264_600 },
  2: { year: 2241, month: 6, day: 24, ticks: 302_400 },
};
const FIRST_LISTED_FILE = 0x2000;

/** @type {(game: number, ddraw: Ddraw) => Start} */
export function startOf(game, { StartYear, StartMonth, StartDay }) {
  const start = STARTS[game];
  if (!start) throw new RangeError(`game must be 1 or 2, not ${game}`);
  /** @type {(typed: string | number | undefined, usual: number) => number} */
  const or = (typed, usual) => (parseInt(`${typed}`) >= 0 ? parseInt(`${typed}`) : usual);
  const month = Math.min(or(StartMonth, start.month), MONTH_LENGTHS.length - 1);
  const day = Math.min(or(StartDay, start.day), MONTH_LENGTHS[month] - 1);
  return { ...start, year: or(StartYear, start.year), month, day };
}

/**
 * Message files, as `game/x`, by the number that `message_str_game` takes. In the list, `name:5` sets the count.
 * @param {Ddraw} ddraw
 * @returns {Map<number, string>}
 */
export function listedMessageFiles({ ExtraGameMsgFileList: list = "" }) {
  const files = new Map();
  let next = 0;
  for (const entry of list.split(",")) {
    const [name, number] = entry.split(":").map((part) => part.trim());
    if (number !== undefined) next = parseInt(number) || 0;
    if (name && !files.has(FIRST_LISTED_FILE + next)) files.set(FIRST_LISTED_FILE + next, `game/${normalizeKey(name)}`);
    next += 1;
  }
  return files;
}
