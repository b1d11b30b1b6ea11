// A file's reactions, written out as Loom whether they came from Loom or from INI, and ready to be tried.

import { Definitions } from "../../dialects/reactions/definitions.js";
import { openSession } from "../../dialects/reactions/session.js";
import { describe } from "../../dialects/reactions/values.js";
import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { href } from "../ui/route.js";
import { button, count, notice } from "../ui/widgets.js";
import { loadStyle } from "./style.js";
import { Trial } from "./trial.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** Sections may share parts, so one written out in full could be far larger than its file. */
const MOST_PARTS = 200;

/** @type {(key: string) => number} The JSON has keys in alphabetical order, which reads badly for these. */
const rank = (key) => (key === "Op" ? -1 : Number(key === "ValuePE"));
/** @type {(style: string, text: string) => Child} */
const token = (style, text) => h("span", { class: `token-${style}` }, text);
/** @type {(items: Child[][]) => Child[]} */
const inBrackets = (items) => [
  "(",
  ...items.flatMap((item, index) => [index > 0 ? ", " : " ", ...item]),
  items.length > 0 ? " )" : ")",
];

/**
 * A value; or, if it names an action or expression, that.
 * @param {Definitions} definitions
 * @param {any} value
 * @param {{ left: number }} budget
 * @returns {Child[]}
 */
function spell(definitions, value, budget = { left: MOST_PARTS }) {
  const { ActionType, PEType, ...keys } = Object.fromEntries(definitions.keys(value));
  const type = ActionType ?? PEType;
  if (!type || budget.left-- <= 0) return [token(typeof value === "string" ? "string" : "number", describe(value))];
  const shown = Object.entries(keys).filter(([key]) => !/^(NumParameters|Parameter\d+Name)$/.test(key));
  shown.sort(([a], [b]) => rank(a) - rank(b));
  const argument = (/** @type {[string, any]} */ [key, inner]) => {
    const name = /^Parameter\d+Value$/.test(key) ? keys[key.replace(/Value$/, "Name")] : key;
    return [shown.length > 1 && h("span", { class: "faint" }, `${name} = `), ...spell(definitions, inner, budget)];
  };
  return [token("call", type), ...inBrackets(shown.map(argument))];
}

/**
 * A file, and all that it leads to through `imports`.
 * @param {import("../../client/index.js").Client} client
 * @param {string} key
 */
function loadWithImports(client, key) {
  const keys = new Set([key]);
  for (const one of keys) for (const other of client.entry(one)?.imports ?? []) if (client.has(other)) keys.add(other);
  return Promise.all([...keys].map((one) => client.load(one)));
}

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { client, key, root } = context;
  const [list, trial] = [h("div", { class: "scroll prose" }), new Trial(openSession, "Section:Event Key=value")];

  /** @param {import("../../dialects/reactions/definitions.js").ReactionsFile[]} files This one first. */
  function draw([main, ...others]) {
    trial.load({ kind: "reactions", main, others });
    const definitions = new Definitions();
    for (const file of [...others, main]) definitions.load(file);
    const sections = Object.keys(main.sections).flatMap((section) => {
      const cards = definitions.reactions(section).map(({ event, additive, conditions, actions }) => {
        const line = (/** @type {string} */ word) => (/** @type {string} */ name) =>
          h("div", {}, token("keyword", word), spell(definitions, name));
        const send = button("Send", () => trial.call(`${section}:${event}`), {
          "aria-label": `Send ${event} to ${section}`,
        });
        const standing = h("span", { class: "aside" }, additive ? "additive" : count(conditions.length, "condition"));
        const header = h("header", { class: "spread" }, h("strong", {}, event ?? "No rule"), standing, event && send);
        return h(
          "div",
          { class: "script-card" },
          header,
          h("pre", {}, conditions.map(line("if ")), actions.map(line("do "))),
        );
      });
      return cards.length > 0 ? [h("section", {}, h("h2", {}, section || "Before any section"), cards)] : [];
    });
    const keys = h("a", { href: href(key, { view: "keys" }) }, "its keys");
    fill(
      list,
      sections.length > 0 ? sections : notice("No reactions", "No section of this file has any. See ", keys, "."),
    );
  }

  await loadStyle();
  await live(context, () => loadWithImports(client, key), draw)();
  fill(root, h("div", { class: "split" }, list, trial.element));
}
