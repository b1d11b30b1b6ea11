// Any of the world's tables: its main fields in rows, and all the fields of the chosen row in a panel.

import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { patch } from "../ui/patch.js";
import { href } from "../ui/route.js";
import { Table } from "../ui/table.js";
import { button, closeButton, spacer, toolbar } from "../ui/widgets.js";
import { plainText } from "../ui/words.js";
import { fieldTitle, fieldWords, recordFields, refersTo } from "./meanings.js";
import { LAYOUTS } from "./tables.js";

/** @typedef {import("../shell/context.js").Context} Context */
/** @typedef {import("./tables.js").Layout} Layout */
/** @typedef {keyof typeof LAYOUTS} LayoutName */

/** @param {LayoutName} name */
export const viewOf = (name) => ({ show: (/** @type {Context} */ context) => show(context, LAYOUTS[name]) });

/** @type {(context: Context, layout: Layout) => Promise<unknown>} */
function show(context, { noun, records, id, columns, meanings, family, isTitled, more }) {
  const { client, key, params, references, root, signal } = context;
  const names = Object.keys(columns);
  const table = new Table(context, noun, { onChoose: () => (fill(ending), updateEnding(), updatePanel()) });
  const [facts, ending, narrowing] = [h("div"), h("div"), h("div")];
  const panel = h("aside", { class: "panel record", "aria-label": "Row", hidden: true }, facts, ending);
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
      if (isTitled) cells[0] = [plainText(cells[0])];
      // A thing is shown by its name, and the filter also finds it by its number.
      const numbers = names.flatMap((name) => record[name]).filter((value) => typeof value === "number");
      return [idOf(record, position), ...cells, ...numbers];
    });
    return Promise.all(all);
  }

  /** Finds the rows that refer to the URL's `with`. If none is seen to, all rows show. */
  async function narrowed() {
    const [thing, all] = [params.get("with"), records(await client.load(key))];
    const refers = thing ? await Promise.all(all.map((record) => refersTo(context, record, thing, meanings))) : [];
    return new Set(all.flatMap((record, position) => (refers[position] ? idOf(record, position) : [])));
  }

  /** @param {[import("../ui/table.js").Row[], Set<unknown>]} found */
  function drawRows([all, kept]) {
    table.keeps = ([name]) => kept.size === 0 || kept.has(name);
    table.show(headings, all);
    const widen = () => (params.set({ with: undefined }), updateRows());
    patch(narrowing, kept.size > 0 && button(`With ${params.get("with")} ×`, widen, { title: "Show all rows" }));
  }

  const chosen = async () =>
    records(await client.load(key)).find((one, at) => `${idOf(one, at)}` === params.get("row"));

  async function details() {
    const record = await chosen();
    if (!record) return undefined;
    const title = isNamed ? record.name : plainText(await fieldWords(context, record, names[0], meanings));
    const uses = { view: "uses", thing: `${family}:${params.get("row")}` };
    return h(
      "div",
      { "data-key": params.get("row") },
      h(
        "header",
        {},
        h("div", {}, h("h2", {}, title)),
        closeButton(() => table.choose()),
      ),
      family && references.isOffered && h("p", {}, h("a", { href: href("", uses) }, `Who uses this ${noun}`)),
      await recordFields(context, record, meanings),
    );
  }

  const updateRows = live(context, () => Promise.all([rows(), narrowed()]), drawRows);
  const updatePanel = live(context, details, (content) => (patch(facts, content), (panel.hidden = !content)));
  // The panel's end may have to wait for the index, and the rest does not wait with it.
  const gatherEnding = () => chosen().then((record) => record && more?.(context, record));
  const updateEnding = live(context, gatherEnding, (content) => patch(ending, content));
  updateEnding();
  shortcuts(signal, { Escape: () => table.choose() });
  fill(
    root,
    toolbar(table.filter, narrowing, spacer(), table.tally),
    h("div", { class: "split" }, table.element, panel),
  );
  // The panel narrows the table, so it comes before the table scrolls to its row.
  return updatePanel().then(updateRows);
}
