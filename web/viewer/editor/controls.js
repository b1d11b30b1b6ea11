// The controls with which the editors set a number, a word or some flags.

import { h } from "../ui/dom.js";
import { spaced } from "../ui/fields.js";
import { controlOf, isTypingIn } from "../ui/typing.js";
import { WORDS } from "./words.js";

export const WORD = [-(2 ** 31), 2 ** 31 - 1];

/**
 * A value is taken at Enter or on leaving the box. A wrong one stays there to be corrected, and Escape takes it back.
 * @param {string} name
 * @param {number} value
 * @param {number[]} range
 * @param {(value: number) => unknown} onChange
 */
export function numberBox(name, value, [min, max], onChange) {
  const onchange = (/** @type {Event} */ event) => {
    const box = controlOf(event);
    if (box.validity.valid) onChange(Number((box.value = box.defaultValue = String(box.valueAsNumber))));
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return;
    controlOf(event).value = controlOf(event).defaultValue;
    controlOf(event).blur();
  };
  const attributes = { type: "number", "aria-label": spaced(name), required: true, value, min, max };
  return h("input", { ...attributes, onchange, onkeydown });
}

/**
 * Tells a draft of numbers that are typed within an element, but not yet taken.
 * @param {HTMLElement} element
 * @param {import("../work/draft.js").Draft<any>} draft
 * @param {AbortSignal} signal
 * @returns {() => void} Call it after drawing the element again.
 */
export function followTyping(element, draft, signal) {
  function note() {
    const boxes = [...element.querySelectorAll("input")].filter((box) => box.type === "number");
    const pending = boxes.filter((box) => box.value !== box.defaultValue);
    const wrong = pending.find((box) => !box.validity.valid && !isTypingIn(box));
    const [least, most] = [wrong?.min, wrong?.max].map((limit) => Number(limit).toLocaleString("en"));
    const rule = `it must be a whole number from ${least} to ${most}`;
    const complaint = wrong ? `The ${wrong.ariaLabel} stays ${wrong.defaultValue}, because ${rule}.` : "";
    draft.setTyped({ isPending: pending.length > 0, complaint });
  }
  for (const type of ["input", "change", "keydown"]) element.addEventListener(type, note);
  signal.addEventListener("abort", () => draft.setTyped({ isPending: false, complaint: "" }));
  return note;
}

/**
 * A value that is not among the choices is offered as its number.
 * @param {string} name
 * @param {number} value
 * @param {[number, string][]} choices
 * @param {(value: number) => unknown} onChange
 */
export function numberMenu(name, value, choices, onChange) {
  const all = choices.some(([own]) => own === value) ? choices : [...choices, [value, String(value)]];
  const options = all.map(([own, label]) => h("option", { value: own, selected: own === value }, label));
  const onchange = (/** @type {Event} */ event) => onChange(Number(controlOf(event).value));
  return h("select", { "aria-label": spaced(name), onchange }, options);
}

/** @type {(name: string, table: string, value: number, onChange: (value: number) => unknown) => HTMLElement} */
export function wordMenu(name, table, value, onChange) {
  const { first, names } = WORDS.enumerations[/** @type {keyof typeof WORDS.enumerations} */ (table)];
  const label = (/** @type {string} */ word) => (table === "direction" ? word.toUpperCase() : spaced(word));
  return numberMenu(
    name,
    value,
    names.map((word, at) => [first + at, label(word)]),
    onChange,
  );
}

/** @type {(label: string, isOn: boolean, onChange: (isOn: boolean) => unknown, name?: string) => HTMLElement} */
export function checkBox(label, isOn, onChange, name) {
  const onchange = (/** @type {Event} */ event) => {
    onChange(controlOf(event).checked);
    // A box that has the focus takes the map's keys for itself. Whoever came by the keyboard keeps their place.
    if (!controlOf(event).matches(":focus-visible")) controlOf(event).blur();
  };
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked: isOn, "aria-label": name, onchange }),
    label,
  );
}

/**
 * A box for each flag, and a menu for each group of which only one can be set. Bits without a name are kept.
 * @param {string} table
 * @param {number} bits
 * @param {(bits: number) => unknown} onChange
 * @param {(name: string) => boolean} [isOffered]
 */
export function flagBoxes(table, bits, onChange, isOffered = () => true) {
  const flags = /** @type {Record<string, [string, number, number?][]>} */ (/** @type {unknown} */ (WORDS.flags))[
    table
  ].filter(([name]) => isOffered(name));
  /** @type {(mask: number, value: number) => unknown} */
  const set = (mask, value) => onChange(((bits & ~mask) | value) >>> 0);
  const menus = [...new Set(flags.flatMap(([, , group]) => group ?? []))].map((group) => {
    const own = flags.filter((flag) => flag[2] === group);
    const name = GROUP_NAMES.get(group) ?? "kind";
    const choices = own.map(
      ([word, value]) =>
        /** @type {[number, string]} */ ([value, spaced(word.replace(/^(trans|primary|secondary)_/, ""))]),
    );
    const usual = name === "facing" ? "north south" : "unset";
    return h(
      "label",
      { class: "spread" },
      name,
      numberMenu(name, (bits & group) >>> 0, [[0, usual], ...choices], (value) => set(group, value)),
    );
  });
  const lone = flags.filter(([, , group]) => !group);
  const boxes = lone.map(([name, bit]) =>
    checkBox(spaced(name), (bits & bit) !== 0, (isOn) => set(bit, isOn ? bit : 0)),
  );
  return h("div", { class: "flags" }, boxes, menus);
}

const GROUP_NAMES = new Map([
  [0xf, "primary attack"],
  [0xf0, "secondary attack"],
  [0xf_c000, "translucency"],
  [0xf800_0000, "facing"],
]);
