// Values as the user types them.

import { Float, describe } from "../../runtime/index.js";
import { arrange, flash, h } from "../ui/dom.js";

/**
 * Whole numbers, numbers with a point, and text with or without quotes.
 * @param {string} typed
 */
function parseValue(typed) {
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
  /** @type {Map<string, ReturnType<typeof createRow>>} */
  #rows = new Map();
  #heading;

  /** @param {string} title */
  constructor(title) {
    this.#heading = h("h3", {}, title);
    this.element = h("div", { role: "group", "aria-label": title, hidden: true });
  }

  /** @param {Setting[]} settings */
  show(settings) {
    const old = this.#rows;
    this.#rows = new Map();
    for (const { name, value, set, aside = "" } of settings) {
      const row = old.get(name) ?? createRow(name, describe(value));
      this.#rows.set(name, row);
      row.input.onchange = () => set(parseValue(row.input.value));
      row.aside.textContent = aside;
      if (row.shown === describe(value)) continue;
      row.input.value = row.shown = describe(value);
      flash(row.element);
    }
    arrange(this.element, [this.#heading, ...[...this.#rows.values()].map(({ element }) => element)]);
    this.element.hidden = settings.length === 0;
  }
}

/**
 * @param {string} name
 * @param {string} shown
 */
function createRow(name, shown) {
  const input = h("input", { value: shown, "aria-label": name, spellcheck: "false" });
  const aside = h("span", { class: "faint" });
  const element = h("label", { class: "setting" }, h("span", { class: "name", title: name }, name), aside, input);
  return { element, input, aside, shown };
}
