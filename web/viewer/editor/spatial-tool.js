// Adds, moves and changes the scripts that run when someone steps near a hex.

import { h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { button } from "../ui/widgets.js";
import { choose, chooser, scriptChoices } from "./choosing.js";
import { numberBox } from "./controls.js";
import { addSpatials, changeSpatial, removeSpatial, spatialsOf } from "./map-edits.js";
import { SPATIAL_RADIUS } from "./stamp.js";

export class SpatialTool {
  /** @type {number | undefined} This is the selected script's. */
  sid;
  /** @type {{start: import("./edits.js").State, sid: number} | undefined} */
  #drag;
  #bench;

  /** @param {import("./workbench.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  /** @param {import("../map/canvas.js").Pointer} pointer */
  point({ type, hex }) {
    const { draft, refresh } = this.#bench;
    if (type === "down") {
      // Another click on a hex takes the next script there.
      const stack = spatialsOf(draft.state)
        .filter(({ tile }) => tile === hex)
        .map(({ sid }) => sid);
      if (stack.length === 0) return false;
      this.sid = stack[(stack.indexOf(this.sid ?? -1) + 1) % stack.length];
      this.#drag = { start: draft.state, sid: this.sid };
      refresh();
      return true;
    }
    if (type === "click" && hex >= 0) this.#add(hex);
    if (type === "move" && this.#drag && hex >= 0)
      draft.set(changeSpatial(this.#drag.start, this.#drag.sid, { tile: hex }), this.#drag);
    if (type === "up") this.cancel();
    return false;
  }

  cancel() {
    this.#drag = undefined;
  }

  remove() {
    const { draft } = this.#bench;
    if (this.#chosen) draft.set(removeSpatial(draft.state, this.#chosen.sid));
  }

  get #chosen() {
    return spatialsOf(this.#bench.draft.state).find(({ sid }) => sid === this.sid);
  }

  /** @param {number} tile */
  async #add(tile) {
    const { context, draft } = this.#bench;
    const line = await choose(context, "Choose the script", await scriptChoices(context));
    if (line === undefined) return;
    const state = addSpatials(draft.state, [{ script_index: line, tile, radius: SPATIAL_RADIUS }]);
    this.sid = state.map.scripts?.at(-1)?.sid;
    draft.set(state);
  }

  async panel() {
    const [{ context, draft }, chosen] = [this.#bench, this.#chosen];
    if (!chosen) return undefined;
    const { sid, script_index, tile = 0, radius = 0 } = chosen;
    const set = (/** @type {Partial<typeof chosen>} */ values) => draft.set(changeSpatial(draft.state, sid, values));
    const rows = {
      script: chooser(context, "script", script_index, await scriptChoices(context), (line) =>
        set({ script_index: line }),
      ),
      hex: numberBox("hex", tile, [0, 39_999], (hex) => set({ tile: hex })),
      radius: numberBox("radius", radius, [0, 400], (hexes) => set({ radius: hexes })),
    };
    const remove = h(
      "div",
      { class: "chips" },
      button("Delete", () => this.remove(), { title: "Key: Delete" }),
    );
    return h("div", { "data-key": sid }, h("h2", {}, "Spatial script"), remove, fields(context.client, rows));
  }
}
