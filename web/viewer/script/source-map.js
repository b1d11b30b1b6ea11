// Reads a source map, keeping its lines and ignoring its columns.

/** @typedef {{generated: number, source: number, line: number}} Link Lines count from 1. */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/**
 * @param {string} mappings
 * @returns {Link[]}
 */
export function lineLinks(mappings) {
  let [source, line] = [0, 1];
  return mappings.split(";").flatMap((segments, index) =>
    segments
      .split(",")
      .map(numbers)
      .filter((steps) => steps.length >= 4)
      .map((steps) => ({ generated: index + 1, source: (source += steps[1]), line: (line += steps[2]) })),
  );
}

/**
 * Decodes base-64 VLQ. Each digit has five bits of a number, low ones first, and its sixth bit says that more digits
 * follow. The lowest bit of the number is its sign.
 * @param {string} segment
 */
function numbers(segment) {
  const found = [];
  let [value, shift] = [0, 0];
  for (const digit of [...segment].map((letter) => DIGITS.indexOf(letter))) {
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    found.push(value & 1 ? -(value >>> 1) : value >>> 1);
    [value, shift] = [0, 0];
  }
  return found;
}
