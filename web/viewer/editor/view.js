// The map editor.

import { MapCanvas } from "../map/canvas.js";
import { fill, h } from "../ui/dom.js";
import { spacer, toolbar } from "../ui/widgets.js";
import { openDraft } from "../work/opening.js";
import { savingControls } from "../work/saving.js";
import { MapDraft } from "./draft.js";
import { workbench } from "./workbench.js";

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const opened = await openDraft(context, (file, stored) => new MapDraft(file, stored));
  if (opened) edit(context, opened.draft, opened.isResumed);
}

/**
 * @param {import("../shell/context.js").Context} context
 * @param {MapDraft} draft
 * @param {boolean} isResumed
 */
function edit(context, draft, isResumed) {
  const { params, root, signal } = context;
  const canvas = new MapCanvas(context, { animate: false });
  const { panel, endGesture } = workbench(context, draft, canvas);
  const { controls, banner } = savingControls(context, draft, { interrupt: endGesture });
  const bar = toolbar(canvas.controls, spacer(), controls);
  fill(root, bar, banner, h("div", { class: "split" }, canvas.element, panel));

  function update() {
    const { map, elevation, selection } = draft.state;
    Object.assign(canvas, { map, elevation, selection });
    canvas.redraw();
  }

  canvas.map = /** @type {import("../../client/index.js").DrawnMap} */ (draft.state.map);
  canvas.onElevation = (elevation) => {
    if (elevation === draft.state.elevation) return;
    endGesture();
    draft.set({ ...draft.state, elevation, selection: [], squares: undefined });
  };
  if (!isResumed || params.get("elevation") !== undefined) canvas.onElevation(canvas.elevation);
  draft.addEventListener("change", update, { signal });
  if (isResumed) draft.refresh();
  update();
}
