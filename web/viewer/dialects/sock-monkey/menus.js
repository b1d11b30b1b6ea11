// The menus of one condition or action. Whatever is chosen in them makes a valid clause.

import { h } from "../../ui/dom.js";
import { controlOf } from "../../ui/typing.js";
import { NUMBERS, OBJECTS, SETS, liveOperands, sentence } from "./wording.js";

/**
 * @typedef {import("./wording.js").Operand} Operand
 * @typedef {import("./wording.js").Place} Place
 * @typedef {import("./wording.js").Clause} Clause
 * @typedef {import("./wording.js").Op} Op
 * @typedef {import("./wording.js").Lists} Lists
 * @typedef {[value: string, label: string][]} Choices
 */

/**
 * @template T
 * @typedef {(value: T) => void} Setter
 */

const INT = { least: -(2 ** 31), most: 2 ** 31 - 1 };
const LOCAL_FLAG = { least: 0, most: 31 };
const GLOBAL_FLAG = { least: 0, most: NUMBERS.gflag[1] - 1 };
/** @type {Record<string, typeof INT | undefined>} */
const RANGES = {
  local_flag: LOCAL_FLAG,
  set_local: LOCAL_FLAG,
  clear_local: LOCAL_FLAG,
  global_flag: GLOBAL_FLAG,
  set_global: GLOBAL_FLAG,
  clear_global: GLOBAL_FLAG,
};

/** Most scripts are made of these ops, so the menus have them first. */
const COMMON =
  "always has_item has_gold wields local_flag global_flag eq le nothing return_default return float print goto set_local set_global set add".split(
    " ",
  );

/**
 * @param {string} label Screen readers announce the menu by it.
 * @param {Record<string, Choices>} groups Each group goes under its key as a heading.
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function choice(label, groups, chosen, onChange) {
  const filled = Object.entries(groups).filter(([, choices]) => choices.length > 0);
  const options = (/** @type {Choices} */ choices) =>
    choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const isKnown = filled.some(([, choices]) => choices.some(([value]) => value === chosen));
  return h(
    "select",
    { "aria-label": label, onchange: (/** @type {Event} */ event) => onChange(controlOf(event).value) },
    !isKnown && h("option", { selected: true, disabled: true }, "something unknown"),
    ...filled.map(([heading, choices]) =>
      filled.length > 1 ? h("optgroup", { label: heading }, options(choices)) : options(choices),
    ),
  );
}

/**
 * Makes a box for a number, which brings what is typed into range.
 * @param {string} label
 * @param {number} value
 * @param {typeof INT} range
 * @param {(value: number) => unknown} onChange
 */
export function numberBox(label, value, { least, most }, onChange) {
  const typed = (/** @type {Event} */ event) =>
    Math.min(Math.max(Math.trunc(controlOf(event).valueAsNumber) || 0, least), most);
  const oninput = (/** @type {Event} */ event) => onChange(typed(event));
  const onchange = (/** @type {Event} */ event) => (controlOf(event).valueAsNumber = typed(event));
  return h("input", { type: "number", "aria-label": label, value, min: least, max: most, oninput, onchange });
}

/**
 * @param {string} label
 * @param {Place} place
 * @param {{ letter: string }} slot
 * @param {Setter<Place>} set
 * @returns {HTMLElement[]}
 */
function objectMenus(label, place, { letter }, set) {
  /** @type {Choices} */
  const sets = Object.entries(SETS).flatMap(([kind, [every, any]]) => [
    [`any ${kind}`, any],
    [`every ${kind}`, every],
  ]);
  const chosen = [place.quantifier, place.kind].filter(Boolean).join(" ");
  const groups = {
    One: Object.entries(OBJECTS).filter(([kind]) => letter !== "p" || kind !== "player" || kind === chosen),
    Several: sets.filter(([value]) => letter === "s" || value === chosen),
  };
  const pick = (/** @type {string} */ value) => {
    const [kind, quantifier] = /** @type {[string, Place["quantifier"]]} */ (value.split(" ").reverse());
    set({ kind, quantifier, index: kind === "obj" ? 0 : undefined });
  };
  const menu = choice(label, groups, chosen, pick);
  if (place.kind !== "obj" || letter === "owner") return [menu];
  return [
    menu,
    numberBox(`${label} index`, place.index ?? 0, { least: 0, most: 9 }, (index) => set({ ...place, index })),
  ];
}

/**
 * @param {string} label
 * @param {Operand} operand
 * @param {{ letter: string, names?: Record<string, string>, range?: typeof INT }} slot
 * @param {Setter<Operand>} set
 * @returns {(HTMLElement | string)[]}
 */
function numberMenus(label, operand, { letter, names = {}, range = INT }, set) {
  const isLiteral = typeof operand === "number";
  // On the way to 12 the user types 1, and the box must not give way to that number's name.
  const isNamed = isLiteral && operand in names && document.activeElement?.ariaLabel !== `${label} number`;
  /** @type {Record<string, Choices>} */
  const groups = {
    "By name": letter === "w" ? [] : Object.entries(names),
    Other: [
      .../** @type {Choices} */ (letter === "w" && !isLiteral ? [] : [["number", "the number"]]),
      ...Object.entries(NUMBERS).map(([kind, [words]]) => /** @type {Choices[0]} */ ([kind, words])),
    ],
  };
  const pick = (/** @type {string} */ value) => {
    if (value in NUMBERS)
      return set({ kind: value, index: 0, of: value.startsWith("pc") ? { kind: "player" } : undefined });
    let number = value === "number" ? 0 : Number(value);
    // A number that has a name would bring the name back, and leave nowhere to type.
    while (value === "number" && number in names) number++;
    set(number);
  };
  const menu = choice(label, groups, isLiteral ? (isNamed ? String(operand) : "number") : operand.kind, pick);
  if (isLiteral)
    return isNamed ? [menu] : [menu, numberBox(`${label} number`, operand, range, (number) => set(number))];
  if (!(operand.kind in NUMBERS)) return [menu];
  const index = numberBox(
    `${label} index`,
    operand.index ?? 0,
    { least: 0, most: NUMBERS[operand.kind][1] - 1 },
    (index) => set({ ...operand, index }),
  );
  const owner = operand.of
    ? ["of", ...objectMenus(`${label} owner`, operand.of, { letter: "owner" }, (of) => set({ ...operand, of }))]
    : [];
  return [menu, index, ...owner];
}

/**
 * @param {Op} op
 * @param {Lists} lists
 * @returns {Operand[]}
 */
function firstOperands({ slots }, lists) {
  let objects = 0;
  return slots.map(({ letter, list = "" }) => {
    if (letter === "n") return Number(Object.keys(lists[list] ?? {})[0] ?? 0);
    if (letter === "w" || letter === "p") return { kind: letter === "w" ? "var" : "obj", index: 0 };
    return { kind: objects++ === 0 ? "triggerer" : "attachee" };
  });
}

/**
 * @param {string} label
 * @param {Clause} clause
 * @param {Map<string, Op>} table
 * @param {Lists} lists
 * @param {Setter<Clause>} onChange
 */
export function clauseMenus(label, clause, table, lists, onChange) {
  /** @type {(op: string, args: Operand[]) => void} */
  const set = (op, args) => onChange({ op, args: op === "headline" ? [args[0], args[0]] : args });
  // The sentence of the chosen op is spelled out beside its menu, so there its name is enough.
  const describe = (/** @type {Op} */ op) =>
    op.name === clause.op && op.slots.length > 0 ? op.name.replaceAll("_", " ") : sentence(op, () => "…").join("");
  const entry = (/** @type {Op} */ op) => /** @type {Choices[0]} */ ([op.name, describe(op)]);
  const sortKey = (/** @type {Op} */ op) => op.words.join("").trim();
  const groups = {
    Common: COMMON.flatMap((name) => table.get(name) ?? []).map(entry),
    More: [...table.values()]
      .filter(({ name }) => !COMMON.includes(name))
      .sort((a, b) => sortKey(a).localeCompare(sortKey(b)))
      .map(entry),
  };
  const menu = choice(label, groups, clause.op, (name) =>
    set(name, firstOperands(/** @type {Op} */ (table.get(name)), lists)),
  );
  const op = table.get(clause.op);
  const args = liveOperands(clause);
  if (!op || args.length === 0) return [menu];
  const parts = sentence(op, ({ letter, list = "" }, index) => {
    const name = `${label}, operand ${index + 1}`;
    /** @type {Setter<Operand>} */
    const change = (operand) => set(op.name, args.with(index, operand));
    if ("nw".includes(letter))
      return numberMenus(name, args[index], { letter, names: lists[list], range: RANGES[op.name] }, change);
    return objectMenus(name, /** @type {Place} */ (args[index]), { letter }, change);
  });
  return [
    menu,
    h(
      "div",
      { class: "operands" },
      parts
        .flat()
        .filter(Boolean)
        .map((part) => (typeof part === "string" ? h("span", {}, part.trim()) : part)),
    ),
  ];
}
