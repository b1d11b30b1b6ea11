// What `check` would say of the map as it is now, in a list and on its hexes.

import { act } from "../shell/editing.js";
import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { button, count } from "../ui/widgets.js";
import { COLORS, drawBadge } from "./overlays.js";

/** @import { Diagnostic } from "../../client/index.js" */
/** @typedef {Diagnostic & {place?: {tile: number, elevation: number}}} Finding */

/** The check waits until the edits have paused for this long. */
const PAUSE_MS = 400;

/**
 * A finding names its place in its first words: a hex, an object of the map's JSON, or the start.
 * @type {(message: string, map: import("./edits.js").EditableMap) => Finding["place"]}
 */
export function placeOf(message, map) {
  if (message.startsWith("field `start")) return map.start;
  const [, level, index] = /elevations\[(\d)\]\.objects\[(\d+)\]/.exec(message) ?? [];
  const object = map.elevations[Number(level)]?.objects?.[Number(index)];
  if (object) return { tile: object.tile, elevation: Number(level) };
  const [, tile, elevation] = /hex (\d+) of elevation (\d)/.exec(message) ?? [];
  return tile === undefined ? undefined : { tile: Number(tile), elevation: Number(elevation) };
}

/**
 * @param {import("../shell/context.js").Context} context
 * @param {import("./draft.js").MapDraft} draft
 * @param {import("../map/canvas.js").MapCanvas} canvas
 */
export function findingsPanel(context, draft, canvas) {
  const element = h("details", { class: "findings", "aria-label": "Findings" });
  /** @type {Finding[]} */
  let findings = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {unknown} This is the map that was last asked about, or is about to be. */
  let asked;
  let [isRunning, isStale] = [false, false];

  /** @param {string} [trouble] */
  function show(trouble) {
    const row = (/** @type {Finding} */ { message, code, place }) =>
      h(
        "li",
        {},
        place ? button(message, () => canvas.reveal(place), { class: "finding" }) : message,
        h("code", { class: "faint" }, code),
      );
    const title = trouble ?? (findings.length > 0 ? count(findings.length, "finding") : "No findings");
    patch(element, h("summary", { class: findings.length > 0 && "warning" }, title), h("ul", {}, findings.map(row)));
    canvas.redraw();
  }

  async function check() {
    if ((isStale = isRunning) || context.signal.aborted) return;
    isRunning = true;
    const { map } = draft.state;
    try {
      /** @type {Diagnostic[]} */
      const found = await act("check", context.key, map);
      findings = found.map((finding) => ({ ...finding, place: placeOf(finding.message, map) }));
      show();
    } catch (error) {
      findings = [];
      show(`Not checked: ${/** @type {Error} */ (error).message}`);
    }
    isRunning = false;
    if (isStale) check();
  }

  function checkSoon() {
    asked = draft.state.map;
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  }

  draft.addEventListener("change", () => asked !== draft.state.map && checkSoon(), { signal: context.signal });
  context.on("diagnostics", checkSoon);
  show("Checking…");
  checkSoon();
  /** @param {CanvasRenderingContext2D} pen */
  const draw = (pen) => {
    for (const { place } of findings)
      if (place?.elevation === draft.state.elevation) drawBadge(pen, place.tile, "!", COLORS.finding);
  };
  return { element, draw };
}
