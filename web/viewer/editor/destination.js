// The rows that say where an exit, stairs or a ladder leads. The hex is picked on the other map.

import { insetMap } from "../map/inset.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/route.js";
import { button } from "../ui/widgets.js";
import { ask, chooser, mapChoices } from "./choosing.js";
import { numberBox, wordMenu } from "./controls.js";
import { drawLandmarks } from "./overlays.js";
import { THIS_MAP } from "./passages.js";

/** @import { Context } from "../shell/context.js" */
/** @import { Destination } from "./map-edits.js" */

export const TO_WORLD_MAP = { map: -2, tile: -1, elevation: 0, rotation: 0 };
const BEYOND_MAPS = [
  { value: TO_WORLD_MAP.map, label: "The world map" },
  { value: -1, label: "The town map" },
];

/**
 * Shows a map, with its unsaved edits if it has any, and waits for a click.
 * @type {(context: Context, key: string, old: Destination) => Promise<{tile: number, elevation: number} | undefined>}
 */
async function pickHex(context, key, old) {
  const map = context.memory.draftOf(key)?.state.map ?? (await context.client.load(key));
  return ask(context, `Click where the player arrives on ${nameOf(key)}`, (dialog, answer, signal) => {
    const { canvas, element } = insetMap(context, signal);
    dialog.classList.add("wide");
    dialog.append(element);
    canvas.map = map;
    if (old.tile > 0) canvas.reveal(old);
    canvas.overlay = (pen) => drawLandmarks(pen, map, canvas.elevation);
    canvas.onPointer = ({ type, hex }) =>
      type === "click" && hex > 0 && answer({ tile: hex, elevation: canvas.elevation });
  });
}

/**
 * @param {Context} context
 * @param {Destination} destination
 * @param {"exit" | "passage" | "local"} sort A passage may stay on its map, and a local one must.
 * @param {(destination: Destination) => unknown} onChange
 */
export async function destinationRows(context, destination, sort, onChange) {
  const here = { value: THIS_MAP, label: "This map", key: context.key };
  // The game takes an exit to map 0 for one that leads nowhere.
  const others = (await mapChoices(context)).slice(1).reverse();
  /** @type {import("./choosing.js").Choice[]} */
  const choices = { exit: [...BEYOND_MAPS, ...others], passage: [here, ...others], local: [here] }[sort];
  const keyOf = (/** @type {number} */ map) => {
    const key = choices.find(({ value }) => value === map)?.key;
    return key && context.client.has(key) ? key : undefined;
  };
  const pick = async (/** @type {Destination} */ to) => {
    const key = keyOf(to.map);
    return onChange({ ...to, ...(key && (await pickHex(context, key, to))) });
  };
  const { map, tile, elevation, rotation } = destination;
  const leadsTo = chooser(context, "destination", map, choices, (next) =>
    pick(next === map ? destination : { map: next, tile: -1, elevation: 0, rotation }),
  );
  if (sort === "exit" && map <= 0) return { "leads to": leadsTo };
  const place = tile > 0 ? `hex ${tile}, elevation ${elevation}` : sort === "exit" ? "the map's start" : "nowhere yet";
  // The base game's maps cannot be shown unless they are in a layer.
  const typed = h(
    "span",
    {},
    numberBox("arrival hex", tile, [-1, 39_999], (next) => onChange({ ...destination, tile: next })),
    numberBox("arrival elevation", elevation, [0, 2], (next) => onChange({ ...destination, elevation: next })),
  );
  return {
    "leads to": leadsTo,
    "arrives on": keyOf(map)
      ? button(place, () => pick(destination), { class: "chooser", "aria-label": "arrival" })
      : typed,
    "then faces": wordMenu("arrival facing", "direction", rotation, (next) =>
      onChange({ ...destination, rotation: next }),
    ),
  };
}
