// What the editors of a map and of a prototype start with.

import { live } from "../shell/context.js";
import { SourceFile, act, isEditingOn } from "../shell/editing.js";
import { fill, h } from "../ui/dom.js";
import { notice } from "../ui/widgets.js";

/** @typedef {import("../shell/context.js").Context} Context */

/**
 * Gives true if the daemon allows editing, and otherwise shows how to make it.
 * @param {Context} context
 */
export async function mayEdit(context) {
  if (await isEditingOn()) return true;
  const command = h("code", {}, "vaultbake watch --listen 127.0.0.1:7013 --edit");
  context.on("connection", (isBack) => isBack && context.reopen());
  fill(context.root, notice("Editing is off", "To change the mod from here, start the daemon as ", command));
  return false;
}

/**
 * Gives the asset's draft, which is the one that was kept if there is one. Without editing, it gives nothing.
 * @template {import("./draft.js").Draft<any>} T
 * @param {Context} context
 * @param {(file: SourceFile, stored: import("../shell/editing.js").Stored) => T} create
 */
export async function openDraft(context, create) {
  const { key, memory, signal } = context;
  const [file, isResumed] = [new SourceFile(key), memory.draftOf(key) !== undefined];
  if (!isResumed && !(await mayEdit(context))) return undefined;
  const stored = isResumed ? {} : await file.read();
  if (!isResumed && !stored.json) throw new Error(stored.damage ?? `no layer has ${key} as a file that can be edited`);
  return signal.aborted ? undefined : { draft: context.keep("draft", () => create(file, stored)), isResumed };
}

/**
 * Says which files an action wrote, and warns of each that is a copy which hides its original.
 * @param {{type: string, file: string, from?: string | null}[]} events They are the action's answer.
 */
export const savedFiles = (events) =>
  events
    .filter(({ type }) => type === "file")
    .map(({ file, from }) =>
      h(
        "p",
        { class: from ? "saving-place warning" : "saving-place faint" },
        from ? `Saved a copy as ${file}, which hides ${from}` : `Saved ${file}`,
      ),
    );

/**
 * Says which file a save writes, and warns if that is a new one that will hide the original.
 * @param {Context} context
 */
export function savingPlace(context) {
  const element = h("p", { class: "saving-place faint" });
  const ask = () => act("place", context.key).catch((error) => ({ refusal: error.cause ? "" : error.message }));
  live(context, ask, ({ path, hides, refusal }) => {
    element.classList.toggle("warning", Boolean(hides || refusal));
    if (refusal) fill(element, `This cannot be saved: ${refusal}`);
    else if (path) fill(element, hides ? `Saves a copy as ${path}, which hides ${hides}` : `Saves to ${path}`);
  })();
  return element;
}
