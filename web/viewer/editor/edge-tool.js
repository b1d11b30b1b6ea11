// Draws the areas to which sfall keeps the view. They lie in the map's `.edg`, which is saved at once.

import { hexAt, hexCenter } from "../../client/geometry.js";
import { drawEdges } from "../map/edges.js";
import { CLICK_SLACK } from "../map/gestures.js";
import { ACCENT } from "../map/marks.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/route.js";
import { button } from "../ui/widgets.js";

/** @import { EdgeElevation, EdgeSides } from "../../client/types.js" */
/** @import { Point } from "../../client/index.js" */
/** @import { Pointer } from "../map/canvas.js" */

/** sfall takes this area for a map that has no edges. */
const WHOLE_MAP = { left: 199, top: 0, right: 39_800, bottom: 39_999 };
const MIDDLE_HEX = 20_100;

/**
 * Only one of a hex's coordinates counts for a side, so each is taken on the way from the middle to a corner of the map.
 * @type {(one: Point, other: Point) => EdgeSides}
 */
export function areaBetween(one, other) {
  const middle = hexCenter(MIDDLE_HEX);
  /** @type {(axis: "x" | "y", wanted: number, ends: number[]) => number} */
  function hexWith(axis, wanted, ends) {
    const last = ends[Number(wanted > middle[axis])];
    const end = hexCenter(last);
    const part = (wanted - middle[axis]) / (end[axis] - middle[axis]);
    const hex = hexAt(middle.x + (end.x - middle.x) * part, middle.y + (end.y - middle.y) * part);
    return hex < 0 ? last : hex;
  }
  const across = (/** @type {number} */ x) => hexWith("x", x, [WHOLE_MAP.left, WHOLE_MAP.right]);
  const down = (/** @type {number} */ y) => hexWith("y", y, [WHOLE_MAP.top, WHOLE_MAP.bottom]);
  return {
    left: across(Math.min(one.x, other.x)),
    top: down(Math.min(one.y, other.y)),
    right: across(Math.max(one.x, other.x)),
    bottom: down(Math.max(one.y, other.y)),
  };
}

export class EdgeTool {
  /** @type {{from: Pointer, to: Pointer} | undefined} */
  #box;
  /** @type {EdgeElevation[]} */
  #elevations = [];
  #bench;
  #key;

  /** @param {import("./workbench.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#key = bench.context.key.replace(/\.map$/, ".edg");
  }

  /** @param {Pointer} pointer */
  point(pointer) {
    if (pointer.type === "down") this.#box = { from: pointer, to: pointer };
    if (!this.#box) return false;
    const { from, to } = Object.assign(this.#box, { to: pointer });
    if (pointer.type !== "up") return true;
    this.cancel();
    const sides = [to.event.clientX - from.event.clientX, to.event.clientY - from.event.clientY];
    if (sides.every((side) => Math.abs(side) >= CLICK_SLACK)) this.#save([...this.#areas, areaBetween(from, to)]);
    return false;
  }

  cancel() {
    this.#box = undefined;
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    drawEdges(pen, { ...this.#elevations[this.#bench.draft.state.elevation], areas: this.#areas });
    if (!this.#box) return;
    const { from, to } = this.#box;
    Object.assign(pen, { strokeStyle: ACCENT }).strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
  }

  /** An area that is the whole map stops nothing, and would swallow the others. */
  get #areas() {
    const isWhole = (/** @type {any} */ area) => Object.entries(WHOLE_MAP).every(([side, hex]) => area[side] === hex);
    return (this.#elevations[this.#bench.draft.state.elevation]?.areas ?? []).filter((area) => !isWhole(area));
  }

  /** @param {EdgeSides[]} areas */
  async #save(areas) {
    const { elevation } = this.#bench.draft.state;
    // The next box may be drawn before the daemon has published this one.
    this.#elevations[elevation] = { ...this.#elevations[elevation], areas };
    if (!(await this.#bench.saveAtOnce("edges", this.#key, { elevation, areas }))) this.#bench.refresh();
  }

  async panel() {
    const { client } = this.#bench.context;
    this.#elevations = client.entry(this.#key)?.kind === "edges" ? [...(await client.load(this.#key)).elevations] : [];
    const rows = this.#areas.map(({ left, top, right, bottom }, at, areas) =>
      h(
        "div",
        { class: "spread" },
        `${hexCenter(right).x - hexCenter(left).x} x ${hexCenter(bottom).y - hexCenter(top).y} pixels`,
        button("Remove", () => this.#save(areas.toSpliced(at, 1)), { "aria-label": `Remove area ${at + 1}` }),
      ),
    );
    const caveat = `A change is saved in ${nameOf(this.#key)} at once, and Undo does not take it back.`;
    return h("div", {}, h("p", { class: "faint" }, caveat), rows.length > 0 ? rows : "The view may go anywhere.");
  }
}
