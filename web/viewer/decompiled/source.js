// The lines of a decompiled script, in which each mention of an item can be clicked.

import { coloured } from "../script/code.js";
import { highlight } from "../script/highlight.js";
import { fill, h } from "../ui/dom.js";

/**
 * @typedef {{name: string, kind: string, status: string, comment?: string, found_by?: string}} Item
 * @typedef {string | [spelling: string, identity: string, access: string]} Piece
 * @typedef {{version: number, items: Record<string, Item>, lines: Piece[][]}} Decompiled
 *
 * @typedef {object} Mention
 * @property {string} identity
 * @property {string} access It is a word such as `read`, `write`, `call` or `definition`.
 * @property {number} line Lines count from 1.
 * @property {string | undefined} procedure This is the identity of the procedure that it is in.
 * @property {HTMLElement} element
 */

export class Source {
  element = h("div", { class: "code", tabindex: 0 });
  /** @type {Decompiled["items"]} */
  items = {};
  /** @type {Piece[][]} */
  #lines = [];
  /** @type {Map<string | undefined, Mention[]>} */
  #mentions = new Map();
  #listeners;

  /** @param {Record<"onPick" | "onOpen", (mention: Mention) => void>} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** @param {Decompiled} decompiled */
  show({ items, lines }) {
    [this.items, this.#lines, this.#mentions] = [items, lines, new Map()];
    /** @type {string | undefined} */
    let procedure;
    const rows = lines.map((pieces, index) => {
      const children = pieces.flatMap((piece) => {
        if (typeof piece === "string") return coloured(highlight(piece)[0]);
        const [spelling, identity, access] = piece;
        if (access === "definition" && items[identity].kind === "procedure") procedure = identity;
        return [this.#mention(spelling, { identity, access, line: index + 1, procedure })];
      });
      if (pieces[0] === "end") procedure = undefined;
      return h("div", { class: "line", "data-number": index + 1 }, children);
    });
    fill(this.element, h("div", {}, rows));
  }

  /**
   * @param {string} spelling
   * @param {Omit<Mention, "element">} facts
   */
  #mention(spelling, facts) {
    const { status, comment } = this.items[facts.identity];
    const { onPick, onOpen } = this.#listeners;
    const attributes = { class: "mention", role: "link", "data-status": status, title: comment };
    const element = h("span", { ...attributes, onclick: () => onPick(own), ondblclick: () => onOpen(own) }, spelling);
    const own = { ...facts, element };
    if (!this.#mentions.has(own.identity)) this.#mentions.set(own.identity, []);
    this.mentionsOf(own.identity).push(own);
    return element;
  }

  /** @param {string | undefined} identity */
  mentionsOf(identity) {
    return this.#mentions.get(identity) ?? [];
  }

  /**
   * @param {string | undefined} identity
   * @returns {Mention | undefined}
   */
  definitionOf(identity) {
    const mentions = this.mentionsOf(identity);
    return mentions.find(({ access }) => access === "definition") ?? mentions[0];
  }

  /** @param {number} line */
  textOf(line) {
    return this.#lines[line - 1].map((piece) => (typeof piece === "string" ? piece : piece[0])).join("");
  }

  /** @param {Mention | undefined} mention */
  highlight(mention) {
    for (const element of this.element.querySelectorAll(".same, .marked")) element.classList.remove("same", "marked");
    for (const { element } of this.mentionsOf(mention?.identity)) element.classList.add("same");
    mention?.element.closest(".line")?.classList.add("marked");
  }
}
