// Every error and warning of the last build, and under `watch --check` the findings of `check` too.

import { follow } from "../shell/context.js";
import { diagnosticCard } from "../ui/diagnostic.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { count, filterBox, notice, spacer, toggle, toolbar } from "../ui/widgets.js";

const MOST_SHOWN = 500;

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, params, root } = context;
  const [body, tally] = [h("div", { class: "scroll prose" }), h("span", { class: "faint" })];
  const filter = filterBox(params, update);
  const codes = h("div", { class: "toolbar chips", role: "group", "aria-label": "Codes" });

  /** @type {(code: string) => HTMLElement} */
  function codeSwitch(code) {
    const number = client.diagnostics.filter((diagnostic) => diagnostic.code === code).length;
    const choose = (/** @type {boolean} */ isOn) => (params.set({ code: isOn ? code : undefined }), update());
    const element = toggle(`${code} ${number.toLocaleString("en")}`, code === params.get("code"), choose);
    element.dataset.key = code;
    return element;
  }

  function update() {
    const chosen = params.get("code");
    const present = new Set([...client.diagnostics.map(({ code }) => code), ...(chosen ? [chosen] : [])]);
    patch(codes, [...present].map(codeSwitch)).hidden = present.size < 2 && !chosen;
    const text = filter.value.trim().toLowerCase();
    const found = client.diagnostics
      .filter(({ code }) => !chosen || code === chosen)
      .filter(({ severity, code, message, file }) =>
        [severity, code, message, file].join(" ").toLowerCase().includes(text),
      )
      .sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
    const cards = found.slice(0, MOST_SHOWN).map(diagnosticCard);
    const reason = client.connected ? "The last build was clean." : "Only the daemon reports them.";
    patch(body, client.diagnostics.length > 0 ? cards : notice("No problems", reason));
    fill(tally, found.length > MOST_SHOWN && `The first ${MOST_SHOWN} of `, count(found.length, "problem"));
  }

  fill(root, toolbar(filter, spacer(), tally), codes, body);
  follow(context, update);
}
