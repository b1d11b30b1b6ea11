// What every editor has: Undo, Redo and Save with their keys, a status, and a banner about the file on disk.

import { h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { patch } from "../ui/patch.js";
import { nameOf } from "../ui/route.js";
import { finishTyping } from "../ui/typing.js";
import { button, spacer } from "../ui/widgets.js";

/** @typedef {import("./draft.js").Draft<any>} Draft */

/**
 * Both elements are drawn from the draft alone, so neither can show what has stopped being true.
 * @param {import("../shell/context.js").Context} context
 * @param {Draft} draft
 * @param {object} [options]
 * @param {() => void} [options.interrupt] It is called before each command, to end a drag that is under way.
 * @param {() => string | undefined} [options.whyNotSave] It gives the reason, while saving is not possible.
 */
export function savingControls(context, draft, { interrupt, whyNotSave } = {}) {
  const { key, signal } = context;
  const controls = h("div", { class: "saving" });
  const banner = h("div", { class: "banner", role: "alert" });
  const command = (/** @type {() => unknown} */ action) => () => (finishTyping(), interrupt?.(), action());
  const [undo, redo] = [command(() => draft.undo()), command(() => draft.redo())];
  const save = command(() => !whyNotSave?.() && draft.save());
  const discard = command(() => draft.discard());
  const download = command(() => downloadJson(`${nameOf(key)}.json`, draft.content));

  function draw() {
    const { standing, failure, typed, isDirty } = draft;
    const hindrance = whyNotSave?.();
    patch(
      controls,
      h("span", { class: "faint", role: "status" }, hindrance ?? statusOf(draft)),
      h(
        "div",
        { class: "segments" },
        button("Undo", undo, { title: "Ctrl+Z", disabled: !draft.canUndo }),
        button("Redo", redo, { title: "Ctrl+Y", disabled: !draft.canRedo }),
      ),
      button("Save", save, { title: "Ctrl+S", class: "primary", disabled: Boolean(hindrance) || !draft.canSave }),
    );
    const troubles = [failure, fileNotice(draft)].filter(Boolean);
    const texts = [typed.complaint, ...troubles].filter(Boolean);
    patch(
      banner,
      h("span", {}, texts.join(" ")),
      spacer(),
      troubles.length > 0 && button("Download my version", download),
      standing === "changed" && button(isDirty ? "Discard my edits" : "Load the new file", discard),
      failure !== "" && button("×", () => draft.dismissFailure(), { "aria-label": "Dismiss", class: "quiet" }),
    ).hidden = texts.length === 0;
  }

  shortcuts(signal, { "Ctrl+s": save, "Ctrl+z": undo, "Ctrl+Z": redo, "Ctrl+y": redo });
  draft.addEventListener("change", draw, { signal });
  context.on("change", ({ changed, removed }) => [...changed, ...removed].includes(key) && draft.refresh());
  // A file that does not build can change again without its entry changing.
  context.on("diagnostics", () => (draft.standing !== "same" || draft.failure !== "") && draft.refresh());
  context.on("connection", (isBack) => isBack && draft.refresh());
  draw();
  return { controls, banner, draw };
}

/** @param {Draft} draft */
function statusOf({ standing, isDirty }) {
  if (isDirty) return "Unsaved edits";
  if (standing === "new" || standing === "gone") return "Not on disk";
  return standing === "same" ? "All saved" : "Out of date";
}

/** @param {Draft} draft */
function fileNotice({ standing, isDirty, damage }) {
  if (standing === "gone") return "The file has been deleted or renamed on disk. Save writes it again.";
  if (standing === "unreadable") return `The file on disk cannot be read, and will not be saved over: ${damage}`;
  if (standing !== "changed") return "";
  return `The file has changed on disk, and ${isDirty ? "will not be saved over" : "this is an older version"}.`;
}

/** @type {(name: string, value: unknown) => void} */
function downloadJson(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
