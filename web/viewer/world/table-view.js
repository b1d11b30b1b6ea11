// Any of the world's tables: its main fields in rows, and all the fields of the chosen row in a panel.

import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { patch } from "../ui/patch.js";
import { Table } from "../ui/table.js";
import { closeButton, spacer, toolbar } from "../ui/widgets.js";
import { plainText } from "../ui/words.js";
import { fieldTitle, fieldWords, recordFields } from "./meanings.js";
import { LAYOUTS } from "./tables.js";

/** @typedef {import("../shell/context.js").Context} Context */
/** @typedef {import("./tables.js").Layout} Layout */
/** @typedef {keyof typeof LAYOUTS} LayoutName */

/** @param {LayoutName} name */
export const viewOf = (name) => ({ show: (/** @type {Context} */ context) => show(context, LAYOUTS[name]) });

/** @type {(context: Context, layout: Layout) => Promise<unknown>} */
function show(context, { noun, records, id, columns, meanings, more }) {
  const { client, key, params, root, signal } = context;
  const names = Object.keys(columns);
  const table = new Table(context, noun, { onChoose: () => updatePanel() });
  const panel = h("aside", { class: "panel record", "aria-label": "Row", hidden: true });
  const isNamed = id === "name";
  const headings = [
    isNamed ? { title: "Name", width: "200px" } : { title: id ?? "#", width: "84px" },
    ...names.map((name) => ({ title: fieldTitle(name), width: columns[name] })),
  ];
  /** @type {(record: Record<string, any>, position: number) => string | number} */
  const idOf = (record, position) => (id ? record[id] : position);

  async function rows() {
    const all = records(await client.load(key)).map(async (record, position) => {
      const cells = await Promise.all(names.map((name) => fieldWords(context, record, name, meanings)));
      // A thing is shown by its name, and the filter also finds it by its number.
      const numbers = names.flatMap((name) => record[name]).filter((value) => typeof value === "number");
      return [idOf(record, position), ...cells, ...numbers];
    });
    return Promise.all(all);
  }

  async function details() {
    const record = records(await client.load(key)).find((one, at) => `${idOf(one, at)}` === params.get("row"));
    if (!record) return undefined;
    const title = isNamed ? record.name : plainText(await fieldWords(context, record, names[0], meanings));
    return h(
      "div",
      { "data-key": params.get("row") },
      h(
        "header",
        {},
        h("div", {}, h("h2", {}, title)),
        closeButton(() => table.choose()),
      ),
      await recordFields(context, record, meanings),
      await more?.(context, record),
    );
  }

  const updateRows = live(context, rows, (found) => table.show(headings, found));
  const updatePanel = live(context, details, (content) => (patch(panel, content).hidden = !content));
  shortcuts(signal, { Escape: () => table.choose() });
  fill(root, toolbar(table.filter, spacer(), table.tally), h("div", { class: "split" }, table.element, panel));
  // The panel narrows the table, so it comes before the table scrolls to its row.
  return updatePanel().then(updateRows);
}
