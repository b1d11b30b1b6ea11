// Rows of text with a filter. A save replaces only the rows that differ, so the reader keeps their place.

import { arrange, fill, flash, h } from "./dom.js";
import { count, filterBox } from "./widgets.js";

/** @typedef {(string | number | undefined)[]} Row Its first cell names it. Cells beyond the columns are not shown, but the filter finds them. */
/** @typedef {{title: string, width: string, cell?: (value: any, row: Row) => import("./dom.js").Child}} Column */

export class Table {
  /** @type {Map<string, HTMLElement>} The rows are kept by their content. */
  #rows = new Map();
  #head = h("div", { class: "row head", role: "row" });
  #body = h("div", { role: "rowgroup" });
  #titles = "";
  #noun;

  element = h("div", { class: "table", role: "table" }, this.#head, this.#body);
  tally = h("span", { class: "faint" });
  filter;
  /** @type {(row: Row) => boolean} Rows that fail this test are hidden, whatever the filter says. */
  keeps = () => true;

  /**
   * @param {import("../shell/context.js").Context} context
   * @param {string} noun The tally counts the rows by this word.
   */
  constructor({ params }, noun) {
    this.#noun = noun;
    this.filter = filterBox(params, () => this.#applyFilter());
  }

  /**
   * @param {Column[]} columns
   * @param {Row[]} rows
   */
  show(columns, rows) {
    const titles = JSON.stringify(columns.map(({ title }) => title));
    const isUpdate = titles === this.#titles;
    /** @param {Row} row */
    const make = (row) => {
      const cells = columns.map(({ cell }, at) => h("div", { role: "cell" }, cell ? cell(row[at], row) : row[at]));
      const element = h("div", { class: "row", role: "row" }, cells);
      return isUpdate ? flash(element) : element;
    };
    const old = isUpdate ? this.#rows : new Map();
    this.#titles = titles;
    this.#rows = new Map(rows.map((row) => [JSON.stringify(row), old.get(JSON.stringify(row)) ?? make(row)]));

    this.element.style.setProperty("--columns", columns.map(({ width }) => width).join(" "));
    fill(this.#head, ...columns.map(({ title }) => h("div", { role: "columnheader" }, title)));
    arrange(this.#body, this.#rows.values());
    this.#applyFilter();
  }

  #applyFilter() {
    const text = this.filter.value.trim().toLowerCase();
    let shown = 0;
    for (const [content, row] of this.#rows) {
      const cells = JSON.parse(content);
      row.hidden = !this.keeps(cells) || !cells.join("\n").toLowerCase().includes(text);
      shown += Number(!row.hidden);
    }
    fill(this.tally, (text !== "" || shown < this.#rows.size) && `${shown} of `, count(this.#rows.size, this.#noun));
  }
}
