// A header that has an error or a warning. It is no asset, so this page is what the diagnostic's link leads to.

import { Code } from "../script/code.js";
import { fetchSource } from "../script/listing.js";
import { live, numberParam } from "../shell/context.js";
import { diagnosticCard, keyOf } from "../ui/diagnostic.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { link, notice, section } from "../ui/widgets.js";

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { client, key, root } = context;
  const [code, panel] = [new Code(), h("aside", { class: "panel", "aria-label": "Problems" })];

  async function gather() {
    const problems = client.diagnostics.filter((diagnostic) => keyOf(diagnostic) === key);
    // The slashes are escaped too, or the browser would resolve the `..` of a header outside the layers.
    const url = new URL(`sources/${encodeURIComponent(problems[0]?.file?.toLowerCase() ?? key)}`, location.href);
    return { problems, text: await fetchSource(url) };
  }

  fill(root, h("div", { class: "split" }, h("div", { class: "pane", "aria-label": "Source" }, code.element), panel));
  await live(context, gather, ({ problems, text }) => {
    const errors = problems.filter(({ severity }) => severity === "error");
    const faulty = new Set(client.diagnostics.filter(({ severity }) => severity === "error").map(keyOf));
    const held = client.keys("script").filter((script) => client.entry(script)?.stale && !faulty.has(script));
    const links = held.map((script) => h("li", {}, link(client, script)));
    code.show(text ?? "");
    code.annotate(problems);
    patch(
      panel,
      problems.length > 0 ? problems.map(diagnosticCard) : notice("No problems", "The last build found none here."),
      errors.length > 0 && links.length > 0 && section("Scripts that a header holds up", h("ul", {}, links)),
    );
  })();
  code.reveal(numberParam(context, "line") ?? 1);
}
