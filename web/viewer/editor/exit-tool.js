// Draws lines of exit grids, or of the blockers that stop the view from scrolling.

import { h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { checkBox, numberMenu } from "./controls.js";
import { TO_WORLD_MAP, destinationRows } from "./destination.js";
import { boxSides, layExits, layScrollBlockers } from "./map-edits.js";

export class ExitTool {
  /** @type {{start: import("./edits.js").State, from: number, to?: number, isBox: boolean} | undefined} */
  #stroke;
  #settings;
  #bench;

  /** @param {import("./workbench.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#settings = bench.context.keep("exits", () => ({
      destination: TO_WORLD_MAP,
      isFlipped: false,
      blocksScrolling: false,
    }));
  }

  /** @param {import("../map/canvas.js").Pointer} pointer */
  point({ type, hex, event }) {
    const [{ draft, layers }, { destination, isFlipped, blocksScrolling }] = [this.#bench, this.#settings];
    if (type === "down" && hex >= 0 && layers.mayChange("misc"))
      this.#stroke = { start: draft.state, from: hex, isBox: event.shiftKey };
    const stroke = this.#stroke;
    if (stroke && hex >= 0 && hex !== stroke.to) {
      stroke.to = hex;
      let state = stroke.start;
      for (const [from, to] of stroke.isBox ? boxSides(stroke.from, hex) : [[stroke.from, hex]])
        state = blocksScrolling
          ? layScrollBlockers(state, from, to)
          : layExits(state, from, to, destination, isFlipped);
      draft.set(state, stroke);
    }
    if (type === "up") this.cancel();
    return stroke !== undefined;
  }

  cancel() {
    this.#stroke = undefined;
  }

  async panel() {
    const [{ context, refresh }, settings] = [this.#bench, this.#settings];
    const set = (/** @type {Partial<typeof settings>} */ values) => (Object.assign(settings, values), refresh());
    const sorts = /** @type {[number, string][]} */ ([
      [0, "exit grids"],
      [1, "scroll blockers"],
    ]);
    const draws = numberMenu("draws", Number(settings.blocksScrolling), sorts, (sort) =>
      set({ blocksScrolling: sort === 1 }),
    );
    if (settings.blocksScrolling) return fields(context.client, { draws });
    const rows = await destinationRows(context, settings.destination, "exit", (destination) => set({ destination }));
    const flip = checkBox("Face the start, and not away from it", settings.isFlipped, (isFlipped) =>
      set({ isFlipped }),
    );
    return h("div", {}, fields(context.client, { draws, ...rows }), flip);
  }
}
