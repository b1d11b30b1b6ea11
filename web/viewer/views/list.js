// A list, with the asset that each line names.

import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { folderOf } from "../ui/route.js";
import { Table } from "../ui/table.js";
import { link, spacer, toolbar } from "../ui/widgets.js";

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, catalog, key, root } = context;
  const table = new Table(context, "line");
  const folder = folderOf(key);
  // Art goes by its index, and prototypes and scripts by their line number.
  const first = folder.startsWith("art/") ? 0 : 1;
  const suffix = { "scripts/": ".int", "art/critters/": "aa.frm", "art/heads/": "nf1.frm" }[folder] ?? "";
  /** @type {import("../ui/table.js").Column[]} */
  const columns = [
    { title: first === 0 ? "Index" : "Line", width: "72px" },
    { title: "Asset", width: "minmax(0, 1fr)", cell: (named) => named && link(client, named, catalog.titleOf(named)) },
    { title: "Text", width: "minmax(0, 5fr)", cell: (line) => h("code", {}, line) },
  ];

  /** @param {import("../../client/types.js").List} list */
  function draw({ lines, names }) {
    const rows = lines.map((line, index) => {
      const named = names?.[index] && folder + names[index] + suffix;
      // The table draws a row again only if it differs, so the row holds all that its link shows.
      const shown = named ? [catalog.titleOf(named), client.has(named) ? "" : "in no layer"] : [];
      return [index + first, named, line, ...shown];
    });
    table.show(columns, rows);
  }

  fill(root, toolbar(table.filter, spacer(), table.tally), table.element);
  return live(context, () => client.load(key), draw)();
}
