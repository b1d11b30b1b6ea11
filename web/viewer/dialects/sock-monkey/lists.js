// The names that the editor offers for numbers.

import { fill } from "../../ui/dom.js";
import { Table } from "../../ui/table.js";
import { spacer, toolbar } from "../../ui/widgets.js";
import { newScriptButton } from "./new-script.js";

const COLUMNS = [
  { title: "List", width: "120px" },
  { title: "Number", width: "100px" },
  { title: "Name", width: "minmax(0, 1fr)" },
];

/** @param {import("../../shell/context.js").Context} context */
export function show(context) {
  const table = new Table(context, "name");
  context.watch(context.key, (/** @type {{lists: Record<string, Record<string, string>>}} */ { lists }) => {
    const rows = Object.entries(lists).flatMap(([list, names]) =>
      Object.entries(names).map((entry) => [list, ...entry]),
    );
    table.show(COLUMNS, rows);
  });
  fill(
    context.root,
    toolbar(table.filter, spacer(), table.tally, newScriptButton(context, "New script")),
    table.element,
  );
}
