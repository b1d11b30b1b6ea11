// How far an elevation's content reaches.

import { BLANK_TILE, FLOOR, hexCenter, squareCorner } from "../../client/geometry.js";
import { drawOrder } from "../../client/index.js";

const MARGIN = 60;
/** This leaves room for what stands on the floor's far edge. */
const HEADROOM = 180;

/**
 * @param {import("../../client/index.js").DrawnMap["elevations"][number] | undefined} elevation
 * @returns {import("../../client/index.js").Rectangle}
 */
export function extentOf(elevation) {
  const squares = (elevation?.floor ?? []).flatMap((tile, square) => (tile === BLANK_TILE ? [] : squareCorner(square)));
  // Objects count only without a floor: unseen ones, such as those that stop scrolling, lie far out.
  const points = squares.length > 0 ? squares : drawOrder(elevation?.objects ?? []).map(({ tile }) => hexCenter(tile));
  if (points.length === 0) return FLOOR;
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - HEADROOM];
  return { x, y, width: Math.max(...xs) + 80 + MARGIN - x, height: Math.max(...ys) + 36 + MARGIN - y };
}
