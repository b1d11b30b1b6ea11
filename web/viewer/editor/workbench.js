// The tool in hand, and its panel beside the map.

import { objectFinder } from "../map/finder.js";
import { follow, live } from "../shell/context.js";
import { act } from "../shell/editing.js";
import { fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { patch } from "../ui/patch.js";
import { segments } from "../ui/widgets.js";
import { savedFiles, savingPlace } from "../work/opening.js";
import { clipOf, forVersion, keepClip, keptClip } from "./clipboard.js";
import { followTyping } from "./controls.js";
import { EdgeTool } from "./edge-tool.js";
import { objectsOf, remove, rotate } from "./edits.js";
import { ExitTool } from "./exit-tool.js";
import { findingsPanel } from "./findings.js";
import { Layers, passageSubtypes } from "./layers.js";
import { MapTool } from "./map-tool.js";
import { PasteTool } from "./paste-tool.js";
import { Picker, protoChoices, tileChoices } from "./picker.js";
import { selectionPanel } from "./selection-panel.js";
import { SpatialTool } from "./spatial-tool.js";
import { stampOfKey } from "./stamp.js";
import { PaintTool, PlaceTool, SelectTool } from "./tools.js";

/** @typedef {"select" | "place" | "floor" | "roof" | "exits" | "spatial" | "edges" | "map" | "paste"} Name */

/**
 * @typedef {object} Bench This is what the tools and their panels share.
 * @property {import("../shell/context.js").Context} context
 * @property {import("./draft.js").MapDraft} draft
 * @property {Layers} layers
 * @property {() => void} refresh It draws the panel again, after a change that is not the draft's.
 * @property {(action: () => Promise<unknown>) => Promise<unknown>} attempt It shows why an action failed, if it does.
 * @property {(action: string, key: string | undefined, body: unknown) => Promise<boolean>} saveAtOnce
 *   It changes a file that goes with the map, says which one that was, and gives whether it could.
 */

const PAINT_HINT = "Drag to paint, with Shift for a rectangle. Ctrl+click fills, and Alt+click takes a tile.";
/** @type {Record<Name, {label: string, key?: string, hint: string}>} */
const TOOLS = {
  select: {
    label: "Select",
    key: "v",
    hint: "Click an object, then drag it. Click again for the one behind; Shift adds, and Shift+drag makes a box.",
  },
  place: { label: "Place", key: "p", hint: "Choose a prototype, then click a hex. Q and E turn it." },
  floor: { label: "Floor", key: "t", hint: PAINT_HINT },
  roof: { label: "Roof", key: "y", hint: PAINT_HINT },
  exits: { label: "Exits", key: "x", hint: "Choose where they lead, then drag a line, or with Shift a box." },
  spatial: { label: "Spatial", key: "s", hint: "Click a hex to add a script there, or drag one that is marked S." },
  edges: { label: "Edges", key: "b", hint: "Drag a box round the area to which sfall is to keep the view." },
  map: { label: "Settings", key: "m", hint: "Click a hex to make it the start." },
  paste: { label: "Paste", hint: "Click where the copy goes. Escape cancels." },
};
const NAMES = /** @type {Name[]} */ (Object.keys(TOOLS));
const STEADY = NAMES.filter((name) => name !== "paste");

/**
 * @param {import("../shell/context.js").Context} context
 * @param {import("./draft.js").MapDraft} draft
 * @param {import("../map/canvas.js").MapCanvas} canvas
 */
export function workbench(context, draft, canvas) {
  const { client, params, signal } = context;
  const [layers, findings] = [new Layers(context, draft, canvas), findingsPanel(context, draft, canvas)];
  const [hint, refusal] = [h("p", { class: "faint" }), h("div", { class: "error", role: "status" })];
  const saved = h("div", { role: "status" });
  /** @type {Bench} */
  const bench = {
    context,
    draft,
    layers,
    refresh: () => (showForm(), canvas.redraw()),
    attempt: (action) =>
      action().then(
        () => fill(refusal),
        (error) => fill(refusal, error.message),
      ),
    async saveAtOnce(action, key, body) {
      fill(saved);
      await bench.attempt(async () => fill(saved, savedFiles(await act(action, key, body))));
      return saved.hasChildNodes();
    },
  };
  const [floor, roof] = [new PaintTool(draft, "floor", layers), new PaintTool(draft, "roof", layers)];
  const [placing, pasting] = [new PlaceTool(draft), new PasteTool(draft, () => take("select"))];
  const formTools = {
    exits: new ExitTool(bench),
    spatial: new SpatialTool(bench),
    edges: new EdgeTool(bench),
    map: new MapTool(bench),
  };
  const select = new SelectTool(draft, canvas.renderer, layers);
  const tools = { select, place: placing, floor, roof, paste: pasting, ...formTools };
  /** @type {Name} */
  let current = STEADY.find((name) => name === params.get("tool")) ?? "select";
  /** @type {boolean | undefined} The Roof tool shows the roofs, and puts this back when it is laid down. */
  let hadRoofs;
  /** @type {unknown} This is the map that the finder last listed. */
  let searched;
  const isFinding = () => current === "select" && draft.state.selection.length === 0 && !draft.state.squares?.length;

  /** @type {Picker<string>} */
  const protos = new Picker(context, "Find a prototype", (key) =>
    bench.attempt(async () => hold(await stampOfKey(client, key, draft.state.map.map_version), key)),
  );
  /** @type {Picker<number>} */
  const tiles = new Picker(context, "Find a tile", chooseTile);
  const finder = objectFinder(context, () => isFinding() && draft.state.map, goTo);
  const choices = NAMES.map((name) => /** @type {[Name, string]} */ ([name, TOOLS[name].label]));
  const switcher = segments("Tool", choices, current, (name) =>
    name === "paste" ? bench.attempt(startPasting) : take(name),
  );
  NAMES.forEach(
    (name, index) => (switcher.buttons[index].title = `Key: ${TOOLS[name].key?.toUpperCase() ?? "Ctrl+V"}`),
  );

  /** @param {Name} name */
  function take(name) {
    endGesture();
    switcher.show((current = name));
    params.set({ tool: name === "select" ? undefined : name });
    fill(hint, TOOLS[name].hint);
    fill(refusal);
    fill(saved);
    showPane();
    showForm();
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
    if (placed.pid === undefined) {
      formTools.spatial.sid = placed.record.sid;
      take("spatial");
    } else if (objectsOf(draft.state).includes(placed.record) && layers.mayTouch(placed.record)) {
      draft.set({ ...draft.state, selection: [placed.record] });
    } else canvas.selection = [{ tile: placed.tile }];
  }

  /** Ends a drag, which would otherwise put back the state from before it. */
  function endGesture() {
    for (const tool of [select, floor, roof, formTools.exits, formTools.spatial, formTools.edges]) tool.cancel();
  }

  /** @param {number} tile */
  function chooseTile(tile) {
    tiles.mark((floor.tile = roof.tile = tile));
  }

  async function startPasting() {
    switcher.show(current);
    const clip = keptClip();
    if (!clip) throw new Error("Nothing has been copied. Select something, and press Ctrl+C.");
    const subtypes = await passageSubtypes(context, clip.objects);
    pasting.clip = forVersion(clip, draft.state.map.map_version, (pid) =>
      Boolean(subtypes.get(pid)?.startsWith("ladder")),
    );
    take("paste");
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
      if (current === "select") draft.set({ ...remove(draft.state), squares: undefined });
      if (current === "spatial") formTools.spatial.remove();
    },
    copy() {
      const { selection, map } = draft.state;
      if (selection.length === 1) hold({ object: selection[0], scripts: map.scripts ?? [] });
    },
    keep() {
      const halves = /** @type {const} */ (["floor", "roof"]).filter(
        (half) => actions.keepsTiles && layers.mayChange(half),
      );
      const clip = clipOf(draft.state, halves);
      if (!clip) return;
      keepClip(clip);
      fill(hint, "Copied. Paste puts it on this map or on another.");
    },
    keepsTiles: false,
  };
  const form = h("div", { class: "scroll" });
  const noteTyping = followTyping(form, draft, signal);
  const gatherForm = async () => {
    if (current === "select") return selectionPanel(bench, actions);
    return Object.entries(formTools)
      .find(([name]) => name === current)?.[1]
      .panel();
  };
  const showForm = live(context, gatherForm, (content) => (patch(form, content), noteTyping(), canvas.redraw()));
  let shown = draft.state;
  const followState = () => shown !== draft.state && ((shown = draft.state), showForm());
  /** @type {Partial<Record<Name, HTMLElement>>} */
  const pickers = { place: protos.element, floor: tiles.element, roof: tiles.element };
  clipboardKeys(signal, {
    a: () => (
      take("select"),
      draft.set({ ...draft.state, selection: objectsOf(draft.state).filter((one) => layers.mayTouch(one)) })
    ),
    c: actions.keep,
    x: () => current === "select" && (actions.keep(), actions.remove()),
    v: () => bench.attempt(startPasting),
  });
  shortcuts(signal, {
    ...Object.fromEntries(STEADY.map((name) => [TOOLS[name].key, () => take(name)])),
    e: () => actions.rotate(1),
    q: () => actions.rotate(-1),
    d: actions.copy,
    Delete: actions.remove,
    // After one Tab too many the focus is on a button or a link, and the user still means to erase a digit.
    Backspace: ({ target }) => target === document.body && actions.remove(),
    Escape: () =>
      current === "select" ? draft.set({ ...draft.state, selection: [], squares: undefined }) : take("select"),
  });

  floor.onPick = roof.onPick = chooseTile;
  canvas.onPointer = (pointer) => tools[current].point(pointer);
  canvas.overlay = (pen) => {
    const tool = tools[current];
    layers.draw(pen, current === "spatial" ? formTools.spatial.sid : undefined, current in formTools);
    findings.draw(pen);
    if ("draw" in tool && (tool === select || tool === formTools.edges || canvas.element.matches(":hover")))
      tool.draw(pen);
  };

  function showPane() {
    const wanted = pickers[current] ?? (isFinding() ? finder.element : form);
    for (const pane of [finder.element, form, protos.element, tiles.element]) pane.hidden = pane !== wanted;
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
  draft.addEventListener("change", followState, { signal });
  draft.addEventListener("restart", endGesture, { signal });
  follow(context, () => protos.show(protoChoices(context)));
  showTiles();
  take(current);

  const footer = h("div", { class: "bench-footer" }, layers.element, findings.element);
  const content = [
    switcher.element,
    hint,
    refusal,
    saved,
    finder.element,
    form,
    protos.element,
    tiles.element,
    footer,
    savingPlace(context),
  ];
  return { panel: h("aside", { class: "panel workbench", "aria-label": "Tools" }, content), endGesture };
}

/**
 * These keys, with Ctrl, are the map's only while no box has the focus and no text is selected.
 * @type {(signal: AbortSignal, actions: Record<string, () => unknown>) => void}
 */
function clipboardKeys(signal, actions) {
  const withCtrl = Object.entries(actions).map(([letter, action]) => [`Ctrl+${letter}`, action]);
  const isFree = (/** @type {KeyboardEvent} */ { target }) =>
    !(target instanceof HTMLInputElement && target.type !== "checkbox") && !getSelection()?.toString();
  shortcuts(signal, Object.fromEntries(withCtrl), isFree);
}
