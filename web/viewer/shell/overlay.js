// The build's errors, over the view, for as long as they last.

import { diagnosticCard } from "../ui/diagnostic.js";
import { fill, h } from "../ui/dom.js";
import { href } from "../ui/route.js";
import { button, count, spacer } from "../ui/widgets.js";

const MOST_SHOWN = 4;

/** @param {import("../../client/index.js").Client} client */
export function errorOverlay(client) {
  const element = h("div", { class: "overlay", role: "alert", hidden: true });
  /** @type {Set<string>} A mod may have old errors that its author lives with. */
  let dismissed = new Set();
  const identify = (/** @type {import("../../client/index.js").Diagnostic} */ { file, message }) =>
    `${file} ${message}`;

  function update() {
    const errors = client.diagnostics.filter(({ severity }) => severity === "error");
    // One that is mended and comes back is news again.
    dismissed = new Set(errors.map(identify).filter((error) => dismissed.has(error)));
    const news = errors.filter((error) => !dismissed.has(identify(error)));
    const dismiss = () => ((dismissed = new Set(errors.map(identify))), update());
    const all = h("a", { href: href("", { view: "problems" }), onclick: dismiss }, "All problems");
    const heading = h(
      "header",
      {},
      h("strong", {}, count(news.length, "error")),
      spacer(),
      all,
      button("Dismiss", dismiss),
    );
    const cards = news.slice(0, MOST_SHOWN).map((error) => diagnosticCard(client, error));
    fill(element, news.length > 0 && heading, cards).hidden = news.length === 0;
  }

  client.on("diagnostics", update);
  update();
  return element;
}
