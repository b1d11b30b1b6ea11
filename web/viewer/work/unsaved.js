// The list of assets that have unsaved edits, and the question that the browser asks before closing the page on them.

import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { href, nameOf } from "../ui/route.js";
import { button } from "../ui/widgets.js";

/** @param {import("./memory.js").Memory} memory */
export function unsavedList(memory) {
  const element = h("section", { class: "unsaved", "aria-label": "Unsaved work", hidden: true });

  /** @param {string} key */
  function row(key) {
    const name = nameOf(key);
    const attributes = {
      class: "quiet",
      "aria-label": `Discard ${name}`,
      title: "Undo in its editor brings them back",
    };
    return h(
      "div",
      { class: "spread", "data-key": key },
      h("a", { class: "name", href: href(key, { view: "edit" }), title: key }, name),
      button("Discard", () => memory.draftOf(key)?.discard(), attributes),
    );
  }

  memory.addEventListener("change", () => {
    patch(element, h("h3", {}, "Unsaved"), memory.unsaved.map(row)).hidden = memory.unsaved.length === 0;
  });
  addEventListener("beforeunload", (event) => memory.unsaved.length > 0 && event.preventDefault());
  return element;
}
