// The edges at which sfall stops the view, drawn over their map.

import { hexCenter, squareCorner } from "../../client/index.js";
import { live } from "../shell/context.js";
import { toggle } from "../ui/widgets.js";

/** @import { EdgeElevation } from "../../client/types.js" */

const [AREA_COLOR, SQUARES_COLOR] = ["#4cd2f0", "#f08fb4"];
/** A square's top corner lies this far to the right of its picture's. */
const TO_TOP_CORNER = 48;
const LAST_SQUARE = 99;

/**
 * Keeps the edges of the context's map on its canvas, and gives the switch for them, which shows only if it has any.
 * @param {import("../shell/context.js").Context} context
 * @param {import("./canvas.js").MapCanvas} canvas
 */
export function edgesOverlay(context, canvas) {
  const { client, params } = context;
  const key = context.key.replace(/\.map$/, ".edg");
  const isOn = () => params.get("edges") !== "0";
  const control = toggle("Edges", isOn(), (on) => (params.set({ edges: on ? undefined : 0 }), update()), key);
  control.hidden = true;
  const update = live(
    context,
    async () => (client.entry(key)?.kind === "edges" ? (await client.load(key)).elevations : undefined),
    (/** @type {EdgeElevation[] | undefined} */ elevations) => {
      control.hidden = !elevations;
      canvas.overlay = elevations && isOn() ? (pen) => drawEdges(pen, elevations[canvas.elevation]) : undefined;
      canvas.redraw();
    },
  );
  update();
  return control;
}

/** @type {(pen: CanvasRenderingContext2D, elevation: EdgeElevation) => void} */
export function drawEdges(pen, { areas, squares }) {
  pen.save();
  pen.lineWidth *= 2;
  pen.strokeStyle = AREA_COLOR;
  for (const { left, top, right, bottom } of areas) {
    const [x, y] = [hexCenter(left).x, hexCenter(top).y];
    pen.strokeRect(x, y, hexCenter(right).x - x, hexCenter(bottom).y - y);
  }
  // Columns run from right to left. Squares that cover the whole map cut nothing off.
  const { left = LAST_SQUARE, top = 0, right = 0, bottom = LAST_SQUARE } = squares ?? {};
  if (left < LAST_SQUARE || top > 0 || right > 0 || bottom < LAST_SQUARE) {
    const [origin, nextColumn, nextRow] = [0, 1, LAST_SQUARE + 1].map(squareCorner);
    /** @type {(axis: "x" | "y", column: number, row: number) => number} */
    const along = (axis, column, row) =>
      origin[axis] + column * (nextColumn[axis] - origin[axis]) + row * (nextRow[axis] - origin[axis]);
    pen.beginPath();
    // prettier-ignore
    for (const [column, row] of [[right, top], [left + 1, top], [left + 1, bottom + 1], [right, bottom + 1]])
      pen.lineTo(along("x", column, row) + TO_TOP_CORNER, along("y", column, row));
    pen.closePath();
    pen.strokeStyle = SQUARES_COLOR;
    pen.stroke();
  }
  pen.restore();
}
