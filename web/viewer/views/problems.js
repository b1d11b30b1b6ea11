// Every error and warning of the last build.

import { follow } from "../shell/context.js";
import { diagnosticCard } from "../ui/diagnostic.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { count, filterBox, notice, spacer, toolbar } from "../ui/widgets.js";

const MOST_SHOWN = 500;

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, params, root } = context;
  const [body, tally] = [h("div", { class: "scroll prose" }), h("span", { class: "faint" })];
  const filter = filterBox(params, update);

  function update() {
    const text = filter.value.trim().toLowerCase();
    const found = client.diagnostics
      .filter(({ severity, code, message, file }) =>
        [severity, code, message, file].join(" ").toLowerCase().includes(text),
      )
      .sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
    const cards = found.slice(0, MOST_SHOWN).map(diagnosticCard);
    const reason = client.connected ? "The last build was clean." : "Only the daemon reports them.";
    patch(body, client.diagnostics.length > 0 ? cards : notice("No problems", reason));
    fill(tally, found.length > MOST_SHOWN && `The first ${MOST_SHOWN} of `, count(found.length, "problem"));
  }

  fill(root, toolbar(filter, spacer(), tally), body);
  follow(context, update);
}
