// Rows of text with a filter. A save replaces only the rows that differ, so the reader keeps their place.

import { arrange, fill, flash, h } from "./dom.js";
import { count, filterBox } from "./widgets.js";
import { plainText, written } from "./words.js";

/** @typedef {string | number | undefined | import("./words.js").Words} Cell */
/** @typedef {Cell[]} Row Its first cell names it. Cells beyond the columns are not shown, but the filter finds them. */
/** @typedef {{title: string, width: string, cell?: (value: any, row: Row) => import("./dom.js").Child}} Column */

/** @param {Cell} cell */
const shownAs = (cell) => (Array.isArray(cell) ? written(cell) : cell);
/** @param {Cell} cell */
const textOf = (cell) => (Array.isArray(cell) ? plainText(cell) : cell);

/** The URL's `row` marks a row, and the table opens there. */
export class Table {
  /** @type {Map<string, HTMLElement>} The rows are kept by their content. */
  #rows = new Map();
  #head = h("div", { class: "row head", role: "row" });
  #body = h("div", { role: "rowgroup" });
  #titles = "";
  #noun;
  #params;
  #onChoose;

  element = h("div", { class: "table", role: "table" }, this.#head, this.#body);
  tally = h("span", { class: "faint" });
  filter;
  /** @type {(row: Row) => boolean} Rows that fail this test are hidden, whatever the filter says. */
  keeps = () => true;

  /**
   * @param {import("../shell/context.js").Context} context
   * @param {string} noun The tally counts the rows by this word.
   * @param {{onChoose?: () => unknown}} [options] With `onChoose`, a click or Enter on a row marks it.
   */
  constructor({ params }, noun, { onChoose } = {}) {
    this.#noun = noun;
    this.#params = params;
    this.#onChoose = onChoose;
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
      const cells = columns.map(({ cell }, at) => h("div", { role: "cell" }, (cell ?? shownAs)(row[at], row)));
      const name = `${textOf(row[0])}`;
      const element = h("div", { class: "row", role: "row", "data-name": name, ...this.#choosing(name) }, cells);
      return isUpdate ? flash(element) : element;
    };
    const old = isUpdate ? this.#rows : new Map();
    this.#titles = titles;
    this.#rows = new Map(rows.map((row) => [JSON.stringify(row), old.get(JSON.stringify(row)) ?? make(row)]));

    this.element.style.setProperty("--columns", columns.map(({ width }) => width).join(" "));
    fill(this.#head, ...columns.map(({ title }) => h("div", { role: "columnheader" }, title)));
    arrange(this.#body, this.#rows.values());
    this.#applyFilter();
    const marked = this.#mark();
    if (!isUpdate) marked?.scrollIntoView({ block: "center" });
  }

  /** @param {string} [name] Without it, no row is marked. */
  choose(name) {
    this.#params.set({ row: name });
    this.#mark();
    this.#onChoose?.();
  }

  /** @param {string} name */
  #choosing(name) {
    if (!this.#onChoose) return {};
    const choose = (/** @type {Event} */ { target }) => !(target instanceof HTMLAnchorElement) && this.choose(name);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && choose(event);
    return { tabindex: 0, onclick: choose, onkeydown };
  }

  #mark() {
    const marked = [...this.#rows.values()].find((row) => row.dataset.name === this.#params.get("row"));
    this.#body.querySelector("[aria-current]")?.removeAttribute("aria-current");
    marked?.setAttribute("aria-current", "true");
    return marked;
  }

  #applyFilter() {
    const text = this.filter.value.trim().toLowerCase();
    let shown = 0;
    for (const [content, row] of this.#rows) {
      const cells = JSON.parse(content);
      row.hidden = !this.keeps(cells) || !cells.map(textOf).join("\n").toLowerCase().includes(text);
      shown += Number(!row.hidden);
    }
    fill(this.tally, (text !== "" || shown < this.#rows.size) && `${shown} of `, count(this.#rows.size, this.#noun));
  }
}
