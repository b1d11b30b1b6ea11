// The assets that a git merge has left in conflict.

import { act, isEditingOn } from "../shell/editing.js";
import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { href, nameOf } from "../ui/route.js";

/** A merge writes many files at once, and git marks the conflicts last. */
const PAUSE_MS = 500;

/** @type {string[]} */
let keys = [];

/** @param {string} key */
export const isUnmerged = (key) => keys.includes(key);

/**
 * A conflict may leave its file as it was, so git is also asked whenever the user comes back to the page.
 * @param {import("../shell/context.js").Shared} shared
 */
export function unmergedList({ client, catalog }) {
  const element = h("section", { class: "unsaved", "aria-label": "In conflict", hidden: true });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  async function look() {
    const found = client.connected && (await isEditingOn()) ? await act("unmerged") : [];
    if (found.join() === keys.join()) return;
    keys = found;
    const links = keys.map((key) =>
      h("div", { "data-key": key }, h("a", { href: href(key, { view: "conflicts" }), title: key }, nameOf(key))),
    );
    patch(element, h("h3", {}, "In conflict"), links).hidden = keys.length === 0;
    catalog.dispatchEvent(new Event("change"));
  }
  // While the daemon is away, the list stays as it was.
  const lookNow = () => look().catch(() => {});
  client.on("diagnostics", () => (clearTimeout(timer), (timer = setTimeout(lookNow, PAUSE_MS))));
  addEventListener("focus", lookNow);
  lookNow();
  return element;
}
