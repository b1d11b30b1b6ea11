// A search box over a map's objects and spatial scripts, for the map view and the editor alike.

import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { nameOf } from "../ui/route.js";
import { VirtualGrid } from "../ui/virtual.js";
import { count, filterBox } from "../ui/widgets.js";
import { contentsOf, search } from "./contents.js";

/** @typedef {import("./contents.js").Placed} Placed */

const ROW_HEIGHT = 42;

/**
 * @param {import("../shell/context.js").Context} context
 * @param {() => unknown} mapOf It gives the map as it is now, or nothing while the list is not wanted.
 * @param {(placed: Placed) => void} goTo
 */
export function objectFinder(context, mapOf, goTo) {
  const { client, catalog, params } = context;
  const tally = h("div", { class: "faint", role: "status" });
  const box = filterBox(params, () => ((list.element.scrollTop = 0), draw()), "Find by name, pid, script or hex");
  /** @type {Placed[] | undefined} */
  let contents;

  /** @type {(hit: import("./contents.js").Hit, index: number) => HTMLElement} */
  const cell = ({ placed, name, reason }, index) => {
    const aside = h("span", { class: "aside" }, reason ?? (placed.script && nameOf(placed.script)));
    return h(
      "button",
      { type: "button", "data-key": index, onclick: () => goTo(placed) },
      h("span", { class: "spread" }, h("span", { class: "name" }, name), " ", aside),
      h("span", { class: "faint" }, `hex ${placed.tile} · elevation ${placed.elevation}`),
    );
  };
  const list = new VirtualGrid({ rowHeight: ROW_HEIGHT, cell });

  function draw() {
    if (!contents) return;
    const hits = search(contents, catalog.names, box.value);
    const ending = box.value.trim() === "" ? " with a script" : catalog.names.isReading && " so far";
    fill(tally, count(hits.length, "result"), ending);
    list.show(hits);
  }

  const gather = async () => (mapOf() ? contentsOf(client, mapOf()) : contents);
  const update = live(context, gather, (found) => ((contents = found), draw()));
  return { element: h("div", { class: "column finder", role: "search" }, box, tally, list.element), update };
}
