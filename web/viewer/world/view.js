// The world map, from `worldmap.txt` and `city.txt` together. Its state is all in the URL.

import { live, numberParam } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { patch } from "../ui/patch.js";
import { segments, toggle, toolbar } from "../ui/widgets.js";
import { loadLand, squareAt, squareOf } from "./land.js";
import { overviewPanel, squarePanel, townPanel } from "./panels.js";
import { shadesOf } from "./shading.js";
import { WorldSurface } from "./surface.js";

/** @typedef {import("./land.js").Land} Land */
/** @typedef {import("./shading.js").ShadedField} ShadedField */

/** @type {[ShadedField | "art", string][]} */
const SHOWN = [
  ["art", "Art"],
  ["terrain", "Terrain"],
  ["table", "Encounters"],
  ["morning", "Morning"],
  ["afternoon", "Afternoon"],
  ["night", "Night"],
];
/** @type {[number, string][]} */
const ZOOMS = [0, 1, 2].map((zoom) => [zoom, zoom ? `${zoom}×` : "Fit"]);

/**
 * @param {import("../shell/context.js").Context} context
 * @param {Land} land
 * @returns {import("./surface.js").Look}
 */
function lookOf(context, land) {
  const { params } = context;
  const hasAllArt = land.tiles.every(({ sprite }) => sprite);
  const [shown] = SHOWN.find(([name]) => name === params.get("show")) ?? [hasAllArt ? "art" : "terrain"];
  const field = shown === "art" ? undefined : /** @type {ShadedField} */ (shown);
  const [column, row] = params.get("square")?.split(",").map(Number) ?? [];
  return {
    field,
    shades: field ? shadesOf(land, field) : new Map(),
    only: field && params.get("only"),
    square: squareAt(land, column, row),
    town: land.towns[numberParam(context, "area") ?? -1],
    zoom: ZOOMS.find(([zoom]) => zoom === numberParam(context, "zoom"))?.[0] ?? 0,
    hasMasks: params.get("masks") === "1",
  };
}

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { client, params, root, signal } = context;
  /** @type {Land | undefined} */
  let land;
  /** @type {import("./surface.js").Choose} */
  const set = (parameters) => (params.set(parameters), draw(), surface.reveal());
  /** @type {import("./surface.js").Choose} */
  const choose = (parameters) => set({ square: undefined, area: undefined, ...parameters });
  const surface = new WorldSurface(client, choose);
  const panel = h("aside", { class: "panel record", "aria-label": "Inspector" });
  const shading = segments("Show", SHOWN, "art", (name) => set({ show: name, only: undefined }));
  const zooming = segments("Zoom", ZOOMS, 0, (zoom) => set({ zoom: zoom || undefined }));
  const setMasks = (/** @type {boolean} */ isOn) => set({ masks: isOn ? 1 : undefined });
  const masks = toggle("Blocked", params.get("masks") === "1", setMasks, "Where the party cannot go");

  async function details() {
    if (!land) return undefined;
    const look = lookOf(context, land);
    if (look.town) return townPanel(context, land, look.town, choose);
    if (look.square) return squarePanel(context, land, look.square, choose);
    return overviewPanel(context, land, look, { choose, single: (only) => set({ show: look.field, only }) });
  }
  const updatePanel = live(context, details, (content) => {
    const subject = panel.firstChild;
    if (patch(panel, content).firstChild !== subject) panel.scrollTop = 0;
  });

  function draw() {
    if (!land) return;
    const look = lookOf(context, land);
    shading.show(look.field ?? "art");
    zooming.show(look.zoom);
    surface.show(land, look);
    updatePanel();
  }

  /** @type {(right: number, down: number) => () => void} */
  const step = (right, down) => () => {
    if (!land) return;
    const { square, town } = lookOf(context, land);
    const from = town ? squareOf(land, town) : square;
    const to = from ? squareAt(land, from.column + right, from.row + down) : land.squares[0];
    if (to) choose({ square: `${to.column},${to.row}` });
  };
  shortcuts(signal, {
    ArrowLeft: step(-1, 0),
    ArrowRight: step(1, 0),
    ArrowUp: step(0, -1),
    ArrowDown: step(0, 1),
    Escape: () => choose({}),
  });

  fill(root, toolbar(shading.element, masks, zooming.element), h("div", { class: "split" }, surface.element, panel));
  await live(
    context,
    () => loadLand(context),
    (loaded) => (surface.showArt((land = loaded)), draw()),
  )();
  surface.reveal();
}
