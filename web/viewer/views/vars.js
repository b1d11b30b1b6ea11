// The variables of a game or a map, with their first values.

import { fill, h } from "../ui/dom.js";
import { Table } from "../ui/table.js";
import { spacer, toolbar } from "../ui/widgets.js";
import { usesLink } from "../uses/things.js";

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const table = new Table(context, "variable");
  /** @type {import("../ui/table.js").Column["cell"]} */
  const named = (name, [number]) => usesLink(context, context.key, Number(number), h("code", {}, name || "(no name)"));
  /** @type {import("../ui/table.js").Column[]} */
  const columns = [
    { title: "Number", width: "90px" },
    { title: "Name", width: "minmax(0, 2fr)", cell: named },
    { title: "Value", width: "100px" },
    { title: "Comment", width: "minmax(0, 3fr)", cell: (comment) => h("span", { class: "faint" }, comment) },
  ];
  context.watch(context.key, (/** @type {import("../../client/types.js").Shapes["vars"]} */ { variables }) => {
    const rows = variables.map(({ name, value, comment }, number) => [number, name, value, comment]);
    table.show(columns, rows);
  });
  fill(context.root, toolbar(table.filter, spacer(), table.tally), table.element);
}
