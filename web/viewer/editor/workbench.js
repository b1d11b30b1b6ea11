// The tool in hand, and its panel beside the map.

import { objectFinder } from "../map/finder.js";
import { follow, live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { segments } from "../ui/widgets.js";
import { objectsOf, remove, rotate } from "./edits.js";
import { Picker, protoChoices, tileChoices } from "./picker.js";
import { selectionPanel } from "./selection-panel.js";
import { pidOf, stampOf } from "./stamp.js";
import { PaintTool, PlaceTool, SelectTool } from "./tools.js";

/** @typedef {"select" | "place" | "floor" | "roof"} Name */

const PAINT_HINT = "Drag to paint, with Shift for a rectangle. Alt+click takes a tile. The right button pans.";
/** @type {Record<Name, {label: string, key: string, hint: string}>} */
const TOOLS = {
  select: {
    label: "Select",
    key: "v",
    hint: "Click an object, then drag it. Click again for the one behind; Shift adds.",
  },
  place: { label: "Place", key: "p", hint: "Choose a prototype, then click a hex. Q and E turn it." },
  floor: { label: "Floor", key: "t", hint: PAINT_HINT },
  roof: { label: "Roof", key: "y", hint: PAINT_HINT },
};
const NAMES = /** @type {Name[]} */ (Object.keys(TOOLS));

/**
 * @param {import("../shell/context.js").Context} context
 * @param {import("./draft.js").MapDraft} draft
 * @param {import("../map/canvas.js").MapCanvas} canvas
 */
export function workbench(context, draft, canvas) {
  const { client, params, signal } = context;
  const [floor, roof, placing] = [new PaintTool(draft, "floor"), new PaintTool(draft, "roof"), new PlaceTool(draft)];
  const tools = { select: new SelectTool(draft, canvas.renderer), place: placing, floor, roof };
  let current = NAMES.find((name) => name === params.get("tool")) ?? "select";
  /** @type {boolean | undefined} The Roof tool shows the roofs, and puts this back when it is laid down. */
  let hadRoofs;
  /** @type {unknown} This is the map that the finder last listed. */
  let searched;
  const isFinding = () => current === "select" && draft.state.selection.length === 0;

  /** @type {Picker<string>} */
  const protos = new Picker(context, "Find a prototype", (key) =>
    chooseProto(key).then(
      () => fill(refusal),
      (error) => fill(refusal, error.message),
    ),
  );
  /** @type {Picker<number>} */
  const tiles = new Picker(context, "Find a tile", chooseTile);
  const [hint, refusal] = [h("p", { class: "faint" }), h("div", { class: "error", role: "status" })];
  protos.element.prepend(refusal);
  const finder = objectFinder(context, () => isFinding() && draft.state.map, goTo);
  const choices = NAMES.map((name) => /** @type {[Name, string]} */ ([name, TOOLS[name].label]));
  const switcher = segments("Tool", choices, current, take);
  NAMES.forEach((name, index) => (switcher.buttons[index].title = `Key: ${TOOLS[name].key.toUpperCase()}`));

  /** @param {Name} name */
  function take(name) {
    endGesture();
    switcher.show((current = name));
    params.set({ tool: name === "select" ? undefined : name });
    fill(hint, TOOLS[name].hint);
    showPane();
    if (name === "roof") hadRoofs ??= canvas.switch("roofs", true);
    else if (hadRoofs !== undefined) {
      canvas.switch("roofs", hadRoofs);
      hadRoofs = undefined;
    }
    canvas.element.dataset.tool = name;
    canvas.redraw();
  }

  /** @param {import("../map/contents.js").Placed} placed */
  function goTo(placed) {
    canvas.reveal(placed);
    if (objectsOf(draft.state).includes(placed.record)) draft.set({ ...draft.state, selection: [placed.record] });
    else canvas.selection = [{ tile: placed.tile }];
  }

  /** Ends a drag, which would otherwise put back the state from before it. */
  function endGesture() {
    for (const tool of [tools.select, floor, roof]) tool.cancel();
  }

  /** @param {number} tile */
  function chooseTile(tile) {
    tiles.mark((floor.tile = roof.tile = tile));
  }

  /** @param {string} key */
  async function chooseProto(key) {
    const pid = await pidOf(client, key);
    if (pid === undefined) throw new Error(`${key} is not in its folder's list, so no pid leads to it.`);
    await hold(stampOf(pid, await client.proto(pid), draft.state.map.map_version), key);
  }

  /**
   * @param {import("./edits.js").Stamp} stamp
   * @param {string} [key]
   */
  async function hold(stamp, key) {
    Object.assign(placing, { stamp, sprite: undefined });
    take("place");
    protos.mark(key);
    const art = await client.artKey(stamp.object.fid);
    const sprite = art && client.has(art) ? await client.sprite(art) : undefined;
    if (placing.stamp?.object.fid === stamp.object.fid) placing.sprite = sprite;
    canvas.redraw();
  }

  /** @type {import("./selection-panel.js").Actions} */
  const actions = {
    rotate(turns) {
      endGesture();
      if (current === "place") placing.rotate(turns);
      else if (current === "select") draft.set(rotate(draft.state, turns));
      canvas.redraw();
    },
    remove() {
      endGesture();
      // With another tool in hand, the selection is an old one that the user is not thinking of.
      if (current === "select") draft.set(remove(draft.state));
    },
    copy() {
      const { selection, map } = draft.state;
      if (selection.length === 1) hold({ object: selection[0], scripts: map.scripts ?? [] });
    },
  };
  const selected = selectionPanel(context, draft, actions);
  const panes = { select: selected, place: protos.element, floor: tiles.element, roof: tiles.element };
  shortcuts(signal, {
    ...Object.fromEntries(NAMES.map((name) => [TOOLS[name].key, () => take(name)])),
    e: () => actions.rotate(1),
    q: () => actions.rotate(-1),
    d: actions.copy,
    Delete: actions.remove,
    // After one Tab too many the focus is on a button or a link, and the user still means to erase a digit.
    Backspace: ({ target }) => target === document.body && actions.remove(),
    Escape: () => (current === "select" ? draft.set({ ...draft.state, selection: [] }) : take("select")),
  });

  floor.onPick = roof.onPick = chooseTile;
  canvas.onPointer = (pointer) => tools[current].point(pointer);
  canvas.overlay = (pen) => current !== "select" && canvas.element.matches(":hover") && tools[current].draw(pen);

  function showPane() {
    const wanted = current !== "select" ? panes[current] : isFinding() ? finder.element : selected;
    for (const pane of [finder.element, ...Object.values(panes)]) pane.hidden = pane !== wanted;
    if (!isFinding() || searched === draft.state.map) return;
    searched = draft.state.map;
    finder.update();
  }
  const showTiles = live(
    context,
    () => tileChoices(context, draft.state.map),
    (found) => tiles.show(found),
  );
  draft.addEventListener("change", showPane, { signal });
  draft.addEventListener("restart", endGesture, { signal });
  follow(context, () => protos.show(protoChoices(context)));
  showTiles();
  take(current);

  const content = [switcher.element, hint, finder.element, ...new Set(Object.values(panes))];
  return { panel: h("aside", { class: "panel workbench", "aria-label": "Tools" }, content), endGesture };
}
