// Holds what happened against what a playthrough says, and words the difference.

import { describe } from "../describe.js";
import { $eq, $ge, $gt, $le, $lt, $ne } from "../ssl.js";

/** @typedef {import("./witness.js").Heard} Heard */
/** @typedef {import("./witness.js").Witness} Witness */
/** @typedef {{file?: string | null, number?: number, words?: string}} Wording */

/** @type {Record<string, (a: unknown, b: unknown) => number>} */
const OPERATORS = { "=": $eq, "!=": $ne, "<": $lt, "<=": $le, ">": $gt, ">=": $ge };
const QUOTED_LENGTH = 60;
const MOST_LISTED = 10;

/** A playthrough does not go as it says. */
export class Difference extends Error {
  /**
   * @param {string} message
   * @param {string} [note] What to say of the script's line.
   * @param {import("./witness.js").ModuleLine} [at]
   */
  constructor(message, note, at) {
    super(message);
    this.note = note;
    this.at = at;
  }
}

/** @type {(text: string) => string} Typographic marks and line breaks differ from one editor to the next. */
const plain = (text) => text.replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim().toLowerCase();

/** @type {(witness: Witness, wording: Wording) => (heard: Heard) => boolean} */
const fits =
  ({ engine }, { file, number, words }) =>
  ({ text, messages }) =>
    words === undefined
      ? messages.some((one) => one.number === number && (!file || engine.$assets.dialogFile(one.list) === file))
      : plain(text).includes(plain(words));

/** @param {Wording} wording */
const wanted = ({ file, number, words }) => (words === undefined ? `${file ? `${file}:` : ""}${number}` : `"${words}"`);

/** @param {Heard[]} lines */
function listed(lines) {
  const cut = (/** @type {string} */ text) =>
    text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}...` : text;
  return lines
    .slice(-MOST_LISTED)
    .map(({ text, messages }) => `${messages[0] ? `${messages[0].number} ` : ""}"${cut(text)}"`)
    .join(", ");
}

/** @type {(witness: Witness) => NonNullable<Witness["turn"]>} */
export function waitingTurn({ turn, replies }) {
  if (turn) return turn;
  const last = replies.length > 0 ? `; it ended with ${listed(replies.slice(-1))}` : "";
  throw new Difference(`no conversation is waiting for a choice${last}`, "that reply is from here", replies.at(-1)?.at);
}

/** @type {(witness: Witness, why: string) => void} */
export function expectNoTurn({ turn }, why) {
  if (turn)
    throw new Difference(`${why}, with the reply ${listed([turn.reply])}`, "that reply is from here", turn.reply.at);
}

/**
 * The position of the option to choose. Words must fit only one, unless they are the whole of it.
 * @type {(witness: Witness, wording: Wording) => number}
 */
export function findOption(witness, wording) {
  const { reply, options } = waitingTurn(witness);
  const fitting = options.filter(fits(witness, wording));
  const whole = fitting.find(({ text }) => wording.words === undefined || plain(text) === plain(wording.words));
  if (whole || fitting.length === 1) return options.indexOf(whole ?? fitting[0]);
  const problem =
    fitting.length > 0
      ? `several options fit ${wanted(wording)}:`
      : `there is no option ${wanted(wording)}; the options are`;
  throw new Difference(
    `${problem} ${listed(fitting.length > 0 ? fitting : options)}`,
    "their reply is from here",
    reply.at,
  );
}

/** @type {(witness: Witness, step: {kind: string, message: Wording, present: boolean}) => void} */
export function expectLine(witness, { kind, message, present }) {
  const lines =
    kind === "option" ? waitingTurn(witness).options : kind === "reply" ? witness.replies : witness.messages;
  const found = lines.find(fits(witness, message));
  if (found && !present) throw new Difference(`the ${kind} ${listed([found])} is shown`, "it is from here", found.at);
  if (found || !present) return;
  const instead = lines.length > 0 ? `in its place: ${listed(lines)}` : "nor is any other";
  const at = kind === "option" ? witness.turn?.reply.at : lines.at(-1)?.at;
  throw new Difference(
    `the ${kind} ${wanted(message)} is not shown; ${instead}`,
    kind === "option" ? "their reply is from here" : "that is from here",
    at,
  );
}

/** @type {(witness: Witness, step: {quantity: import("./quantities.js").Quantity, operator: string, value: unknown}, actual: unknown) => void} */
export function expectValue(witness, { quantity: { kind, number, pid }, operator, value }, actual) {
  if (OPERATORS[operator](actual, value)) return;
  const should = { "=": "", "!=": "other than " }[operator] ?? `${operator} `;
  const changer = witness.changers.get([kind, number ?? pid].join(" ").trim());
  throw new Difference(
    `this is ${describe(actual)}, but should be ${should}${describe(value)}`,
    "a script last changed it here",
    changer,
  );
}
