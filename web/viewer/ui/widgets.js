// Small controls and labels that views share.

import { h } from "./dom.js";
import { href } from "./route.js";
import { controlOf } from "./typing.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {(label: Child, onclick: (event: Event) => unknown, attributes?: Record<string, any>) => HTMLButtonElement} */
export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

/** @param {() => unknown} close */
export const closeButton = (close) => button("×", () => close(), { "aria-label": "Close", class: "quiet" });

/**
 * A button that stays pressed.
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} onChange
 * @param {string} [title]
 */
export function toggle(label, isOn, onChange, title) {
  const flip = (/** @type {Event} */ event) => {
    const willBeOn = controlOf(event).ariaPressed !== "true";
    controlOf(event).ariaPressed = String(willBeOn);
    onChange(willBeOn);
  };
  return button(label, flip, { "aria-pressed": String(isOn), title });
}

/**
 * A row of buttons of which one is pressed.
 * @template T
 * @param {string} name Screen readers announce the row by it.
 * @param {[T, string][]} choices Each is a value and its label.
 * @param {T} chosen
 * @param {(value: T) => unknown} onChange
 */
export function segments(name, choices, chosen, onChange) {
  /** @type {(value: T) => void} */
  const show = (value) => buttons.forEach((one, index) => (one.ariaPressed = String(choices[index][0] === value)));
  const buttons = choices.map(([value, label]) => button(label, () => (show(value), onChange(value))));
  show(chosen);
  return { element: h("div", { class: "segments", role: "group", "aria-label": name }, buttons), buttons, show };
}

/**
 * @param {string} name Screen readers announce the menu by it.
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function menu(name, choices, chosen, onChange) {
  const options = choices.map((value) => h("option", { value, selected: value === chosen }, value));
  const onchange = (/** @type {Event} */ event) => onChange(controlOf(event).value);
  return h("select", { "aria-label": name, onchange }, options);
}

/**
 * @param {string} placeholder
 * @param {(text: string) => unknown} onInput
 * @param {string} [value]
 */
export function searchBox(placeholder, onInput, value) {
  const attributes = { type: "search", placeholder, "aria-label": placeholder, spellcheck: "false", value };
  return h("input", { ...attributes, oninput: (/** @type {Event} */ event) => onInput(controlOf(event).value) });
}

/**
 * A search box whose text is kept in the URL.
 * @param {import("../shell/context.js").Context["params"]} params
 * @param {() => unknown} onInput
 * @param {string} [placeholder]
 */
export const filterBox = (params, onInput, placeholder = "Filter") =>
  searchBox(placeholder, (text) => (params.set({ filter: text || undefined }), onInput()), params.get("filter"));

/**
 * A link to an asset, struck faint if no layer has it.
 * @param {import("../../client/index.js").Client} client
 * @param {string} key
 * @param {Child} [label]
 * @param {import("./route.js").Parameters} [parameters]
 */
export function link(client, key, label = key, parameters) {
  const isMissing = !client.has(key);
  const title = isMissing ? `${key} is in no layer` : key;
  return h("a", { href: href(key, parameters), class: isMissing && "missing", title }, label);
}

/** @type {(...children: (Child | Child[])[]) => HTMLElement} */
export const toolbar = (...children) => h("div", { class: "toolbar" }, ...children);

/** What follows it in a toolbar goes to the right. */
export const spacer = () => h("span", { class: "spacer" });

/** @type {(title: Child, ...children: (Child | Child[])[]) => HTMLElement} */
export const section = (title, ...children) => h("section", {}, h("h3", {}, title), ...children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const notice = (title, ...children) => h("div", { class: "notice" }, h("h2", {}, title), h("p", {}, children));

/** @param {string} kind */
export const kindDot = (kind) => h("span", { class: "dot", "data-kind": kind });

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
