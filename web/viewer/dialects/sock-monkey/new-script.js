// Asks for a new script's number and name, and opens it.

import { h } from "../../ui/dom.js";
import { folderOf, href, nameOf } from "../../ui/route.js";
import { button } from "../../ui/widgets.js";

/** @param {string} key */
export const scriptNumber = (key) => Number(/^\d*/.exec(nameOf(key))?.[0]);

/**
 * @param {import("../../shell/context.js").Context} context
 * @param {string} label
 * @param {(key: string) => void} [beforeOpening]
 */
export function newScriptButton({ client, memory, key, root }, label, beforeOpening) {
  function ask() {
    const keys = client.keys("sock-monkey");
    // A script that has not been saved yet has its number too.
    const drafted = memory.keys().filter((one) => one.endsWith(".scr") && memory.draftOf(one));
    const taken = new Set([...keys, ...drafted].map(scriptNumber));
    const free = [...taken].reduce((most, number) => Math.max(most, number), 0) + 1;
    const oninput = () =>
      number.setCustomValidity(taken.has(number.valueAsNumber) ? "Another script has this number." : "");
    const number = h("input", { type: "number", min: 1, max: 99_999, value: free, required: true, oninput });
    const name = h("input", {
      pattern: "[A-Za-z_]\\w*",
      title: "Letters, digits and _, starting with a letter",
      maxlength: 60,
      required: true,
      autofocus: true,
    });
    const onsubmit = () => {
      const folder = folderOf([key, ...keys].find((one) => one.endsWith(".scr")) ?? "scr/x");
      const created = `${folder}${String(number.valueAsNumber).padStart(5, "0")}${name.value.toLowerCase()}.scr`;
      beforeOpening?.(created);
      location.hash = href(created);
    };
    const buttons = h(
      "div",
      { class: "spread" },
      button("Cancel", () => dialog.close()),
      h("button", { class: "primary" }, "Create"),
    );
    const fields = [h("label", { class: "spread" }, "Number", number), h("label", { class: "spread" }, "Name", name)];
    /** @type {HTMLDialogElement} */
    const dialog = h(
      "dialog",
      { class: "new-script", onclose: () => dialog.remove() },
      h("form", { method: "dialog", onsubmit }, h("h2", {}, label), fields, buttons),
    );
    root.append(dialog);
    dialog.showModal();
  }
  return button(label, ask);
}
