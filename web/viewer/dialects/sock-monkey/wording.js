// A script's parts in plain words.

import { ACTIONS, CONDITIONS, POINTS } from "../../../dialects/sock-monkey/opcodes.js";

/**
 * @typedef {import("../../../dialects/sock-monkey/frame.js").Operand} Operand
 * @typedef {import("../../../dialects/sock-monkey/frame.js").Place} Place
 * @typedef {import("../../../dialects/sock-monkey/frame.js").Clause} Clause
 * @typedef {import("../../../dialects/sock-monkey/opcodes.js").Op} Op
 * @typedef {Record<string, Record<string, string> | undefined>} Lists Names by number, for each sort of operand.
 */

export const FLAGS = {
  auto_remove: "Runs only once",
  trap: "Trap",
  magic_trap: "Magic trap",
  death_speech: "Talks when dead",
  surrender_speech: "Talks after surrender",
  radius2: "Radius 2",
  radius3: "Radius 3",
  radius5: "Radius 5",
  teleport_trigger: "Fires on teleport",
};

/** @type {Record<string, [words: string, count: number]>} */
export const NUMBERS = {
  counter: ["counter", 4],
  var: ["variable", 10],
  gvar: ["global variable", 2000],
  gflag: ["global flag", 3200],
  pcvar: ["player's variable", 65_536],
  pcflag: ["player's flag", 65_536],
};

/** @type {Record<string, string>} */
export const OBJECTS = {
  triggerer: "whoever set this off",
  attachee: "this object",
  player: "the player",
  extra: "the other object involved",
  looped: "the one being repeated for",
  obj: "remembered object",
};

/** @type {Record<string, [every: string, any: string]>} */
export const SETS = {
  group: ["everyone in their group", "anyone in their group"],
  follower: ["every follower of theirs", "any follower of theirs"],
  party: ["every player in the party", "any player in the party"],
  team: ["everyone in the party, followers too", "anyone in the party, followers too"],
  critter: ["every creature nearby", "any creature nearby"],
  item: ["every item nearby", "any item nearby"],
  container: ["every container nearby", "any container nearby"],
  portal: ["every door nearby", "any door nearby"],
  scenery: ["all scenery nearby", "any scenery nearby"],
};

export const POINT_NAMES = Object.fromEntries(POINTS.map((point, number) => [number, point.replaceAll("_", " ")]));

/**
 * @param {Operand} operand
 * @param {Record<string, string>} [names]
 * @returns {string}
 */
export function operandWords(operand, names) {
  if (typeof operand === "number") return names?.[operand] === undefined ? String(operand) : `“${names[operand]}”`;
  const { kind, index, quantifier, of } = operand;
  if (quantifier) return SETS[kind][Number(quantifier === "any")];
  const words = NUMBERS[kind]?.[0] ?? OBJECTS[kind] ?? "something unknown";
  return [words, index, of && `of ${operandWords(of)}`].filter((part) => part !== undefined).join(" ");
}

/**
 * Gives the sentence for an op, with each gap filled in.
 * @template T
 * @param {Op} op
 * @param {(slot: Op["slots"][number], index: number) => T} gap
 */
export const sentence = ({ words, slots }, gap) =>
  words.flatMap((text, index) => (slots[index] ? [text, gap(slots[index], index)] : [text]));

/**
 * The operands that take effect. The game reads the second of a `headline`'s two.
 * @param {Clause} clause
 */
export const liveOperands = ({ op, args }) => (op === "headline" ? args.slice(1) : args);

/**
 * Puts into words a call that the runtime makes to one of the game's functions.
 * @param {string} name
 * @param {any[]} args Numbers, and objects that are their own names. What is written has none.
 * @param {Lists} lists
 */
export function callWords(name, args, lists) {
  const [op, rest] = [/** @type {Op} */ (CONDITIONS.get(name) ?? ACTIONS.get(name)), [...args]];
  const gap = (/** @type {Op["slots"][number]} */ { letter, list = "" }) =>
    letter === "w" ? "…" : letter === "n" ? operandWords(rest.shift(), lists[list]) : (rest.shift() ?? "nobody");
  return sentence(op, gap).join("");
}
