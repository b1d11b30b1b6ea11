// Reads and shows values in the form in which the user types them.

import { Float, describe } from "../../runtime/index.js";
import { flash, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { controlOf } from "../ui/typing.js";

/**
 * Reads whole numbers, numbers with a point, and text with or without quotes.
 * @param {string} typed
 */
function parseValue(typed) {
  const text = typed.trim();
  if (/^(-?\d*|0x[\da-f]+)$/i.test(text)) return Number(text) | 0;
  if (/^-?\d*\.\d+$/.test(text)) return new Float(Number(text));
  return /^".*"$/.test(text) ? text.slice(1, -1).replace(/\\(["\\])/g, "$1") : text;
}

/**
 * A numbered variable nearly always holds a number, so a bare word is the name of a global or else a mistake.
 * @param {string} typed
 * @param {{name?: string}[]} globals
 */
export function parseNumbered(typed, globals) {
  const [text, value] = [typed.trim(), parseValue(typed)];
  if (typeof value === "number" && !(Number(text) >= -(2 ** 31) && Number(text) < 2 ** 32)) {
    throw new Error(`${text} is not a number of 32 bits.`);
  }
  if (typeof value !== "string" || /^".*"$/.test(text)) return value;
  const constant = ["false", "true"].indexOf(text.toLowerCase());
  const number = constant >= 0 ? constant : globals.findIndex(({ name }) => name?.toLowerCase() === text.toLowerCase());
  if (number >= 0) return number;
  throw new Error(`${text} is not a number, and the macros of headers are not known here. For text, add quotes.`);
}

/** @param {string} typed It has commas between the values. */
export const parseValues = (typed) => (typed.match(/\s*"(?:\\.|[^"\\])*"|[^,\s][^,]*/g) ?? []).map(parseValue);

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {unknown} value
 * @property {(value: unknown) => void} set
 * @property {(text: string) => unknown} [parse] It throws what is wrong with the text.
 * @property {string} [aside]
 * @property {(label: import("../ui/dom.js").Child[]) => HTMLElement} [linked] It makes the name a link.
 */

/**
 * A global's name is often wider than the pane, and reads best when it wraps after an underscore.
 * @param {string} name
 */
const breakable = (name) => name.split(/(?<=_)/).flatMap((word) => [word, h("wbr")]);

/** Named values that can be typed over. */
export class Settings {
  /** @type {Setting[]} */
  #settings = [];
  /** @type {Map<string, string>} What was typed for these names was not taken, for this reason. */
  #complaints = new Map();
  #title;

  /** @param {string} title */
  constructor(title) {
    this.#title = title;
    this.element = h("div", { role: "group", "aria-label": title, hidden: true });
  }

  /** @param {Setting[]} settings */
  show(settings) {
    const old = new Map(this.#settings.map(({ name, value }) => [name, describe(value)]));
    this.#settings = settings;
    const rows = settings.map((setting) => this.#row(setting));
    patch(this.element, h("h3", {}, this.#title), rows).hidden = settings.length === 0;
    settings.forEach(({ name, value }, at) => {
      if (old.has(name) && old.get(name) !== describe(value)) flash(this.element.children[at + 1]);
    });
  }

  /** @param {Setting} setting */
  #row({ name, value, set, parse = parseValue, aside, linked }) {
    const onchange = (/** @type {Event} */ event) => {
      const box = controlOf(event);
      try {
        const parsed = parse(box.value);
        box.value = describe(parsed);
        this.#complaints.delete(name);
        set(parsed);
      } catch (error) {
        box.value = describe(value);
        this.#complaints.set(name, /** @type {Error} */ (error).message);
      }
      this.show(this.#settings);
    };
    const box = h("input", { value: describe(value), "aria-label": name, spellcheck: "false", onchange });
    const complaint = this.#complaints.get(name);
    return h(
      "div",
      { "data-key": name },
      h(
        "label",
        { class: "setting" },
        h("span", {}, linked?.(breakable(name)) ?? breakable(name)),
        aside && h("span", { class: "faint" }, aside),
        box,
      ),
      complaint && h("div", { class: "error", role: "alert" }, complaint),
    );
  }
}
