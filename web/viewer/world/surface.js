// The world map as elements, one above the other: art, masks, squares and towns.

import { h } from "../ui/dom.js";
import { patch, seal } from "../ui/patch.js";
import { frameCanvas } from "../ui/thumbnail.js";

/** @typedef {import("./land.js").Land} Land */
/** @typedef {import("./land.js").Box} Box */

/**
 * @typedef {object} Look
 * @property {import("./shading.js").ShadedField} [field] Without it, the squares are clear.
 * @property {Map<string, import("./shading.js").Shade>} shades
 * @property {string} [only] The squares that have another value are dimmed.
 * @property {import("./land.js").PlacedSquare} [square]
 * @property {import("./land.js").Town} [town]
 * @property {number} zoom With 0, the whole land fits.
 * @property {boolean} hasMasks
 */

/** @typedef {(parameters: import("../ui/route.js").Parameters) => void} Choose */

/** @type {(box: Box, within: {width: number, height: number}) => string} */
export const placed = ({ x, y, width, height }, within) =>
  `left: ${(100 * x) / within.width}%; top: ${(100 * y) / within.height}%;` +
  `width: ${(100 * width) / within.width}%; height: ${(100 * height) / within.height}%;`;

export class WorldSurface {
  #art = h("div");
  #masks = h("div", { class: "masks" });
  #marks = h("div");
  #land = h("div", { class: "land" }, this.#art, this.#masks, this.#marks);
  #client;
  #choose;

  element = h("div", { class: "world", role: "group", "aria-label": "World map" }, this.#land);

  /**
   * @param {import("../../client/index.js").Client} client
   * @param {Choose} choose
   */
  constructor(client, choose) {
    this.#client = client;
    this.#choose = choose;
  }

  /** @param {Land} land */
  showArt(land) {
    const pictures = land.tiles.map(
      ({ box, sprite }) =>
        sprite && h("div", { style: placed(box, land) }, seal(frameCanvas(sprite, sprite.frame()), sprite)),
    );
    patch(this.#art, pictures);
  }

  /** @type {(land: Land, look: Look) => void} */
  show(land, look) {
    const { width, height } = land;
    const size = look.zoom ? `${width * look.zoom}px` : `min(100cqw, ${(100 * width) / height}cqh)`;
    Object.assign(this.#land.style, { width: size, aspectRatio: `${width} / ${height}` });
    const masks = (look.hasMasks ? land.tiles : []).map(({ box, mask }) => {
      const entry = mask ? this.#client.entry(mask) : undefined;
      return (
        entry?.kind === "mask" && h("img", { src: this.#client.url(entry.file), style: placed(box, land), alt: "" })
      );
    });
    patch(this.#masks, masks);
    // A small town comes last, so that a large one does not cover it. Of two in one place, the game finds the first.
    const towns = [...land.towns].sort((a, b) => b.box.width - a.box.width || b.number - a.number);
    patch(
      this.#marks,
      land.squares.map((square) => this.#square(land, square, look)),
      towns.map((town) => this.#town(land, town, look)),
    );
  }

  /** Scrolls to what is chosen, if that is out of sight. */
  reveal() {
    this.#marks.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @type {(land: Land, square: import("./land.js").PlacedSquare, look: Look) => HTMLElement} */
  #square(land, square, { field, shades, only, square: chosen }) {
    const { column, row, box, terrain, table } = square;
    const value = field && square[field];
    const hasArt = square.tile.sprite !== undefined;
    const isDimmed = only !== undefined && value !== only;
    return h("button", {
      type: "button",
      class: `square${hasArt ? " over-art" : ""}${isDimmed ? " dimmed" : ""}`,
      style: `${placed(box, land)} --shade: ${shades.get(value ?? "")?.color ?? "transparent"}`,
      "aria-label": `Square ${column}, ${row}`,
      "aria-pressed": String(square === chosen),
      title: `${column}, ${row}: ${terrain}, ${table}`,
      // The arrow keys reach the squares, of which there are too many for Tab.
      tabindex: -1,
      onclick: () => this.#choose({ square: `${column},${row}` }),
    });
  }

  /** @type {(land: Land, town: import("./land.js").Town, look: Look) => HTMLElement} */
  #town(land, town, look) {
    const attributes = {
      type: "button",
      class: `town ${town.size}${town.known ? "" : " unknown"}`,
      style: placed(town.box, land),
      "data-key": town.number,
      "aria-pressed": String(town === look.town),
      title: town.label,
      tabindex: -1,
      onclick: () => this.#choose({ area: town.number }),
    };
    return h("button", attributes, h("span", {}, town.label));
  }
}
