// The map editor.

import { MapCanvas } from "../map/canvas.js";
import { SourceFile, isEditingOn } from "../shell/editing.js";
import { fill, h } from "../ui/dom.js";
import { notice, spacer, toolbar } from "../ui/widgets.js";
import { savingControls } from "../work/saving.js";
import { MapDraft } from "./draft.js";
import { workbench } from "./workbench.js";

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { key, memory, root, signal } = context;
  const [file, kept] = [new SourceFile(key), memory.draftOf(key)];
  if (!kept && !(await isEditingOn())) {
    const command = h("code", {}, "vaultbake watch --listen 127.0.0.1:7013 --edit");
    context.on("connection", (isBack) => isBack && context.reopen());
    return void fill(root, notice("Editing is off", "To edit maps, start the daemon as ", command));
  }
  const stored = kept ? {} : await file.read();
  if (!kept && !stored.json) throw new Error(stored.damage ?? `no layer has ${key} as a file that can be edited`);
  if (signal.aborted) return;
  const draft = context.keep("draft", () => new MapDraft(file, stored));
  edit(context, draft, Boolean(kept));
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
  }

  canvas.map = /** @type {import("../../client/index.js").DrawnMap} */ (draft.state.map);
  canvas.onElevation = (elevation) => {
    if (elevation === draft.state.elevation) return;
    endGesture();
    draft.set({ ...draft.state, elevation, selection: [] });
  };
  if (!isResumed || params.get("elevation") !== undefined) canvas.onElevation(canvas.elevation);
  draft.addEventListener("change", update, { signal });
  if (isResumed) draft.refresh();
  update();
}
