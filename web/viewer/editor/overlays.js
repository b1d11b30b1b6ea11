// What the editor draws over a map that the game does not show.

import { hexCenter, hexNeighbor, isHex } from "../../client/geometry.js";
import { ACCENT, addHex, hexPath } from "../map/marks.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {import("../../client/index.js").Rectangle} Rectangle */

export const COLORS = {
  blocked: "#ff504866",
  unreachable: "#8f7bff77",
  exit: "#50e66e",
  spatial: "#5cc8ff",
  start: "#ffffff",
  finding: "#ff8078",
};
/** A larger circle would hide the map, and take long to draw. */
const MOST_RADIUS = 60;

/**
 * @param {Pen} pen
 * @param {number[]} hexes
 * @param {string} color
 * @param {Rectangle} [area] Only the hexes in it are drawn.
 */
export function fillHexes(pen, hexes, color, area) {
  pen.fillStyle = color;
  // The time to fill one path grows faster than its length.
  for (let first = 0; first < hexes.length; first += 200) {
    pen.beginPath();
    for (const { x, y } of hexes.slice(first, first + 200).map(hexCenter)) {
      const isSeen =
        !area || (x > area.x - 16 && x < area.x + area.width + 16 && y > area.y - 8 && y < area.y + area.height + 8);
      if (isSeen) addHex(pen, { x, y });
    }
    pen.fill();
  }
}

/** @type {(pen: Pen, hex: number, text: string, color: string) => void} */
export function drawBadge(pen, hex, text, color) {
  const { x, y } = hexCenter(hex);
  hexPath(pen, { x, y });
  Object.assign(pen, { fillStyle: "#000a", strokeStyle: color, font: "bold 11px sans-serif", textAlign: "center" });
  pen.fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: color }).fillText(text, x, y + 4);
}

/** @type {(pen: Pen, hex: number, radius: number, color: string) => void} */
function drawReach(pen, hex, radius, color) {
  const { x, y } = hexCenter(hex);
  const [middle, steps] = [hexCenter(20_100), Math.min(Math.max(radius, 0), MOST_RADIUS) + 0.5];
  pen.beginPath();
  for (let direction = 0; direction < 6; direction++) {
    const next = hexCenter(hexNeighbor(20_100, direction));
    pen.lineTo(x + (next.x - middle.x) * steps, y + (next.y - middle.y) * steps);
  }
  pen.closePath();
  Object.assign(pen, { strokeStyle: color }).stroke();
}

/**
 * Marks the exits, the spatial scripts and the start, of a published map or an editable one.
 * @param {Pen} pen
 * @param {any} map
 * @param {number} elevation
 * @param {number} [chosenSid]
 */
export function drawLandmarks(pen, map, elevation, chosenSid) {
  /** @type {any[]} */
  const objects = map.elevations[elevation].objects ?? [];
  const exits = objects.filter(({ data, tile }) => data?.map !== undefined && isHex(tile));
  fillHexes(
    pen,
    exits.map(({ tile }) => tile),
    `${COLORS.exit}66`,
  );
  for (const { type, sid, tile, radius, elevation: own = 0 } of map.scripts ?? []) {
    if (type !== "spatial" || own !== elevation || !isHex(tile)) continue;
    const color = sid === chosenSid ? ACCENT : COLORS.spatial;
    drawReach(pen, tile, radius, color);
    drawBadge(pen, tile, "S", color);
  }
  if (map.start.elevation === elevation && isHex(map.start.tile)) drawBadge(pen, map.start.tile, "start", COLORS.start);
}
