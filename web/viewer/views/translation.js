// How far a `.po` has come, file by file.

import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { Table } from "../ui/table.js";
import { link, spacer, toggle, toolbar } from "../ui/widgets.js";

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, params, root } = context;
  const [table, total] = [new Table(context, "file"), h("span")];
  const isOnlyUnfinished = () => params.get("unfinished") === "1";
  table.keeps = ([, , fuzzy, untranslated]) => !isOnlyUnfinished() || fuzzy !== 0 || untranslated !== 0;

  /** @param {import("../../client/types.js").TranslationProgress} progress */
  function draw({ language, files }) {
    /** @param {string} name */
    const cell = (name) => (name.endsWith(".txt") ? name : link(client, `text/${language}/${name}`, name));
    const counts = ["Translated", "Fuzzy", "Untranslated"].map((title) => ({ title, width: "130px" }));
    const rows = Object.entries(files).map(([name, file]) => [name, file.translated, file.fuzzy, file.untranslated]);
    table.show([{ title: "File", width: "minmax(0, 1fr)", cell }, ...counts], rows);
    const sums = counts.map((_, at) => rows.reduce((sum, row) => sum + Number(row[at + 1]), 0));
    fill(total, sums.map((sum, at) => `${sum.toLocaleString("en")} ${counts[at].title.toLowerCase()}`).join(", "));
  }

  const update = live(context, () => client.load(key), draw);
  const only = toggle("Only unfinished", isOnlyUnfinished(), (isOn) => {
    params.set({ unfinished: isOn ? 1 : undefined });
    return update();
  });
  fill(root, toolbar(table.filter, only, spacer(), total, table.tally), table.element);
  return update();
}
