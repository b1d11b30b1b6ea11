// The edges of a map, as numbers. The map's own view draws them.

import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { Table } from "../ui/table.js";
import { link, spacer, toolbar } from "../ui/widgets.js";

/** @import { EdgeSides, Edges } from "../../client/types.js" */

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, root } = context;
  const [table, onMap] = [new Table(context, "edge"), h("span")];
  const columns = ["Elevation", "Limit", "Left", "Top", "Right", "Bottom"].map((title) => ({ title, width: "1fr" }));
  /** @param {EdgeSides} sides */
  const inOrder = ({ left, top, right, bottom }) => [left, top, right, bottom];

  /** @param {Edges} edges */
  function draw({ map, elevations }) {
    const rows = elevations.flatMap(({ areas, squares }, elevation) => [
      ...areas.map((area, index) => [elevation, `area ${index + 1}, in hexes`, ...inOrder(area)]),
      ...(squares ? [[elevation, "floor, in squares", ...inOrder(squares)]] : []),
    ]);
    table.show(columns, rows);
    fill(onMap, "Drawn on ", link(client, map));
  }

  fill(root, toolbar(onMap, spacer(), table.tally), table.element);
  return live(context, () => client.load(key), draw)();
}
