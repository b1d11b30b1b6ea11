// Renames an item through the daemon. The new source then arrives as any other change does.

import { rename } from "../shell/editing.js";
import { h } from "../ui/dom.js";

/**
 * Puts a field in the mention's place. Enter renames, and Escape leaves the name alone.
 * @param {string} key
 * @param {import("./source.js").Mention} mention
 * @param {string} name
 */
export function renameInPlace(key, { element, identity }, name) {
  const problem = h("span", { class: "problem", role: "alert" });
  const close = () => {
    element.hidden = false;
    // Removing the field blurs it, which would come here again.
    queueMicrotask(() => form.remove());
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close();
  const attributes = { value: name, size: name.length + 12, "aria-label": "New name", spellcheck: "false" };
  const field = h("input", { ...attributes, onkeydown, onblur: close });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const to = field.value.trim();
    try {
      if (to !== name) await rename({ key, from: identity, to });
      close();
    } catch (error) {
      problem.textContent = `Not renamed: ${/** @type {Error} */ (error).message}`;
    }
  };
  const form = h("form", { class: "renaming", onsubmit }, field, problem);
  element.hidden = true;
  element.after(form);
  field.focus();
  field.select();
}
