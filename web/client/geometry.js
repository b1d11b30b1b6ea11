// Places hexes and squares in one plane of pixels.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

/** A roof is drawn this many pixels above its square. */
export const ROOF_HEIGHT = 96;

/** @type {Readonly<Rectangle>} */
export const FLOOR = { x: 0, y: 0, width: 8000, height: 3600 };
/** A square that has no tile has this tile number. */
export const BLANK_TILE = 1;
export const HEXES_A_ROW = 200;
export const SQUARES_A_ROW = 100;
export const SQUARES = SQUARES_A_ROW ** 2;
/** An object's rotation is an index into these. */
export const DIRECTIONS = ["NE", "E", "SE", "SW", "W", "NW"];

/** A step in each of `DIRECTIONS` changes `across` and `band` by this much. */
// prettier-ignore
const STEPS = [[1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1]];

/**
 * Converts a hex to axial coordinates. Hexes of one band lie side by side on screen, and `across` grows to the right.
 * @param {number} hex
 */
function axial(hex) {
  const across = HEXES_A_ROW - 1 - (hex % HEXES_A_ROW);
  return { across, band: Math.floor(hex / HEXES_A_ROW) - (across >> 1) };
}

/**
 * @param {number} across
 * @param {number} band
 */
const fromAxial = (across, band) => cell(HEXES_A_ROW - 1 - across, band + (across >> 1), HEXES_A_ROW);

/**
 * @param {number} column
 * @param {number} row
 * @param {number} size
 */
const cell = (column, row, size) => (column >= 0 && column < size && row >= 0 && row < size ? row * size + column : -1);

/** @param {number} hex */
export const isHex = (hex) => hex >= 0 && hex < HEXES_A_ROW ** 2;

/**
 * The point at which an object on this hex stands.
 * @param {number} hex
 * @returns {Point}
 */
export function hexCenter(hex) {
  const { across, band } = axial(hex);
  return { x: 32 * across + 16 * band + 32, y: 12 * band + 1198 };
}

/**
 * The hex that holds a point, or -1.
 * @param {number} x
 * @param {number} y
 */
export function hexAt(x, y) {
  const band = Math.floor((y - 1190) / 12);
  const fromLeft = Math.floor(x) - 16 * band - 16;
  const across = Math.floor(fromLeft / 32);
  const [fromMiddle, fromTop] = [fromLeft - 32 * across - 16, Math.floor(y) - 1190 - 12 * band];
  // The corners on either side of a hex's tip belong to the band above.
  if (Math.abs(fromMiddle) > 4 * fromTop) return fromAxial(fromMiddle > 0 ? across + 1 : across, band - 1);
  return fromAxial(across, band);
}

/**
 * The next hex in a direction, or -1 past the edge.
 * @param {number} hex
 * @param {number} rotation Rotations 0 to 5 are NE, E, SE, SW, W and NW.
 */
export function hexNeighbor(hex, rotation) {
  const { across, band } = axial(hex);
  return isHex(hex) ? fromAxial(across + STEPS[rotation][0], band + STEPS[rotation][1]) : -1;
}

/**
 * The fewest steps between two hexes.
 * @param {number} from
 * @param {number} to
 */
export function hexDistance(from, to) {
  const [a, b] = [axial(from), axial(to)];
  const [across, band] = [b.across - a.across, b.band - a.band];
  return Math.max(Math.abs(across), Math.abs(band), Math.abs(across + band));
}

/**
 * The rotation in which a critter on one hex faces another.
 * @param {number} from
 * @param {number} to
 */
export function hexDirection(from, to) {
  const [a, b] = [hexCenter(from), hexCenter(to)];
  if (a.x === b.x) return b.y < a.y ? 0 : 2;
  // The engine divides the screen into equal sectors, by whole degrees.
  const fromEast = Math.trunc((Math.atan2(a.y - b.y, b.x - a.x) * 180) / Math.PI);
  return Math.floor(((450 - fromEast) % 360) / 60);
}

/**
 * The top-left corner of a square's 80 x 36 floor art.
 * @param {number} square
 * @returns {Point}
 */
export function squareCorner(square) {
  const [column, row] = [square % SQUARES_A_ROW, Math.floor(square / SQUARES_A_ROW)];
  return { x: 4752 - 48 * column + 32 * row, y: 12 * column + 24 * row };
}

/**
 * The square that a hex lies on.
 * @param {number} hex
 */
export const squareOf = (hex) => Math.floor(hex / HEXES_A_ROW / 2) * SQUARES_A_ROW + ((hex % HEXES_A_ROW) >> 1);

/**
 * The floor square that holds a point, or -1. For a roof, add `ROOF_HEIGHT` to `y`.
 * @param {number} x
 * @param {number} y
 */
export function squareAt(x, y) {
  const [right, down] = [Math.floor(x) - 4752, Math.floor(y) - 12];
  return cell(0 - Math.floor((3 * right - 4 * down) / 192), Math.floor((right + 4 * down) / 128), SQUARES_A_ROW);
}
