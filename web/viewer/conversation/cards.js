// One node of a conversation as a card.

import { h } from "../ui/dom.js";
import { href } from "../ui/route.js";
import { button } from "../ui/widgets.js";
import { conditionText } from "./model.js";

/** @typedef {import("./model.js").Item} Item */

/**
 * @typedef {object} Drawing
 * @property {string} key
 * @property {import("./model.js").Conversation} conversation
 * @property {(line: import("./model.js").Line) => import("./model.js").Wording[]} wordingsOf
 * @property {(way: number) => void} play
 * @property {(name: string) => void} goTo
 * @property {Set<string>} drawn The names of the nodes that have a card.
 */

/**
 * The last test of a long chain of `else if` says more than all that failed before it. Hovering shows them all.
 * @param {Item} item
 */
function conditions({ when }) {
  const failed = when.filter(({ holds }) => !holds).length;
  const isChain = failed > 1 || (failed === 1 && when.some(({ holds, text }) => holds && !text.startsWith("IN ")));
  const shown = isChain ? ["else", ...when.filter(({ holds }) => holds).map(conditionText)] : when.map(conditionText);
  return (
    when.length > 0 && h("div", { class: "when", title: when.map(conditionText).join("\nand ") }, shown.join(" · "))
  );
}

/** @type {(drawing: Drawing, way: number | null) => HTMLElement | false} */
const playButton = ({ play }, way) =>
  way !== null &&
  button("▶", () => play(way), { class: "quiet play", "aria-label": "Play from here", title: "Play from here" });

/** @type {(drawing: Drawing, to: string | undefined) => HTMLElement | false} */
function exit({ drawn, goTo }, to) {
  if (to === undefined) return false;
  return drawn.has(to)
    ? button(`→ ${to}`, () => goTo(to), { class: "quiet exit" })
    : h("span", { class: "exit faint", title: to }, "end");
}

/** @type {(drawing: Drawing, item: Item) => HTMLElement} */
function row(drawing, item) {
  if (item.line === undefined) {
    return h(
      "div",
      { class: "item" },
      conditions(item),
      item.effect ? h("code", { class: "effect" }, item.effect) : exit(drawing, item.to),
    );
  }
  const line = drawing.conversation.lines[item.line];
  const source = line.line ? href(drawing.key, { view: "script", line: line.line }) : undefined;
  const wordings = drawing
    .wordingsOf(line)
    .map(({ label, text, isFallback }) =>
      h(
        "div",
        { class: "words" },
        h("a", { href: source, class: "number", title: label }, label.replace(/[^: +]*:/g, "") || "·"),
        h("span", {}, text),
        isFallback && h("span", { class: "badge", title: "The chosen language lacks this message" }, "in English"),
      ),
    );
  const verdict =
    line.reason &&
    h("div", { class: "verdict" }, `${line.state === "unknown" ? "Not reached" : "Unreachable"}: ${line.reason}`);
  const attributes = { class: `item ${line.kind} ${line.state}`, "data-line": item.line };
  return h(
    "div",
    attributes,
    conditions(item),
    playButton(drawing, line.way),
    wordings,
    verdict,
    exit(drawing, item.to),
  );
}

/** @type {(drawing: Drawing, node: import("./model.js").ConversationNode) => HTMLElement} */
export function card(drawing, { name, items }) {
  const findings = drawing.conversation.findings.filter(({ node }) => node === name);
  return h(
    "div",
    { class: "node", role: "group", "aria-label": name, tabindex: -1 },
    h("h3", {}, name),
    findings.map(({ code, message, way }) =>
      h("div", { class: "finding", title: code }, playButton(drawing, way), message),
    ),
    items.map((item) => row(drawing, item)),
  );
}
