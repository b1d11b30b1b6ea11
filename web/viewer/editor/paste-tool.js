// Shows where a clip would land, and puts it there at a click.

import { ACCENT, squarePath } from "../map/marks.js";
import { landedTiles, landing, paste } from "./clipboard.js";
import { fillHexes } from "./overlays.js";

export class PasteTool {
  /** @type {import("./clipboard.js").Clip | undefined} */
  clip;
  #hex = -1;
  #draft;
  #onDone;

  /**
   * @param {import("./draft.js").MapDraft} draft
   * @param {() => void} onDone
   */
  constructor(draft, onDone) {
    this.#draft = draft;
    this.#onDone = onDone;
  }

  /** @param {import("../map/canvas.js").Pointer} pointer */
  point({ type, hex }) {
    this.#hex = hex;
    if (type !== "click" || !this.clip || hex < 0) return;
    this.#draft.set(paste(this.#draft.state, this.clip, hex));
    this.#onDone();
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    if (!this.clip || this.#hex < 0) return;
    const land = landing(this.clip, this.#hex);
    pen.strokeStyle = `${ACCENT}80`;
    for (const { square } of landedTiles(this.clip, this.#hex)) {
      squarePath(pen, square);
      pen.stroke();
    }
    fillHexes(
      pen,
      this.clip.objects.map(({ tile }) => land(tile)).filter((hex) => hex >= 0),
      `${ACCENT}90`,
    );
  }
}
