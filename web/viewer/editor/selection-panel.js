// The selected objects, and what can be done to them.

import { DIRECTIONS, HEXES_A_ROW } from "../../client/geometry.js";
import { h } from "../ui/dom.js";
import { fields, spaced } from "../ui/fields.js";
import { nameOf } from "../ui/route.js";
import { thumbnail } from "../ui/thumbnail.js";
import { button, count, section } from "../ui/widgets.js";
import { change } from "./edits.js";

/** @typedef {import("./edits.js").EditableObject} EditableObject */
/** @typedef {{rotate(turns: number): void, remove(): void, copy(): void}} Actions */

const LAST_HEX = HEXES_A_ROW ** 2 - 1;
const WORD = [-(2 ** 31), 2 ** 31 - 1];

/**
 * @param {string} name
 * @param {number} value
 * @param {number[]} range
 * @param {(value: number) => void} onChange
 */
function numberBox(name, value, [min, max], onChange) {
  const onchange = () => input.reportValidity() && onChange(input.valueAsNumber);
  const input = h("input", { type: "number", "aria-label": spaced(name), required: true, value, min, max, onchange });
  return input;
}

/**
 * @param {import("./draft.js").Draft} draft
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
 * @param {import("../shell/context.js").Context} context
 * @param {import("./draft.js").Draft} draft
 * @param {Actions} actions
 */
export async function selectionPanel(context, draft, actions) {
  const [{ client }, { selection, map }] = [context, draft.state];
  if (selection.length === 0) return h("div");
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
  const { pid, fid, sid, tile, x = 0, y = 0, rotation = 0, inventory, data } = object;
  const line = map.scripts?.find((script) => script.sid === sid)?.script_index;
  const [proto, art, script] = await Promise.all([
    client.protoKey(pid),
    client.artKey(fid),
    line === undefined ? undefined : client.scriptKey(line),
  ]);
  const name = (await client.proto(pid))?.name || (art ? nameOf(art) : `pid ${pid}`);
  /** @type {(label: string, field: "tile" | "x" | "y", value: number, range: number[]) => HTMLElement} */
  const box = (label, field, value, range) =>
    numberBox(label, value, range, (next) => draft.set(change(draft.state, () => ({ [field]: next }))));
  return h(
    "div",
    { class: "scroll" },
    h("header", {}, thumbnail(client, art), h("h2", {}, name)),
    buttons,
    fields(client, {
      hex: box("hex", "tile", tile, [0, LAST_HEX]),
      x: box("x", "x", x, WORD),
      y: box("y", "y", y, WORD),
      facing: DIRECTIONS[rotation],
      proto,
      script,
      inventory: inventory && count(inventory.length, "stack"),
    }),
    data && section("State", fields(client, dataBoxes(draft, object))),
  );
}
