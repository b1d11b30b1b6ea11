// A list or grid of any length, of which only the cells in view exist.

import { arrange, h } from "./dom.js";

const SPARE_ROWS = 3;

/** @template T */
export class VirtualGrid {
  /** @type {T[]} */
  #items = [];
  /** @type {Map<number, HTMLElement>} */
  #cells = new Map();
  #window = h("div", { class: "virtual-window" });
  #extent = h("div", {}, this.#window);
  #options;

  element = h("div", { class: "virtual", onscroll: () => this.#layOut() }, this.#extent);

  /**
   * @param {{rowHeight: number, leastWidth?: number, cell: (item: T, index: number) => HTMLElement}} options
   *   Without `leastWidth`, there is one column.
   */
  constructor(options) {
    this.#options = options;
    new ResizeObserver(() => this.#layOut()).observe(this.element);
  }

  /**
   * Makes the cells anew, and keeps the scroll position.
   * @param {T[]} [items]
   */
  show(items = this.#items) {
    this.#items = items;
    this.#cells.clear();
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
    const indices = this.#items.slice(firstRow * columns, endRow * columns).map((_, at) => firstRow * columns + at);
    this.#cells = new Map(indices.map((index) => [index, this.#cells.get(index) ?? cell(this.#items[index], index)]));
    Object.assign(this.#window.style, {
      translate: `0 ${firstRow * rowHeight}px`,
      grid: `auto-flow ${rowHeight}px / repeat(${columns}, minmax(0, 1fr))`,
    });
    arrange(this.#window, this.#cells.values());
  }
}
