// The tool in hand, and its panel beside the map.

import { live } from "../shell/context.js";
import { fill, h, shortcuts } from "../ui/dom.js";
import { segments } from "../ui/widgets.js";
import { remove, rotate } from "./edits.js";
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
 * @param {import("./draft.js").Draft} draft
 * @param {import("../map/canvas.js").MapCanvas} canvas
 * @param {(problem: string) => void} complain
 */
export function workbench(context, draft, canvas, complain) {
  const { client, catalog, params, signal } = context;
  const [floor, roof, placing] = [new PaintTool(draft, "floor"), new PaintTool(draft, "roof"), new PlaceTool(draft)];
  const tools = { select: new SelectTool(draft, canvas.renderer), place: placing, floor, roof };
  let current = NAMES.find((name) => name === params.get("tool")) ?? "select";

  /** @type {Picker<string>} */
  const protos = new Picker(context, "Find a prototype", (key) =>
    chooseProto(key).catch((error) => complain(error.message)),
  );
  /** @type {Picker<number>} */
  const tiles = new Picker(context, "Find a tile", chooseTile);
  const [hint, selected] = [h("p", { class: "faint" }), h("div", { class: "column" })];
  const panes = { select: selected, place: protos.element, floor: tiles.element, roof: tiles.element };
  const choices = NAMES.map((name) => /** @type {[Name, string]} */ ([name, TOOLS[name].label]));
  const switcher = segments("Tool", choices, current, take);
  NAMES.forEach((name, index) => (switcher.buttons[index].title = `Key: ${TOOLS[name].key.toUpperCase()}`));

  /** @param {Name} name */
  function take(name) {
    endGesture();
    switcher.show((current = name));
    params.set({ tool: name === "select" ? undefined : name });
    fill(hint, TOOLS[name].hint);
    for (const pane of Object.values(panes)) pane.hidden = pane !== panes[name];
    canvas.switch("roofs", name === "roof");
    canvas.element.dataset.tool = name;
    canvas.redraw();
  }

  /** A drag that went on would put back the state from before it. */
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
      else draft.set(rotate(draft.state, turns));
      canvas.redraw();
    },
    remove() {
      endGesture();
      draft.set(remove(draft.state));
    },
    copy() {
      const { selection, map } = draft.state;
      if (selection.length === 1) hold({ object: selection[0], scripts: map.scripts ?? [] });
    },
  };
  shortcuts(signal, {
    ...Object.fromEntries(NAMES.map((name) => [TOOLS[name].key, () => take(name)])),
    e: () => actions.rotate(1),
    q: () => actions.rotate(-1),
    d: actions.copy,
    Delete: actions.remove,
    Backspace: actions.remove,
    Escape: () => (current === "select" ? draft.set({ ...draft.state, selection: [] }) : take("select")),
  });

  floor.onPick = roof.onPick = chooseTile;
  canvas.onPointer = (pointer) => tools[current].point(pointer);
  canvas.overlay = (pen) => current !== "select" && canvas.element.matches(":hover") && tools[current].draw(pen);

  let shown = draft.state.selection;
  const showSelection = live(
    context,
    () => selectionPanel(context, draft, actions),
    (panel) => refill(selected, panel),
  );
  const showTiles = live(
    context,
    () => tileChoices(context, draft.state.map),
    (found) => tiles.show(found),
  );
  const showProtos = () => protos.show(protoChoices(context));
  const followSelection = () => {
    if (shown !== draft.state.selection) showSelection();
    shown = draft.state.selection;
  };
  draft.addEventListener("change", followSelection, { signal });
  draft.addEventListener("restart", endGesture, { signal });
  catalog.addEventListener("change", showProtos, { signal });
  [showSelection, showTiles, showProtos].forEach((show) => show());
  take(current);

  const content = [switcher.element, hint, ...new Set(Object.values(panes))];
  return { panel: h("aside", { class: "panel workbench", "aria-label": "Tools" }, content), endGesture };
}

/**
 * Replaces the content, and keeps the focus on the box or button of the same name.
 * @type {(element: HTMLElement, content: HTMLElement) => void}
 */
function refill(element, content) {
  const nameOf = (/** @type {Element} */ control) => control.ariaLabel ?? control.textContent;
  const focused = element.querySelector(":focus");
  const scrolled = element.firstElementChild?.scrollTop ?? 0;
  fill(element, content);
  content.scrollTop = scrolled;
  const controls = /** @type {HTMLElement[]} */ ([...content.querySelectorAll("input, button")]);
  if (focused) controls.find((control) => nameOf(control) === nameOf(focused))?.focus();
}
