// The selected objects, and what can be done to them.

import { HEXES_A_ROW } from "../../client/geometry.js";
import { FOLDERS } from "../../client/resolve.js";
import { describer, objectName } from "../map/contents.js";
import { h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { thumbnail } from "../ui/thumbnail.js";
import { button, count, section } from "../ui/widgets.js";
import { artChoices, chooser } from "./choosing.js";
import { WORD, checkBox, flagBoxes, numberBox, wordMenu } from "./controls.js";
import { destinationRows } from "./destination.js";
import { change, objectsOf } from "./edits.js";
import { isCritter } from "./object-edits.js";
import { inventoryList, scriptChooser, stateRows } from "./object-state.js";
import { destinationOf } from "./passages.js";
import { GIVES_LIGHT, MOST_LIGHT_RADIUS, isExitGrid } from "./stamp.js";

/** @import { Bench } from "./workbench.js" */
/** @import { EditableObject } from "./edits.js" */

/**
 * @typedef {object} Actions
 * @property {(turns: number) => void} rotate
 * @property {() => void} remove
 * @property {() => void} copy It takes the one selected object in hand, to place more like it.
 * @property {() => void} keep It copies the selection to the clipboard.
 * @property {boolean} keepsTiles
 */

const LAST_HEX = HEXES_A_ROW ** 2 - 1;
const FULL_LIGHT = 0x1_0000;
/** A fid has its folder and its line in these bits, and a critter's pose in the others. */
const ART_BITS = 0x0f00_0fff;
/** Other controls set these flags, or the game does. */
const NOT_OFFERED = ["lighting", "left_hand", "right_hand", "worn", "seen", "no_save", "no_remove"];

/**
 * @param {Bench} bench
 * @param {Actions} actions
 */
export async function selectionPanel(bench, actions) {
  const { selection, squares = [] } = bench.draft.state;
  if (selection.length + squares.length === 0) return undefined;
  const isOne = selection.length === 1 && squares.length === 0;
  const buttons = h(
    "div",
    { class: "chips" },
    button("Rotate", () => actions.rotate(1), { title: "Keys: E, and Q for the other way" }),
    isOne
      ? button("Copy", actions.copy, { title: "Place more like it. Key: D. Ctrl+C copies it for another map" })
      : button("Copy", actions.keep, { title: "Ctrl+C. Then Ctrl+V pastes on any map" }),
    button("Delete", actions.remove, { title: "Key: Delete" }),
  );
  return isOne ? onePanel(bench, buttons) : severalPanel(bench, buttons, actions);
}

/** @type {(bench: Bench, buttons: HTMLElement, actions: Actions) => Promise<HTMLElement>} */
async function severalPanel({ context, draft }, buttons, actions) {
  const { selection, squares = [] } = draft.state;
  const exits = selection.filter(({ pid }) => isExitGrid(pid));
  const destination = exits.length > 0 && destinationOf(exits[0]);
  const lead = (/** @type {EditableObject["data"]} */ data) =>
    draft.set(change(draft.state, ({ pid }) => (isExitGrid(pid) ? { data } : {})));
  return h(
    "div",
    {},
    h("h2", {}, count(selection.length, "object")),
    buttons,
    squares.length > 0 &&
      checkBox(
        "Copy the floor, roof and spatial scripts too",
        actions.keepsTiles,
        (isOn) => (actions.keepsTiles = isOn),
      ),
    destination &&
      section(
        count(exits.length, "exit grid"),
        fields(context.client, await destinationRows(context, destination, "exit", lead)),
      ),
  );
}

/** @type {(bench: Bench, buttons: HTMLElement) => Promise<HTMLElement>} */
async function onePanel(bench, buttons) {
  const { context, draft } = bench;
  const [{ client, catalog }, { selection, map, elevation }] = [context, draft.state];
  const [object] = selection;
  // Another object gets boxes of its own, so that nothing typed for this one carries over.
  const place = `${elevation} ${objectsOf(draft.state).indexOf(object)}`;
  const { tile, x = 0, y = 0, rotation = 0, frame = 0, fid, flags = 0, light_radius = 0, light_intensity = 0 } = object;
  const [describe, arts, proto] = await Promise.all([
    describer(client, map, selection),
    artChoices(context, FOLDERS[(fid >> 24) & 0xf] ?? "misc"),
    client.proto(object.pid),
  ]);
  // The rows below read the selection, and a newer run is under way if that has changed.
  if (draft.state.selection !== selection) return h("div");
  const keys = describe(object);
  const named = (/** @type {EditableObject} */ item) => {
    const own = describe(item);
    return { name: objectName(catalog.names, own), key: client.has(own.proto ?? "") ? own.proto : own.art };
  };
  const holdsItems =
    isCritter(object) ||
    proto?.subtype === "container" ||
    object.inventory ||
    (!proto && object.pid >> 24 === 0 && !object.data);
  const [script, state, inventory] = await Promise.all([
    scriptChooser(bench, []),
    stateRows(bench, []),
    holdsItems && inventoryList(bench, [], named),
  ]);
  const set = (/** @type {Partial<EditableObject>} */ values) => draft.set(change(draft.state, () => values));
  /** @type {(label: string, field: keyof EditableObject, value: number, range: number[]) => HTMLElement} */
  const box = (label, field, value, range) => numberBox(label, value, range, (next) => set({ [field]: next }));
  const setLight = (/** @type {number} */ percent) =>
    set({
      light_intensity: Math.round((percent * FULL_LIGHT) / 100),
      flags: (percent > 0 ? flags | GIVES_LIGHT : flags & ~GIVES_LIGHT) >>> 0,
    });
  const light = {
    "brightness, %": numberBox(
      "brightness",
      flags & GIVES_LIGHT ? Math.round((100 * light_intensity) / FULL_LIGHT) : 0,
      [0, 100],
      setLight,
    ),
    radius: box("light radius", "light_radius", light_radius, [0, MOST_LIGHT_RADIUS]),
  };
  return h(
    "div",
    { "data-key": place },
    h("header", {}, thumbnail(client, keys.art), h("h2", {}, objectName(catalog.names, keys))),
    buttons,
    fields(client, {
      hex: box("hex", "tile", tile, [0, LAST_HEX]),
      x: box("x", "x", x, WORD),
      y: box("y", "y", y, WORD),
      facing: wordMenu("facing", "direction", rotation, (next) => set({ rotation: next })),
      proto: keys.proto,
      art:
        arts.length > 0
          ? chooser(context, "art", fid & ART_BITS, arts, (next) => set({ fid: (fid & ~ART_BITS) | next }))
          : undefined,
      frame: box("frame", "frame", frame, [0, 0xffff]),
      script,
    }),
    state.length > 0 && section("State", state),
    inventory && section("Inventory", inventory),
    section("Light", fields(client, light)),
    section(
      "Flags",
      flagBoxes(
        "object",
        flags,
        (bits) => set({ flags: bits }),
        (name) => !NOT_OFFERED.includes(name),
      ),
    ),
  );
}
