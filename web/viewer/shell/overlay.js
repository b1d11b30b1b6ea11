// The build's errors, over the view, for as long as they last.

import { diagnosticCard } from "../ui/diagnostic.js";
import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { href } from "../ui/route.js";
import { button, count, spacer } from "../ui/widgets.js";

const MOST_SHOWN = 4;
const STORAGE_KEY = "vaultbake dismissed errors";

/** @param {import("../../client/index.js").Diagnostic} error */
const identify = ({ file, line, message }) => `${file}:${line} ${message}`;

/** @param {import("../../client/index.js").Client} client */
export function errorOverlay(client) {
  const element = h("div", { class: "overlay", role: "alert", hidden: true });
  // A mod may have old errors that its author lives with, so a dismissal outlasts a reload.
  let dismissed = new Set(recall());

  function update() {
    const errors = client.diagnostics.filter(({ severity }) => severity === "error");
    // An error that is mended and then comes back is shown again.
    dismissed = new Set(errors.map(identify).filter((error) => dismissed.has(error)));
    if (client.connected) remember([...dismissed]);
    const news = errors.filter((error) => !dismissed.has(identify(error)));
    const dismiss = () => {
      dismissed = new Set(errors.map(identify));
      remember([...dismissed]);
      update();
    };
    const all = h("a", { href: href("", { view: "problems" }), onclick: dismiss }, "All problems");
    const heading = h(
      "header",
      {},
      h("strong", {}, count(news.length, "error")),
      spacer(),
      all,
      button("Dismiss", dismiss),
    );
    patch(element, news.length > 0 && heading, news.slice(0, MOST_SHOWN).map(diagnosticCard)).hidden =
      news.length === 0;
  }

  client.on("diagnostics", update);
  update();
  return element;
}

/** @returns {string[]} */
function recall() {
  try {
    return [...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]")];
  } catch {
    return [];
  }
}

/** @param {string[]} errors */
function remember(errors) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(errors));
  } catch {
    // Where the browser allows no storage, a dismissal lasts until the next reload.
  }
}
