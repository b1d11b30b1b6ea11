// A file's command blocks, each of which can be run.

import { openSession } from "../../dialects/blocks/session.js";
import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { button, notice } from "../ui/widgets.js";
import { Trial } from "./trial.js";

/** @typedef {import("../../dialects/blocks/index.js").BlocksFile} BlocksFile */

/** @param {import("../../dialects/blocks/index.js").Command} command */
function commandLine({ name, parameters, line }) {
  const parts = parameters.flatMap((parameter, index) => [
    index > 0 && ", ",
    h("span", { class: "token-string" }, parameter),
  ]);
  const list = parameters.length > 0 ? [" (", ...parts, ")"] : [];
  return h("div", {}, h("span", { class: "line-number" }, line), h("span", { class: "token-call" }, name), list);
}

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { client, key, root } = context;
  const list = h("div", { class: "scroll prose" });
  const trial = context.keep("trial", () => new Trial(openSession, "Type Name"));
  const gather = () =>
    Promise.all([key, ...client.keys("blocks").filter((other) => other !== key)].map((one) => client.load(one)));

  /** @param {BlocksFile[]} files The view's own file comes first. */
  function draw([main, ...others]) {
    trial.load({ kind: "blocks", main, others });
    const types = Object.entries(main.blocks).map(([type, named]) => {
      const cards = Object.keys(named)
        .sort()
        .map((name) => {
          const run = button("Run", () => trial.call(`${type} ${name}`), { "aria-label": `Run ${type} ${name}` });
          return h(
            "div",
            { class: "script-card" },
            h("header", { class: "spread" }, h("strong", {}, name), run),
            h("pre", {}, named[name].map(commandLine)),
          );
        });
      return h("section", {}, h("h2", {}, type), cards);
    });
    patch(list, types.length > 0 ? types : notice("No blocks", "This file has none yet."));
  }

  await live(context, gather, draw)();
  fill(root, h("div", { class: "split" }, list, trial.element));
}
