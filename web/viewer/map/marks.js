// Lines over a map, in the map's coordinates.

import { hexAt, hexCenter, squareCorner } from "../../client/index.js";

/** @typedef {import("../../client/index.js").Rectangle} Rectangle */
/** @typedef {CanvasRenderingContext2D} Pen */

export const ACCENT = "#f0b44c";
/** The corners are measured from a hex's centre, and go clockwise from the lower left. */
// prettier-ignore
const HEX_CORNERS = [[-16, 4], [-16, -4], [0, -8], [16, -4], [16, 4], [0, 8]];
// prettier-ignore
const SQUARE_CORNERS = [[0, 12], [48, 0], [80, 24], [32, 36]];
/** At a smaller zoom, the grid's lines would hide the map. */
const LEAST_GRID_ZOOM = 0.4;

/** @type {(pen: Pen, x: number, y: number, corners: number[][]) => void} */
function trace(pen, x, y, corners) {
  corners.forEach(([right, down], index) => pen[index === 0 ? "moveTo" : "lineTo"](x + right, y + down));
}

/** @type {(pen: Pen, center: import("../../client/index.js").Point) => void} Adds a hex's outline to the pen's path. */
export const addHex = (pen, { x, y }) => trace(pen, x, y, HEX_CORNERS);

/**
 * Makes a hex's outline the pen's path.
 * @param {Pen} pen
 * @param {import("../../client/index.js").Point} center
 */
export function hexPath(pen, { x, y }) {
  pen.beginPath();
  trace(pen, x, y, HEX_CORNERS);
  pen.closePath();
}

/**
 * Makes a square's outline the pen's path.
 * @param {Pen} pen
 * @param {number} square
 * @param {number} [height] The outline is drawn this far above the floor.
 */
export function squarePath(pen, square, height = 0) {
  const { x, y } = squareCorner(square);
  pen.beginPath();
  trace(pen, x, y - height, SQUARE_CORNERS);
  pen.closePath();
}

/** @type {(pen: Pen, area: Rectangle, zoom: number) => void} */
export function drawGrid(pen, area, zoom) {
  if (zoom < LEAST_GRID_ZOOM) return;
  // Its neighbours draw a hex's other three sides.
  const sides = HEX_CORNERS.slice(0, 4);
  pen.strokeStyle = `rgb(255 255 255 / ${Math.min(zoom, 1) * 0.22})`;
  for (let y = area.y - 12; y < area.y + area.height + 12; y += 12) {
    pen.beginPath();
    for (let x = area.x - 32; x < area.x + area.width + 32; x += 32) {
      // This samples the row of pixels where a hex has its full width, so that no step lands on a tip.
      const hex = hexAt(x, Math.round((y - 10) / 12) * 12 + 10);
      if (hex >= 0) trace(pen, hexCenter(hex).x, hexCenter(hex).y, sides);
    }
    pen.stroke();
  }
}

/** @type {(pen: Pen, hex: number) => void} */
export function drawHover(pen, hex) {
  if (hex < 0) return;
  hexPath(pen, hexCenter(hex));
  pen.strokeStyle = "rgb(255 255 255 / 0.6)";
  pen.stroke();
}

/** @type {(pen: Pen, hex: number, box: Rectangle | undefined) => void} */
export function drawSelection(pen, hex, box) {
  const width = pen.lineWidth;
  pen.save();
  hexPath(pen, hexCenter(hex));
  pen.fillStyle = `${ACCENT}40`;
  pen.fill();
  if (box) pen.rect(box.x - 2, box.y - 2, box.width + 4, box.height + 4);
  // A dark line under the bright one shows on any ground.
  Object.assign(pen, { strokeStyle: "#000a", lineWidth: 3.5 * width }).stroke();
  Object.assign(pen, { strokeStyle: ACCENT, lineWidth: 1.5 * width }).stroke();
  pen.restore();
}
