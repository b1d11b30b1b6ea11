// Draws the areas to which sfall keeps the view. They lie in the map's `.edg`, which is saved at once.

import { hexCenter } from "../../client/geometry.js";
import { drawEdges } from "../map/edges.js";
import { CLICK_SLACK } from "../map/gestures.js";
import { ACCENT } from "../map/marks.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/route.js";
import { button } from "../ui/widgets.js";
import { WHOLE_MAP, areaBetween } from "./map-edits.js";

/** @import { EdgeElevation, EdgeSides } from "../../client/types.js" */
/** @import { Pointer } from "../map/canvas.js" */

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
