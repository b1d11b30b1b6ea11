// The layers that can be hidden and locked, and the overlays that can be shown.

import { FOLDERS } from "../../client/resolve.js";
import { live } from "../shell/context.js";
import { h } from "../ui/dom.js";
import { mapChoices } from "./choosing.js";
import { checkBox } from "./controls.js";
import { objectsOf } from "./edits.js";
import { COLORS, drawLandmarks, fillHexes } from "./overlays.js";
import { blockedHexes, unreachableHexes } from "./walking.js";

/** @import { Context } from "../shell/context.js" */
/** @import { EditableMap, EditableObject } from "./edits.js" */

/** An object's layer is the folder of its prototype. The toolbar has the switch that shows roofs. */
const LAYERS = {
  floor: "Floor",
  roof: "Roof",
  walls: "Walls",
  scenery: "Scenery",
  critters: "Critters",
  items: "Items",
  misc: "Exits and other",
};
const OVERLAYS = {
  marks: "Start, exits and spatial scripts",
  blocked: "Blocked hexes",
  unreachable: "Out of reach from the start",
};

/** @param {EditableObject} object */
const layerOf = ({ pid }) => (Object.hasOwn(LAYERS, FOLDERS[pid >>> 24]) ? FOLDERS[pid >>> 24] : "misc");

/**
 * Gives the subtypes of the scenery that may lead somewhere, as far as the layers have their prototypes.
 * @type {(context: Context, objects: EditableObject[]) => Promise<Map<number, string | null | undefined>>}
 */
export async function passageSubtypes({ client }, objects) {
  const pids = [...new Set(objects.filter(({ pid, data }) => pid >> 24 === 2 && data).map(({ pid }) => pid))];
  const protos = await Promise.all(pids.map((pid) => client.proto(pid)));
  return new Map(pids.map((pid, at) => [pid, protos[at]?.subtype]));
}

export class Layers {
  #sets;
  /** @type {{map?: EditableMap, elevation?: number, hexes: number[]}} */
  #blocked = { hexes: [] };
  /** @type {number[][]} */
  #unreachable = [];
  #draft;
  #canvas;

  /**
   * @param {Context} context
   * @param {import("./draft.js").MapDraft} draft
   * @param {import("../map/canvas.js").MapCanvas} canvas
   */
  constructor(context, draft, canvas) {
    this.#draft = draft;
    this.#canvas = canvas;
    const { params, signal } = context;
    const read = (/** @type {string} */ name, usual = "") =>
      new Set((params.get(name) ?? usual).split(",").filter(Boolean));
    const sets = (this.#sets = { hide: read("hide"), lock: read("lock"), show: read("show", "marks") });
    /** @type {EditableMap | undefined} */
    let walked;
    const walk = live(
      context,
      () => this.#findUnreachable(context),
      (found) => ((this.#unreachable = found), canvas.redraw()),
    );
    const update = () => {
      canvas.renderer.floors = !sets.hide.has("floor");
      canvas.renderer.shows = sets.hide.size > 0 ? (object) => !sets.hide.has(layerOf(object)) : undefined;
      const wanted = sets.show.has("unreachable") ? draft.state.map : undefined;
      if (wanted !== walked) ((walked = wanted), walk());
      canvas.redraw();
    };
    /** @type {(set: keyof typeof sets, name: string, isIn: boolean) => void} */
    const put = (set, name, isIn) => {
      sets[set][isIn ? "add" : "delete"](name);
      params.set({ [set]: [...sets[set]].join() });
      draft.set({ ...draft.state, selection: draft.state.selection.filter((object) => this.mayTouch(object)) });
    };
    const rows = Object.entries(LAYERS).map(([name, label]) =>
      h(
        "div",
        { class: "spread" },
        name === "roof"
          ? label
          : checkBox(label, !sets.hide.has(name), (isOn) => put("hide", name, !isOn), `Show ${label}`),
        checkBox("lock", sets.lock.has(name), (isOn) => put("lock", name, isOn), `Lock ${label}`),
      ),
    );
    const overlays = Object.entries(OVERLAYS).map(([name, label]) =>
      checkBox(label, sets.show.has(name), (isOn) => put("show", name, isOn)),
    );
    this.element = h("details", { class: "layers" }, h("summary", {}, "Layers"), rows, overlays);
    draft.addEventListener("change", update, { signal });
    update();
  }

  /** @param {string} layer */
  mayChange(layer) {
    return !this.#sets.hide.has(layer) && !this.#sets.lock.has(layer);
  }

  /** @param {EditableObject} object */
  mayTouch(object) {
    return this.mayChange(layerOf(object));
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} [chosenSid] That spatial script stands out.
   * @param {boolean} [needsMarks] Whether the tool in hand works on the marks, which then show in any case.
   */
  draw(pen, chosenSid, needsMarks) {
    const [{ state }, { renderer }, { show }] = [this.#draft, this.#canvas, this.#sets];
    const [corner, far] = [renderer.toMap(0, 0), renderer.toMap(pen.canvas.width, pen.canvas.height)];
    const area = { ...corner, width: far.x - corner.x, height: far.y - corner.y };
    if (show.has("blocked")) fillHexes(pen, this.#blockedHexes(), COLORS.blocked, area);
    if (show.has("unreachable")) fillHexes(pen, this.#unreachable[state.elevation] ?? [], COLORS.unreachable, area);
    if (show.has("marks") || needsMarks) drawLandmarks(pen, state.map, state.elevation, chosenSid);
  }

  #blockedHexes() {
    const { map, elevation } = this.#draft.state;
    if (this.#blocked.map !== map || this.#blocked.elevation !== elevation) {
      const blocked = blockedHexes(objectsOf(this.#draft.state));
      this.#blocked = { map, elevation, hexes: [...blocked.keys()].filter((hex) => blocked[hex]) };
    }
    return this.#blocked.hexes;
  }

  /** @param {Context} context */
  async #findUnreachable(context) {
    if (!this.#sets.show.has("unreachable")) return [];
    const { map } = this.#draft.state;
    const subtypes = await passageSubtypes(
      context,
      map.elevations.flatMap(({ objects }) => objects ?? []),
    );
    const own = (await mapChoices(context)).find(({ key }) => key === context.key);
    return unreachableHexes(map, (pid) => subtypes.get(pid), own?.value);
  }
}
