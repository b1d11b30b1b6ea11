// The map editor.

import { MapCanvas } from "../map/canvas.js";
import { SourceFile, isEditingOn } from "../shell/editing.js";
import { fill, h, stylesheet } from "../ui/dom.js";
import { nameOf } from "../ui/route.js";
import { button, notice, spacer, toolbar } from "../ui/widgets.js";
import { Draft } from "./draft.js";
import { workbench } from "./workbench.js";

/** @type {Map<string, Draft>} Unsaved edits wait here while the user looks at other assets. */
const drafts = new Map();
addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.isDirty)) event.preventDefault();
});

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { key, root, signal } = context;
  const file = new SourceFile(key);
  const kept = drafts.get(key);
  if (!kept && !(await isEditingOn())) {
    const command = h("code", {}, "vaultbake watch --listen 127.0.0.1:7013 --edit");
    context.on("connection", async (isBack) => isBack && !drafts.has(key) && (await isEditingOn()) && show(context));
    return void fill(root, notice("Editing is off", "To edit maps, start the daemon as ", command));
  }
  const draft = kept ?? new Draft(file, await file.read());
  await stylesheet(new URL("editor.css", import.meta.url));
  if (signal.aborted) return;
  drafts.set(key, draft);
  signal.addEventListener("abort", () => draft.isDirty || drafts.delete(key));
  edit(context, draft, Boolean(kept));
}

/**
 * @param {import("../shell/context.js").Context} context
 * @param {Draft} draft
 * @param {boolean} isResumed
 */
function edit(context, draft, isResumed) {
  const { key, root, signal } = context;
  const canvas = new MapCanvas(context, { animate: false });
  const [status, banner] = [
    h("span", { class: "faint", role: "status" }),
    h("div", { class: "banner", role: "alert" }),
  ];
  let problem = "";
  const complain = (/** @type {string} */ text) => ((problem = text), update());
  const { panel, endGesture } = workbench(context, draft, canvas, complain);

  /** @type {(action: () => unknown, failure: string) => () => Promise<void>} */
  const command = (action, failure) => async () => {
    endGesture();
    problem = "";
    try {
      await action();
    } catch (error) {
      complain(`${failure}: ${/** @type {Error} */ (error).message}`);
    }
  };
  const undo = button("Undo", () => (endGesture(), draft.undo()), { title: "Ctrl+Z" });
  const redo = button("Redo", () => (endGesture(), draft.redo()), { title: "Ctrl+Y" });
  const saveDraft = command(() => draft.save(), "Not saved");
  const save = button("Save", saveDraft, { title: "Ctrl+S", class: "primary" });
  const download = button("Download my version", () => downloadJson(`${nameOf(key)}.json`, draft.state.map));
  const revert = button(
    "Discard my edits",
    command(() => draft.revert(), "The file cannot be read"),
  );
  const dismiss = button("×", () => complain(""), { "aria-label": "Dismiss", class: "quiet" });

  function update() {
    const { map, elevation, selection } = draft.state;
    Object.assign(canvas, { map, elevation, selection });
    [undo.disabled, redo.disabled, save.disabled] = [!draft.canUndo, !draft.canRedo, !draft.isDirty];
    fill(status, draft.isDirty ? "Unsaved edits" : "All saved");
    const text = problem || (draft.isOutdated ? "The file has changed on disk, and will not be saved over." : "");
    banner.hidden = !text;
    fill(banner, text, spacer(), draft.isDirty && download, draft.isOutdated && revert, problem !== "" && dismiss);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!(event.ctrlKey || event.metaKey)) return;
    const letter = event.key.toLowerCase();
    const box = event.target instanceof HTMLInputElement ? event.target : undefined;
    // Leaving a box commits what was typed in it. Undo there is the box's own.
    if (letter === "s") box?.blur();
    const control = letter === "s" ? save : box ? undefined : { z: event.shiftKey ? redo : undo, y: redo }[letter];
    if (!control) return;
    event.preventDefault();
    control.click();
  }

  canvas.map = /** @type {import("../../client/index.js").DrawnMap} */ (draft.state.map);
  canvas.onElevation = (elevation) => {
    if (elevation === draft.state.elevation) return;
    endGesture();
    draft.set({ ...draft.state, elevation, selection: [] });
  };
  if (!isResumed) canvas.onElevation(canvas.elevation);
  draft.addEventListener("change", update, { signal });
  addEventListener("keydown", onKey, { signal });
  const refresh = () => draft.refresh().catch((error) => complain(`The file cannot be read: ${error.message}`));
  context.on("change", ({ changed, removed }) => [...changed, ...removed].includes(key) && refresh());
  if (isResumed) refresh();
  update();

  const history = h("div", { class: "segments" }, undo, redo);
  const bar = toolbar(canvas.controls, spacer(), status, history, save);
  fill(root, bar, banner, h("div", { class: "split" }, canvas.element, panel));
}

/** @type {(name: string, value: unknown) => void} */
function downloadJson(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
