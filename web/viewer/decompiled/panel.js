// What is known of an item, and everything that mentions it.

import { h } from "../ui/dom.js";
import { button, section } from "../ui/widgets.js";

/** @typedef {import("./source.js").Mention} Mention */
/** @typedef {{onGo: (mention: Mention | undefined) => void, onRename?: () => void}} Actions */

const HEADINGS = {
  definition: "Defined",
  write: "Written",
  read: "Read",
  use: "Used",
  call: "Called",
  callback: "Handed to the engine",
  timer: "Scheduled",
  "by name": "Named by a string",
};

/**
 * @param {import("./source.js").Source} source
 * @param {string | undefined} identity Without one, the panel lists the procedures.
 * @param {Actions} actions
 */
export function itemPanel(source, identity, { onGo, onRename }) {
  if (!identity) return outline(source, { onGo, onRename });
  const { name, kind, status, comment, found_by: finder } = source.items[identity];
  /** @param {Mention} mention */
  const row = (mention) => {
    const place = `${mention.procedure ? `${source.items[mention.procedure].name}, ` : ""}line ${mention.line}`;
    const label = h(
      "span",
      {},
      h("span", { class: "faint" }, place),
      h("code", {}, source.textOf(mention.line).trim()),
    );
    return button(label, () => onGo(mention), { class: "reference" });
  };
  const groups = Object.entries(HEADINGS).map(([wanted, heading]) => {
    const mentions = source.mentionsOf(identity).filter(({ access }) => access === wanted);
    return mentions.length > 0 && section(`${heading} (${mentions.length})`, mentions.map(row));
  });
  const title = h("div", {}, h("h2", {}, name), h("span", { class: "faint" }, `${kind} · ${identity} · ${status}`));
  return [
    h(
      "header",
      {},
      title,
      button("×", () => onGo(undefined), { "aria-label": "Back to the procedures" }),
    ),
    comment && h("p", {}, comment),
    onRename && finder && h("p", { class: "faint" }, `It keeps its name, since ${finder} must find it.`),
    onRename && !finder && button("Rename", onRename, { title: "F2, or a double click on the name" }),
    ...groups,
  ];
}

/**
 * @param {import("./source.js").Source} source
 * @param {Actions} actions
 */
function outline(source, { onGo, onRename }) {
  const procedures = Object.entries(source.items).filter(([, { kind }]) => kind === "procedure");
  const rows = procedures.map(([identity, { name }]) =>
    button(h("code", {}, name), () => onGo(source.definitionOf(identity)), { class: "reference" }),
  );
  const renaming = onRename ? "A double click renames it." : "With watch --edit, it can be renamed here.";
  const help = `Click a name to see its uses: d goes to its definition, n and N to the next and last use. ${renaming}`;
  return [h("p", { class: "faint" }, help), section("Procedures", rows)];
}
