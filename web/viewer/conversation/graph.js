// The cards of a conversation and the links between them, on a surface that scrolls and zooms.

import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { card } from "./cards.js";
import { inReadingOrder, spanningTrees, tops } from "./layout.js";

const [CARD_WIDTH, COLUMN_GAP, ROW_GAP, MARGIN] = [320, 56, 14, 16];
/** A link ends this far below the top of a card, at its name. */
const NAME_HEIGHT = 14;
const SVG = "http://www.w3.org/2000/svg";

export class Graph {
  #links = document.createElementNS(SVG, "svg");
  #cards = h("div");
  #sheet = h("div", { class: "sheet" }, this.#links, this.#cards);
  #extent = h("div", { class: "extent" }, this.#sheet);
  element = h("div", { class: "conversation-graph", tabindex: 0, role: "region", "aria-label": "Graph" }, this.#extent);
  /** @type {Map<string, {card: HTMLElement, branch: import("./layout.js").Branch}>} They are in reading order. */
  #placed = new Map();
  #size = { width: 0, height: 0 };
  #zoom = 1;
  /** @type {string | undefined} */
  #selected;

  /** @param {(name: string) => void} onSelect */
  constructor(onSelect) {
    this.#cards.addEventListener("focusin", ({ target }) => {
      const name = /** @type {Element} */ (target).closest(".node")?.ariaLabel;
      if (name) this.select(name);
      if (name) onSelect(name);
    });
    this.element.addEventListener("pointermove", ({ buttons, target, movementX, movementY }) => {
      if (buttons === 1 && !(/** @type {Element} */ (target).closest(".node")))
        this.element.scrollBy(-movementX, -movementY);
    });
  }

  /** @param {Omit<import("./cards.js").Drawing, "drawn" | "goTo">} drawing */
  show(drawing) {
    const roots = spanningTrees(drawing.conversation.nodes);
    const branches = inReadingOrder(roots);
    const whole = {
      ...drawing,
      drawn: new Set(branches.map(({ node }) => node.name)),
      goTo: (/** @type {string} */ name) => this.reveal(name),
    };
    // A save may move every card, and the one that is being read should stay where it is on the screen.
    const anchor = this.#placed.get(this.#selected ?? "")?.card.getBoundingClientRect();
    const { scrollLeft, scrollTop } = this.element;
    patch(
      this.#cards,
      branches.map(({ node }) => card(whole, node)),
    );
    const cards = /** @type {HTMLElement[]} */ ([...this.#cards.children]);
    this.#placed = new Map(branches.map((branch, at) => [branch.node.name, { card: cards[at], branch }]));
    const heights = new Map([...this.#placed].map(([name, { card }]) => [name, card.offsetHeight + ROW_GAP]));
    const top = tops(roots, (name) => heights.get(name) ?? 0);
    this.#size = { width: 0, height: 0 };
    for (const [name, { card, branch }] of this.#placed) {
      const [x, y] = [MARGIN + branch.depth * (CARD_WIDTH + COLUMN_GAP), MARGIN + (top.get(name) ?? 0)];
      Object.assign(card.style, { left: `${x}px`, top: `${y}px` });
      this.#size.width = Math.max(this.#size.width, x + CARD_WIDTH + COLUMN_GAP);
      this.#size.height = Math.max(this.#size.height, y + (heights.get(name) ?? 0));
    }
    this.zoomTo(this.#zoom);
    this.element.scrollTo(scrollLeft, scrollTop);
    const moved = this.#placed.get(this.#selected ?? "")?.card.getBoundingClientRect();
    if (anchor && moved) this.element.scrollBy(moved.left - anchor.left, moved.top - anchor.top);
    this.select(this.#selected);
  }

  /** @param {number} zoom The middle of the view stays. */
  zoomTo(zoom) {
    const [{ scrollLeft, scrollTop, clientWidth, clientHeight }, factor] = [this.element, zoom / this.#zoom];
    this.#zoom = zoom;
    this.#sheet.style.scale = `${zoom}`;
    this.#sheet.style.setProperty("--zoom", `${zoom}`);
    Object.assign(this.#extent.style, {
      width: `${this.#size.width * zoom}px`,
      height: `${this.#size.height * zoom}px`,
    });
    this.element.scrollTo(
      (scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
      (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
    );
  }

  /**
   * The links of the tree are always drawn, and the others only to and from the selected node.
   * @param {string | undefined} selected
   */
  select(selected) {
    this.#selected = selected;
    const paths = [...this.#placed].flatMap(([name, { card, branch }]) => {
      const rows = /** @type {NodeListOf<HTMLElement>} */ (card.querySelectorAll(".item"));
      return branch.node.items.flatMap(({ to = "" }, item) => {
        const target = this.#placed.get(to);
        const [isOfTree, isSelected] = [
          target?.branch.from?.parent === name && target.branch.from.item === item,
          [name, to].includes(selected ?? "-"),
        ];
        return target && (isOfTree || isSelected)
          ? [this.#path(card, rows[item], target.card, isOfTree, isSelected)]
          : [];
      });
    });
    for (const [name, { card }] of this.#placed) card.classList.toggle("selected", name === selected);
    fill(this.#links, paths);
  }

  /** @type {(from: HTMLElement, row: HTMLElement, to: HTMLElement, isOfTree: boolean, isSelected: boolean) => Element} */
  #path(from, row, to, isOfTree, isSelected) {
    const [x1, y1] = [
      from.offsetLeft + CARD_WIDTH,
      from.offsetTop + row.offsetTop + row.offsetHeight - NAME_HEIGHT / 2,
    ];
    const [x2, y2, bend] = [to.offsetLeft, to.offsetTop + NAME_HEIGHT, COLUMN_GAP * (isOfTree ? 0.6 : 1.5)];
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", `M${x1} ${y1}C${x1 + bend} ${y1} ${x2 - bend} ${y2} ${x2} ${y2}`);
    path.setAttribute("class", `${isOfTree ? "" : "across"} ${isSelected ? "selected" : ""}`);
    return path;
  }

  /** @param {string} name */
  reveal(name) {
    const card = this.#placed.get(name)?.card;
    card?.scrollIntoView({ block: "start", inline: "center" });
    card?.focus({ preventScroll: true });
  }

  /**
   * Selects the next card that fits, after the selected one, and returns its name.
   * @param {(card: HTMLElement) => boolean} fits
   */
  next(fits) {
    const names = [...this.#placed.keys()];
    const after = names.indexOf(this.#selected ?? "") + 1;
    const found = [...names.slice(after), ...names.slice(0, after)].find((name) =>
      fits(/** @type {any} */ (this.#placed.get(name)).card),
    );
    this.#placed.get(found ?? "")?.card.scrollIntoView({ block: "start", inline: "center" });
    if (found) this.select(found);
    return found;
  }
}
