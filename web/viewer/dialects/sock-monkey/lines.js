// The lines of a script as sentences. The one that is open has menus.

import { ACTIONS, CONDITIONS } from "../../../dialects/sock-monkey/opcodes.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { blankLine } from "./draft.js";
import { clauseMenus } from "./menus.js";
import { liveOperands, operandWords, sentence } from "./wording.js";

/**
 * @typedef {import("./draft.js").Line} Line
 *
 * @typedef {object} Editing
 * @property {import("./draft.js").ScriptDraft} draft
 * @property {import("./wording.js").Lists} lists
 * @property {number} open The line with this number has menus.
 * @property {Set<number>} ran The last try went through these lines.
 * @property {(open: number) => void} openLine
 */

/**
 * Lists the parts of a line that take effect, each with the word that leads it in.
 * @param {Line} line
 * @returns {["if" | "then" | "else", string][]}
 */
const partsOf = (line) =>
  line.if.op === "always"
    ? [
        ["if", "When"],
        ["then", "Do"],
      ]
    : [
        ["if", "If"],
        ["then", "Then"],
        ["else", "Otherwise"],
      ];

/** @type {Record<string, string>} A part that has this op goes without saying. */
const UNSAID = { if: "always", else: "nothing" };

/** @param {string} part */
const tableOf = (part) => (part === "if" ? CONDITIONS : ACTIONS);

/**
 * @param {Line} line
 * @param {import("./wording.js").Lists} lists
 */
function readable(line, lists) {
  const parts = partsOf(line).filter(([part]) => line[part].op !== UNSAID[part]);
  return parts.flatMap(([part, lead]) => {
    const [op, args] = [tableOf(part).get(line[part].op), liveOperands(line[part])];
    /** @type {(slot: {list?: string}, index: number) => HTMLElement} */
    const gap = ({ list = "" }, index) =>
      h("b", {}, operandWords(args[index], list === "line" ? undefined : lists[list]));
    return [
      h("span", { class: "lead" }, lead),
      h("span", {}, op ? sentence(op, gap) : "something that the game does not know"),
    ];
  });
}

/**
 * @param {Editing} editing
 * @param {number} number
 */
function editable({ draft, lists, openLine }, number) {
  const { lines } = draft.script;
  const line = lines[number];
  const labels = { if: "Condition", then: "Action", else: "Other action" };
  const rows = partsOf(line).flatMap(([part, lead]) => {
    /** @type {import("./menus.js").Setter<import("./wording.js").Clause>} */
    const change = (clause) => {
      // All that is typed into one box is a single step to undo.
      const box = document.activeElement instanceof HTMLInputElement ? document.activeElement : undefined;
      draft.change({ lines: lines.with(number, { ...line, [part]: clause }) }, box);
    };
    return [
      h("span", { class: "lead" }, lead),
      h("div", { class: "clause" }, clauseMenus(labels[part], line[part], tableOf(part), lists, change)),
    ];
  });
  /** @type {(number | Line)[]} */
  const order = lines.map((_, index) => index);
  /** @type {(label: string, next: (number | Line)[], open: number, disabled?: boolean) => HTMLElement} */
  const tool = (label, next, open, disabled) =>
    button(label, () => (draft.rearrange(next), openLine(open)), { class: "quiet", "aria-label": label, disabled });
  const swapped = (/** @type {number} */ other) =>
    lines[other] ? order.with(number, other).with(other, number) : order;
  const tools = [
    tool("Move up", swapped(number - 1), number - 1, number === 0),
    tool("Move down", swapped(number + 1), number + 1, number === lines.length - 1),
    tool("Insert above", order.toSpliced(number, 0, blankLine()), number),
    tool("Delete", order.toSpliced(number, 1), Math.min(number, lines.length - 2)),
  ];
  return [...rows, h("div", { class: "line-tools", "data-key": "tools" }, tools)];
}

/** @param {Editing} editing */
export function linesOf(editing) {
  const { draft, lists, open, ran, openLine } = editing;
  const { lines } = draft.script;
  const rows = lines.map((line, number) => {
    const choose = () => openLine(number);
    const onkeydown = (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && (event.preventDefault(), choose());
    // The open line keeps its elements when it moves, so that Move down can be pressed again and again.
    const role =
      number === open
        ? { role: "group", "data-key": "open" }
        : { role: "button", tabindex: 0, onclick: choose, onkeydown };
    const style = ["script-line", number === open && "open", ran.has(number) && "ran"].filter(Boolean).join(" ");
    const parts = h("div", { class: "parts" }, number === open ? editable(editing, number) : readable(line, lists));
    return h(
      "div",
      { class: style, "aria-label": `Line ${number}`, ...role },
      h("span", { class: "line-number" }, number),
      parts,
    );
  });
  const add = () => (draft.change({ lines: [...draft.script.lines, blankLine()] }), openLine(lines.length));
  const ending = h(
    "span",
    { class: "faint" },
    "A script that runs past its last line prevents what the game would do.",
  );
  return [...rows, h("div", { class: "script-end" }, button("Add a line", add), ending)];
}
