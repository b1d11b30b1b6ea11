// Dialogs in which the user picks a script, a prototype, art, a map or an AI packet, so that no number need be typed.

import { FOLDERS } from "../../client/resolve.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/route.js";
import { button, closeButton } from "../ui/widgets.js";
import { Picker } from "./picker.js";

/** @import { Context } from "../shell/context.js" */
/** @typedef {import("./picker.js").Choice<number>} Choice */

export const NONE = { value: -1, label: "None" };
export const [MAP_TABLE, AI_TABLE] = ["data/maps.txt", "data/ai.txt"];

/**
 * Shows a dialog until it is answered or closed, or the view is left.
 * @template T
 * @param {Context} context
 * @param {string} title
 * @param {(dialog: HTMLElement, answer: (value: T) => void, signal: AbortSignal) => unknown} fillIn
 * @returns {Promise<T | undefined>}
 */
export function ask({ root, signal }, title, fillIn) {
  return new Promise((resolve) => {
    const closing = new AbortController();
    const finish = (/** @type {T | undefined} */ value = undefined) => {
      dialog.close();
      dialog.remove();
      closing.abort();
      resolve(value);
    };
    const heading = h("header", { class: "spread" }, h("h2", {}, title), closeButton(finish));
    const dialog = h("dialog", { class: "asking", "aria-label": title, onclose: () => finish() }, heading);
    signal.addEventListener("abort", () => finish(), { signal: closing.signal });
    root.append(dialog);
    dialog.showModal();
    fillIn(dialog, finish, closing.signal);
  });
}

/** @type {(context: Context, title: string, choices: Choice[]) => Promise<number | undefined>} */
export const choose = (context, title, choices) =>
  ask(context, title, (dialog, answer) => {
    const hasPictures = choices.some(({ key }) => /^(art|proto)\//.test(key ?? ""));
    /** @type {Picker<number>} */
    const picker = new Picker(context, "Search", answer, !hasPictures);
    dialog.append(picker.element);
    picker.show(choices);
    const search = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
    search.addEventListener("keydown", (event) => {
      const [first] = event.key === "Enter" ? picker.show() : [];
      if (!first) return;
      // Otherwise the same press would go on to the button that opened the dialog.
      event.preventDefault();
      answer(first.value);
    });
    search.focus();
  });

/**
 * A button that shows the present choice, and asks for another.
 * @param {Context} context
 * @param {string} name
 * @param {number} value
 * @param {Choice[]} choices
 * @param {(value: number) => unknown} onChange
 */
export function chooser(context, name, value, choices, onChange) {
  const pick = async () => {
    const chosen = await choose(context, `Choose the ${name}`, choices);
    if (chosen !== undefined) await onChange(chosen);
  };
  const label = choices.find((choice) => choice.value === value)?.label ?? `number ${value}`;
  return button(label, pick, { class: "chooser name", "aria-label": name, title: label });
}

/** @type {(context: Context, key: string) => Promise<any>} */
const loadOrEmpty = async ({ client }, key) => (client.has(key) ? client.load(key) : {});

/** @type {(context: Context, key: string, choice: (name: string, line: number) => Choice) => Promise<Choice[]>} */
async function fromList(context, key, choice) {
  /** @type {string[]} */
  const names = (await loadOrEmpty(context, key)).names ?? [];
  return names.flatMap((name, line) => (name ? choice(name, line) : []));
}

/**
 * Each is a line of `scripts.lst`, counted from 0. The newest come first, as they do for prototypes.
 * @param {Context} context
 */
export async function scriptChoices(context) {
  const listed = await fromList(context, "scripts/scripts.lst", (stem, value) => {
    const [key, name] = [`scripts/${stem}.int`, context.catalog.names.get(`scripts/${stem}.int`)];
    return { value, key, label: name ? `${stem} (${name})` : stem };
  });
  return listed.reverse();
}

/** @type {(context: Context, folders: string[]) => Promise<Choice[]>} */
export async function pidChoices(context, folders) {
  const ofFolder = (/** @type {string} */ folder) =>
    fromList(context, `proto/${folder}/${folder}.lst`, (name, line) => {
      const key = `proto/${folder}/${name}`;
      return { value: (FOLDERS.indexOf(folder) << 24) | (line + 1), key, label: context.catalog.titleOf(key) };
    });
  return (await Promise.all(folders.map(ofFolder))).flatMap((choices) => choices.reverse());
}

/** @type {(context: Context, folder: string) => Promise<Choice[]>} */
export async function artChoices(context, folder) {
  const suffix = { critters: "aa.frm", heads: "nf1.frm" }[folder] ?? "";
  const listed = await fromList(context, `art/${folder}/${folder}.lst`, (name, line) => ({
    value: (FOLDERS.indexOf(folder) << 24) | line,
    key: `art/${folder}/${name}${suffix}`,
    label: name.replace(/\.frm$/, ""),
  }));
  return listed.slice(0, 0x1000);
}

/** @type {(context: Context) => Promise<Choice[]>} */
export async function mapChoices(context) {
  /** @type {import("../../client/types.js").ListedMap[]} */
  const maps = (await loadOrEmpty(context, MAP_TABLE)).maps ?? [];
  return maps.map(({ key, name }, value) => {
    const stem = nameOf(key).replace(/\.map$/, "");
    return { value, key, label: name === stem ? stem : `${stem} (${name})` };
  });
}

/** @type {(context: Context) => Promise<Choice[]>} */
export async function packetChoices(context) {
  /** @type {{name: string, number: number}[]} */
  const packets = (await loadOrEmpty(context, AI_TABLE)).packets ?? [];
  return packets.map(({ name, number }) => ({ value: number, label: name }));
}
