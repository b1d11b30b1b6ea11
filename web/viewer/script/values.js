// Values as the user types them.

import { Float, describe } from "../../runtime/index.js";
import { h } from "../ui/dom.js";

/**
 * Whole numbers, numbers with a point, and text with or without quotes.
 * @param {string} typed
 */
export function parseValue(typed) {
  const text = typed.trim();
  if (/^(-?\d*|0x[\da-f]+)$/i.test(text)) return Number(text) | 0;
  if (/^-?\d*\.\d+$/.test(text)) return new Float(Number(text));
  return /^".*"$/.test(text) ? text.slice(1, -1).replace(/\\(["\\])/g, "$1") : text;
}

/** @param {string} typed With commas between. */
export const parseValues = (typed) => (typed.match(/\s*"(?:\\.|[^"\\])*"|[^,\s][^,]*/g) ?? []).map(parseValue);

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {unknown} value
 * @property {(value: unknown) => void} set
 * @property {string} [aside]
 */

/** Named values that can be typed over. Rows stay in place while the script runs, so typing is not interrupted. */
export class Settings {
  /** @type {Map<string, {row: HTMLElement, input: HTMLInputElement, aside: HTMLElement, shown: string}>} */
  #rows = new Map();

  /** @param {string} title */
  constructor(title) {
    this.element = h("div", { role: "group", "aria-label": title, hidden: true }, h("h3", {}, title));
  }

  /** @param {Setting[]} settings */
  show(settings) {
    for (const [name, { row }] of this.#rows) {
      if (settings.some((setting) => setting.name === name)) continue;
      row.remove();
      this.#rows.delete(name);
    }
    let above = this.element.children[0];
    for (const { name, value, set, aside = "" } of settings) {
      const parts = this.#rows.get(name) ?? this.#add(name, describe(value));
      if (above.nextSibling !== parts.row) above.after(parts.row);
      above = parts.row;
      parts.input.onchange = () => set(parseValue(parts.input.value));
      parts.aside.textContent = aside;
      if (parts.shown === describe(value)) continue;
      parts.input.value = parts.shown = describe(value);
      parts.row.animate([{ background: "#f0b44c44" }, {}], 2000);
    }
    this.element.hidden = settings.length === 0;
  }

  /** @type {(name: string, shown: string) => {row: HTMLElement, input: HTMLInputElement, aside: HTMLElement, shown: string}} */
  #add(name, shown) {
    const [input, aside] = [
      h("input", { value: shown, "aria-label": name, spellcheck: "false" }),
      h("span", { class: "faint" }),
    ];
    const row = h("label", { class: "setting" }, h("span", { class: "name", title: name }, name), aside, input);
    const parts = { row, input, aside, shown };
    this.#rows.set(name, parts);
    return parts;
  }
}
