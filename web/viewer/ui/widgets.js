// Small controls and labels that views share.

import { h } from "./dom.js";
import { href } from "./route.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {(label: Child, onclick: () => unknown, attributes?: Record<string, any>) => HTMLButtonElement} */
export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

/**
 * A button that stays pressed.
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} onChange
 * @param {string} [title]
 */
export function toggle(label, isOn, onChange, title) {
  const flip = () => {
    element.ariaPressed = String((isOn = !isOn));
    onChange(isOn);
  };
  const element = button(label, flip, { "aria-pressed": String(isOn), title });
  return element;
}

/**
 * A row of buttons of which one is pressed.
 * @template T
 * @param {string} name For screen readers.
 * @param {[T, string][]} choices Values and labels.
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
 * @param {string} name For screen readers.
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function menu(name, choices, chosen, onChange) {
  const options = choices.map((value) => h("option", { value, selected: value === chosen }, value));
  const element = h("select", { "aria-label": name, onchange: () => onChange(element.value) }, options);
  return element;
}

/**
 * @param {string} placeholder
 * @param {(text: string) => unknown} onInput
 * @param {string} [value]
 */
export function searchBox(placeholder, onInput, value) {
  const attributes = { type: "search", placeholder, "aria-label": placeholder, spellcheck: "false", value };
  const element = h("input", { ...attributes, oninput: () => onInput(element.value) });
  return element;
}

/**
 * A search box whose text is kept in the URL.
 * @param {import("../shell/context.js").Context["params"]} params
 * @param {() => unknown} onInput
 */
export const filterBox = (params, onInput) =>
  searchBox("Filter", (text) => (params.set({ filter: text || undefined }), onInput()), params.get("filter"));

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
