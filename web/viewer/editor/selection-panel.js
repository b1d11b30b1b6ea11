// The selected objects, and what can be done to them.

import { DIRECTIONS, HEXES_A_ROW } from "../../client/geometry.js";
import { describer, objectName } from "../map/contents.js";
import { live } from "../shell/context.js";
import { h } from "../ui/dom.js";
import { fields, spaced } from "../ui/fields.js";
import { patch } from "../ui/patch.js";
import { thumbnail } from "../ui/thumbnail.js";
import { controlOf, isTypingIn } from "../ui/typing.js";
import { button, count, section } from "../ui/widgets.js";
import { change, objectsOf } from "./edits.js";

/** @typedef {import("../shell/context.js").Context} Context */
/** @typedef {import("./draft.js").MapDraft} Draft */
/** @typedef {import("./edits.js").EditableObject} EditableObject */
/** @typedef {{rotate(turns: number): void, remove(): void, copy(): void}} Actions */

const LAST_HEX = HEXES_A_ROW ** 2 - 1;
const WORD = [-(2 ** 31), 2 ** 31 - 1];

/**
 * It follows the draft's selection, and tells the draft of values that are typed but not yet taken.
 * @param {Context} context
 * @param {Draft} draft
 * @param {Actions} actions
 */
export function selectionPanel(context, draft, actions) {
  const { signal } = context;
  const element = h("div", { class: "column", oninput: noteTyping, onchange: noteTyping, onkeydown: noteTyping });

  function noteTyping() {
    const pending = [...element.querySelectorAll("input")].filter((box) => box.value !== box.defaultValue);
    const wrong = pending.find((box) => !box.validity.valid && !isTypingIn(box));
    const [least, most] = [wrong?.min, wrong?.max].map((limit) => Number(limit).toLocaleString("en"));
    const rule = `it must be a whole number from ${least} to ${most}`;
    const complaint = wrong ? `The ${wrong.ariaLabel} stays ${wrong.defaultValue}, because ${rule}.` : "";
    draft.setTyped({ isPending: pending.length > 0, complaint });
  }

  const update = live(
    context,
    () => content(context, draft, actions),
    (panel) => (patch(element, panel), noteTyping()),
  );
  let shown = draft.state.selection;
  const followSelection = () => {
    if (shown === draft.state.selection) return;
    shown = draft.state.selection;
    update();
  };
  draft.addEventListener("change", followSelection, { signal });
  signal.addEventListener("abort", () => draft.setTyped({ isPending: false, complaint: "" }));
  update();
  return element;
}

/**
 * A value is taken at Enter or on leaving the box. A wrong one stays there to be corrected, and Escape takes it back.
 * @param {string} name
 * @param {number} value
 * @param {number[]} range
 * @param {(value: number) => void} onChange
 */
function numberBox(name, value, [min, max], onChange) {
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
 * @param {Draft} draft
 * @param {EditableObject} object
 */
function dataBoxes(draft, object) {
  const boxOf = (/** @type {[string, any]} */ [name, value]) => {
    /** @type {(next: (old: any) => number | number[]) => void} */
    const set = (next) =>
      draft.set(change(draft.state, ({ data }) => ({ data: { ...data, [name]: next(data?.[name]) } })));
    if (!Array.isArray(value)) return [[name, numberBox(name, value, WORD, (word) => set(() => word))]];
    return value.map((old, at) => {
      const label = `word ${at + 1}`;
      return [label, numberBox(label, old, WORD, (word) => set((words) => words.with(at, word)))];
    });
  };
  return Object.fromEntries(Object.entries(object.data ?? {}).flatMap(boxOf));
}

/**
 * @param {Context} context
 * @param {Draft} draft
 * @param {Actions} actions
 */
async function content({ client, catalog }, draft, actions) {
  const { selection, map, elevation } = draft.state;
  if (selection.length === 0) return undefined;
  const buttons = h(
    "div",
    { class: "chips" },
    button("Rotate", () => actions.rotate(1), { title: "Keys: E, and Q for the other way" }),
    selection.length === 1 && button("Copy", actions.copy, { title: "Place more like it. Key: D" }),
    button("Delete", actions.remove, { title: "Key: Delete" }),
  );
  if (selection.length > 1)
    return h("div", { class: "scroll" }, h("h2", {}, count(selection.length, "object")), buttons);

  const [object] = selection;
  // Another object gets boxes of its own, so that nothing typed for this one carries over.
  const place = `${elevation} ${objectsOf(draft.state).indexOf(object)}`;
  const { tile, x = 0, y = 0, rotation = 0, inventory, data } = object;
  const describe = await describer(client, map, selection);
  const keys = describe(object);
  const { proto, art, script } = keys;
  const item = (/** @type {EditableObject} */ carried) =>
    h(
      "li",
      { class: "spread" },
      objectName(catalog.names, describe(carried)),
      h("span", { class: "aside" }, `× ${carried.quantity ?? 1}`),
    );
  /** @type {(label: string, field: "tile" | "x" | "y", value: number, range: number[]) => HTMLElement} */
  const box = (label, field, value, range) =>
    numberBox(label, value, range, (next) => draft.set(change(draft.state, () => ({ [field]: next }))));
  return h(
    "div",
    { class: "scroll", "data-key": place },
    h("header", {}, thumbnail(client, art), h("h2", {}, objectName(catalog.names, keys))),
    buttons,
    fields(client, {
      hex: box("hex", "tile", tile, [0, LAST_HEX]),
      x: box("x", "x", x, WORD),
      y: box("y", "y", y, WORD),
      facing: DIRECTIONS[rotation],
      proto,
      script,
    }),
    inventory && section("Inventory", h("ul", {}, inventory.map(item))),
    data && section("State", fields(client, dataBoxes(draft, object))),
  );
}
