// A searchable grid of prototypes or tiles.

import { BLANK_TILE } from "../../client/geometry.js";
import { h } from "../ui/dom.js";
import { thumbnail } from "../ui/thumbnail.js";
import { VirtualGrid } from "../ui/virtual.js";
import { searchBox } from "../ui/widgets.js";

/** @typedef {import("../shell/context.js").Context} Context */

/**
 * @template T
 * @typedef {{value: T, label: string, key?: string}} Choice
 */

const TILE_LIST = "art/tiles/tiles.lst";
/** A square has twelve bits for its tile. */
const MOST_TILES = 0x1000;

/** @template T */
export class Picker {
  /** @type {Choice<T>[]} */
  #choices = [];
  /** @type {T | undefined} */
  #chosen;
  #search;
  #grid;
  #none = h("p", { class: "faint" }, "Nothing in the layers matches.");

  /**
   * @param {Context} context
   * @param {string} placeholder
   * @param {(value: T) => unknown} onChoose
   * @param {boolean} [isList] Whether the choices are rows of text, without pictures.
   */
  constructor({ client }, placeholder, onChoose, isList = false) {
    const cell = (/** @type {Choice<T>} */ { value, label, key }) => {
      const state = { "aria-pressed": String(value === this.#chosen), onclick: () => onChoose(value) };
      const attributes = {
        type: "button",
        class: isList ? "choice" : "card",
        "data-key": value,
        title: key && `${label}\n${key}`,
        ...state,
      };
      return h("button", attributes, !isList && thumbnail(client, key), h("span", {}, label));
    };
    this.#grid = new VirtualGrid(isList ? { rowHeight: 30, cell } : { rowHeight: 96, leastWidth: 84, cell });
    this.#search = searchBox(placeholder, () => this.show());
    this.element = h("div", { class: "column picker" }, this.#search, this.#none, this.#grid.element);
  }

  /** @param {Choice<T>[]} [choices] */
  show(choices = this.#choices) {
    this.#choices = choices;
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const found = choices.filter(({ label, key }) =>
      words.every((word) => `${label.toLowerCase()} ${key ?? ""}`.includes(word)),
    );
    this.#none.hidden = found.length > 0;
    this.#grid.show(found);
    return found;
  }

  /** @param {T | undefined} value */
  mark(value) {
    this.#chosen = value;
    const index = this.show().findIndex((choice) => choice.value === value);
    if (index >= 0) this.#grid.reveal(index);
  }
}

/**
 * Lists the prototypes that can be placed. Tiles have prototypes too, but are painted.
 * @param {Context} context
 * @returns {Choice<string>[]}
 */
export const protoChoices = ({ client, catalog }) =>
  client
    .keys("proto")
    .filter((key) => !key.startsWith("proto/tiles/"))
    .map((key) => ({ value: key, label: catalog.titleOf(key), key }));

/**
 * Gives the listed tiles that a layer has, and then the others that the map uses.
 * @param {Context} context
 * @param {import("./edits.js").EditableMap} map
 * @returns {Promise<Choice<number>[]>}
 */
export async function tileChoices({ client }, map) {
  /** @type {string[]} */
  const names = (client.has(TILE_LIST) && (await client.load(TILE_LIST)).names?.slice(0, MOST_TILES)) || [];
  const keyOf = (/** @type {number} */ tile) => names[tile] && `art/tiles/${names[tile]}`;
  const listed = [...names.keys()].filter((tile) => tile > BLANK_TILE && client.has(keyOf(tile)));
  const used = new Set(map.elevations.flatMap(({ floor, roof }) => [...(floor ?? []), ...(roof ?? [])]));
  return [...new Set([BLANK_TILE, ...listed, ...[...used].sort((a, b) => a - b)])].map((value) =>
    value === BLANK_TILE
      ? { value, label: "Erase" }
      : { value, label: names[value]?.replace(/\.frm$/, "") || `tile ${value}`, key: keyOf(value) },
  );
}
