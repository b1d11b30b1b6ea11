// Every section, key and value of a reactions file, as the game will see them.

import { Definitions } from "../../dialects/reactions/definitions.js";
import { describe } from "../../dialects/reactions/values.js";
import { fill, h } from "../ui/dom.js";
import { Table } from "../ui/table.js";
import { spacer, toolbar } from "../ui/widgets.js";

/** @type {import("../ui/table.js").Column[]} */
const COLUMNS = [
  { title: "Section", width: "minmax(0, 2fr)" },
  { title: "Key", width: "minmax(0, 1.5fr)", cell: (key) => h("code", {}, key) },
  { title: "Value", width: "minmax(0, 3fr)", cell: (value) => h("code", {}, value) },
];

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const table = new Table(context, "key");
  context.watch(context.key, (file) => {
    const definitions = new Definitions();
    definitions.load(file);
    const rowsOf = (/** @type {string} */ section) =>
      [...definitions.keys(section)].map(([key, value]) => [section, key, describe(value)]);
    table.show(COLUMNS, Object.keys(file.sections).flatMap(rowsOf));
  });
  fill(context.root, toolbar(table.filter, spacer(), table.tally), table.element);
}
