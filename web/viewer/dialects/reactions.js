// A file's reactions, written out as Loom whether they came from Loom or from INI, and ready to be tried.

import { Definitions } from "../../dialects/reactions/definitions.js";
import { openSession } from "../../dialects/reactions/session.js";
import { describe } from "../../dialects/reactions/values.js";
import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { href } from "../ui/route.js";
import { controlOf } from "../ui/typing.js";
import { count, notice } from "../ui/widgets.js";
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
 * Writes out a value, or the action or expression that it names.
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
 * Loads a file, and all that it leads to through `imports`.
 * @param {import("../../client/index.js").Client} client
 * @param {string} key
 */
function loadWithImports(client, key) {
  const keys = new Set([key]);
  for (const one of keys) for (const other of client.entry(one)?.imports ?? []) if (client.has(other)) keys.add(other);
  return Promise.all([...keys].map((one) => client.load(one)));
}

/**
 * Finds the parameters of the event that these sections read, at any depth.
 * @param {Definitions} definitions
 * @param {string[]} sections
 * @returns {string[]}
 */
function parametersRead(definitions, sections) {
  const reached = new Set(sections);
  for (const section of reached) {
    const keys = definitions.keys(section);
    if (keys.has("PEType") || keys.has("ActionType")) for (const value of keys.values()) reached.add(value);
  }
  const queries = [...reached].filter((section) => definitions.get(section, "PEType") === "QueryActionStack");
  return [...new Set(queries.map((section) => definitions.get(section, "Key")))].filter((key) =>
    /^\w+$/.test(key ?? ""),
  );
}

/**
 * Says whether a card's own reaction ran, since an event runs only the reaction that fits it best.
 * @param {Definitions} definitions
 * @param {import("../../dialects/reactions/index.js").Verdict | undefined} verdict
 */
function explanation(definitions, verdict) {
  if (verdict?.fires) return h("div", { class: "allowed" }, "This reaction ran.");
  const reason = !verdict
    ? ["the event did not reach it."]
    : verdict.unmet === undefined
      ? ["another one fits too, and has more conditions or comes first."]
      : ["this does not hold: ", h("code", {}, spell(definitions, verdict.unmet))];
  return h("div", { class: "warning" }, "This reaction did not run, because ", reason);
}

/**
 * @param {Definitions} definitions
 * @param {string} section
 * @param {ReturnType<Definitions["reactions"]>[0]} reaction
 * @param {{trial: Trial, typed: Map<string, string>}} kept `typed` has the text of each card's boxes.
 */
function card(definitions, section, { name, event, additive, conditions, actions }, { trial, typed }) {
  const line = (/** @type {string} */ word) => (/** @type {string} */ part) =>
    h("div", {}, token("keyword", word), spell(definitions, part));
  const parameters = parametersRead(definitions, [...conditions, ...actions]).filter((key) => key !== "EventOwner");
  const idOf = (/** @type {string} */ key) => `${section} ${name} ${key}`;
  const boxes = parameters.map((key) => {
    const oninput = (/** @type {Event} */ input) => typed.set(idOf(key), controlOf(input).value);
    return h("label", { class: "faint" }, `${key} `, h("input", { size: 5, value: typed.get(idOf(key)), oninput }));
  });
  /** @param {Event} submission */
  function onsubmit(submission) {
    submission.preventDefault();
    const values = parameters.flatMap((key) => {
      const text = typed.get(idOf(key))?.trim();
      return text ? `${key}=${/^[^"]*[\s,()][^"]*$/.test(text) ? `"${text}"` : text}` : [];
    });
    trial.call([`${section}:${event}`, ...values].join(" "), (verdicts) =>
      explanation(
        definitions,
        verdicts.find((one) => one.entity.section === section && one.reaction === name),
      ),
    );
  }
  const send = h("button", { "aria-label": `Send ${event} to ${section}` }, "Send");
  const standing = h("span", { class: "aside" }, additive ? "additive" : count(conditions.length, "condition"));
  const header = h(
    "header",
    { class: "spread" },
    h("strong", {}, event ?? "No rule"),
    standing,
    event && [...boxes, send],
  );
  const body = h("pre", {}, conditions.map(line("if ")), actions.map(line("do ")));
  return h("form", { class: "script-card", "data-key": name, onsubmit }, header, body);
}

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { client, key, root } = context;
  const list = h("div", { class: "scroll prose" });
  const kept = context.keep("trial", () => ({
    trial: new Trial(openSession, "Section:Event Key=value"),
    typed: new Map(),
  }));
  const { trial } = kept;

  /** @param {import("../../dialects/reactions/definitions.js").ReactionsFile[]} files The view's own file comes first. */
  function draw([main, ...others]) {
    trial.load({ kind: "reactions", main, others });
    const definitions = new Definitions();
    for (const file of [...others, main]) definitions.load(file);
    const sections = Object.keys(main.sections).flatMap((section) => {
      const cards = definitions.reactions(section).map((reaction) => card(definitions, section, reaction, kept));
      const heading = h("h2", {}, section || "Before any section");
      return cards.length > 0 ? [h("section", { "data-key": section }, heading, cards)] : [];
    });
    const keys = h("a", { href: href(key, { view: "keys" }) }, "its keys");
    patch(
      list,
      sections.length > 0 ? sections : notice("No reactions", "No section of this file has any. See ", keys, "."),
    );
  }

  await live(context, () => loadWithImports(client, key), draw)();
  fill(root, h("div", { class: "split" }, list, trial.element));
}
