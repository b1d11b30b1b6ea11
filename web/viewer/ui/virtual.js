// A list or grid of any length, of which only the cells in view exist.

import { h } from "./dom.js";
import { patch } from "./patch.js";

const SPARE_ROWS = 3;

/** @template T */
export class VirtualGrid {
  /** @type {T[]} */
  #items = [];
  /** This says which cells exist, so that a scroll within them costs nothing. */
  #range = "";
  #window = h("div", { class: "virtual-window" });
  #extent = h("div", {}, this.#window);
  #options;

  element = h("div", { class: "virtual", onscroll: () => this.#layOut() }, this.#extent);

  /**
   * @param {{rowHeight: number, leastWidth?: number, cell: (item: T, index: number) => HTMLElement}} options
   *   Without `leastWidth`, there is one column. A cell needs a `data-key`, by which it keeps the focus.
   */
  constructor(options) {
    this.#options = options;
    new ResizeObserver(() => this.#layOut()).observe(this.element);
  }

  /**
   * Draws the cells again, and keeps the scroll position.
   * @param {T[]} [items]
   */
  show(items = this.#items) {
    this.#items = items;
    this.#range = "";
    this.#layOut();
  }

  /** @param {number} index */
  reveal(index) {
    const { rowHeight } = this.#options;
    const [top, { scrollTop, clientHeight }] = [Math.floor(index / this.#columns()) * rowHeight, this.element];
    if (top < scrollTop || top + rowHeight > scrollTop + clientHeight) this.element.scrollTop = top - clientHeight / 2;
  }

  #columns() {
    return Math.max(Math.floor(this.#extent.clientWidth / (this.#options.leastWidth ?? Infinity)), 1);
  }

  #layOut() {
    const [{ rowHeight, cell }, columns] = [this.#options, this.#columns()];
    this.#extent.style.height = `${Math.ceil(this.#items.length / columns) * rowHeight}px`;
    const { scrollTop, clientHeight } = this.element;
    const firstRow = Math.max(Math.floor(scrollTop / rowHeight) - SPARE_ROWS, 0);
    const endRow = Math.ceil((scrollTop + clientHeight) / rowHeight) + SPARE_ROWS;
    const range = [firstRow, endRow, columns].join();
    if (range === this.#range) return;
    this.#range = range;
    const first = firstRow * columns;
    const cells = this.#items.slice(first, endRow * columns).map((item, at) => cell(item, first + at));
    Object.assign(this.#window.style, {
      translate: `0 ${firstRow * rowHeight}px`,
      grid: `auto-flow ${rowHeight}px / repeat(${columns}, minmax(0, 1fr))`,
    });
    patch(this.#window, cells);
  }
}
