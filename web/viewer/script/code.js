// Numbered, coloured lines of code.

import { fill, h } from "../ui/dom.js";
import { highlight } from "./highlight.js";

const LINE_HEIGHT = 18;
/** The browser lays out only the blocks in view, and can still search them all. */
const LINES_A_BLOCK = 100;

/** @param {[text: string, type?: string][]} pieces They are one line of what `highlight` gives. */
export const coloured = (pieces) =>
  pieces.map(([piece, type]) => (type ? h("span", { class: `token-${type}` }, piece) : piece));

export class Code {
  /** @type {HTMLElement[]} */
  #lines = [];
  /** @type {string | undefined} */
  #text;
  #isPlain;

  /**
   * @param {(line: number) => void} [onPick] Lines count from 1.
   * @param {{isPlain?: boolean}} [options] Plain text has no colours.
   */
  constructor(onPick, { isPlain = false } = {}) {
    this.#isPlain = isPlain;
    const onclick = (/** @type {Event} */ { target }) => {
      const line = target instanceof Element && target.closest(".line");
      if (line) onPick?.(Number(line.getAttribute("data-number")));
    };
    this.element = h("div", { class: "code", tabindex: 0, onclick });
  }

  /**
   * Shows this text, and keeps the scroll position.
   * @param {string} text
   */
  show(text) {
    if (text === this.#text) return;
    this.#text = text;
    this.#lines = highlight(text).map((pieces, index) => {
      const spans = this.#isPlain ? pieces.map(([piece]) => piece) : coloured(pieces);
      return h("div", { class: "line", "data-number": index + 1 }, spans);
    });
    const widest = text.split("\n").reduce((most, line) => Math.max(most, line.replaceAll("\t", "    ").length), 0);
    const blocks = [];
    for (let first = 0; first < this.#lines.length; first += LINES_A_BLOCK) {
      const lines = this.#lines.slice(first, first + LINES_A_BLOCK);
      blocks.push(h("div", { style: `width: ${widest + 10}ch; height: ${lines.length * LINE_HEIGHT}px` }, lines));
    }
    fill(this.element, blocks);
  }

  /**
   * Gives these lines, and no others, a class.
   * @param {"marked" | "faulty" | "doubtful"} name
   * @param {number[]} lines
   */
  mark(name, lines) {
    for (const line of this.element.querySelectorAll(`.${name}`)) line.classList.remove(name);
    for (const line of lines) this.#lines[line - 1]?.classList.add(name);
  }

  /**
   * Marks the lines of these errors and warnings, and of no others, and writes each message after its line.
   * @param {import("../../client/index.js").Diagnostic[]} diagnostics
   */
  annotate(diagnostics) {
    const linesOf = (/** @type {string} */ wanted) =>
      diagnostics.flatMap(({ severity, line }) => (severity === wanted && line ? line : []));
    this.mark("faulty", linesOf("error"));
    this.mark("doubtful", linesOf("warning"));
    for (const line of this.element.querySelectorAll("[title]")) line.removeAttribute("title");
    for (const { line = 0, message } of diagnostics) {
      const element = this.#lines[line - 1];
      element?.setAttribute("title", [element.title, message].filter(Boolean).join("; "));
    }
  }

  /** @param {number} line */
  reveal(line) {
    const [top, { scrollTop, clientHeight }] = [(line - 1) * LINE_HEIGHT, this.element];
    if (top < scrollTop || top > scrollTop + clientHeight - 3 * LINE_HEIGHT)
      this.element.scrollTop = top - clientHeight / 4;
  }
}
