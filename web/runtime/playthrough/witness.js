// An engine that notes what scripts show, and which of their lines did what.

import { normalize } from "../ssl.js";
import { isFormality, messagesIn } from "./wording.js";

/** @typedef {import("../engine.js").Engine} Engine */
/** @typedef {{key: string, line: number}} ModuleLine */
/** @typedef {{text: string, messages: import("./wording.js").Lookup[], at?: ModuleLine}} Heard */

const LOOKUPS_KEPT = 100;
/** @type {Record<string, (args: any[]) => string>} What each of these functions changes. */
const CHANGES = {
  set_global_var: ([number]) => `global ${number}`,
  set_map_var: ([number]) => `map ${number}`,
  set_local_var: ([number]) => `local ${number}`,
  give_exp_points: () => "experience",
  item_caps_adjust: () => "money",
  add_obj_to_inven: ([, item]) => `item ${item?.pid}`,
  add_mult_objs_to_inven: ([, item]) => `item ${item?.pid}`,
  rm_obj_from_inven: ([, item]) => `item ${item?.pid}`,
  rm_mult_objs_from_inven: ([, item]) => `item ${item?.pid}`,
};

/**
 * The innermost line of a script in a stack trace. The host names each module by its key.
 * @param {unknown} error
 * @returns {ModuleLine | undefined}
 */
export function lineIn(error = new Error()) {
  const [, key, line] = /[( ](scripts\/[^\n:]+\.int):(\d+)/.exec((error instanceof Error && error.stack) || "") ?? [];
  return key ? { key, line: Number(line) } : undefined;
}

export class Witness {
  /** @type {{at: ModuleLine, number?: number}[]} Every line that has been shown. */
  shown = [];
  /** @type {Heard[]} These two have what was shown since the last step that did something. */
  replies = [];
  /** @type {Heard[]} */
  messages = [];
  /** @type {{reply: Heard, options: Heard[], choose(index?: number): void} | undefined} */
  turn;
  /** @type {Map<string, ModuleLine | undefined>} The line that last changed each thing. */
  changers = new Map();
  /** It is called when a turn begins to wait. */
  onTurn = () => {};

  /** @type {import("./wording.js").Lookup[]} */
  #lookups = [];
  /** @type {WeakMap<object, Heard>} */
  #options = new WeakMap();
  /** @type {ModuleLine | undefined} */
  #replyLine;

  /** @param {Engine} base */
  constructor(base) {
    /** @type {Engine} */
    this.engine = Object.assign(Object.create(base), { $choose: (/** @type {any} */ turn) => this.#offer(turn) });
    /** @type {(name: string, around: (args: any[], call: () => any) => any) => void} */
    const wrap = (name, around) =>
      (this.engine[name] = function (/** @type {any[]} */ ...args) {
        return around(args, () => base[name].apply(this, args));
      });
    for (const [name, changed] of Object.entries(CHANGES))
      wrap(name, (args, call) => (this.changers.set(changed(args), lineIn()), call()));
    for (const name of ["gsay_reply", "gsay_message"]) wrap(name, (_, call) => ((this.#replyLine = lineIn()), call()));
    for (const name of ["gsay_option", "giq_option"]) {
      wrap(name, (_, call) => {
        call();
        const option = base.$conversation.options.at(-1);
        if (option && !this.#options.has(option)) this.#options.set(option, this.#hear(option, lineIn()));
      });
    }
    wrap("message_str", ([list, number], call) => {
      const text = call();
      if (this.#lookups.push({ list, number, text }) > LOOKUPS_KEPT) this.#lookups.shift();
      return text;
    });
    for (const [at, name] of ["display_msg", "float_msg"].entries()) {
      wrap(
        name,
        (args, call) => (this.messages.push(this.#hear({ text: String(normalize(args[at])) }, lineIn())), call()),
      );
    }
  }

  /** @type {(line: import("./wording.js").Spoken, at?: ModuleLine) => Heard} */
  #hear(line, at) {
    return { text: line.text, messages: messagesIn(line, this.#lookups), at };
  }

  /** @param {import("../dialogue.js").Turn} turn */
  #offer(turn) {
    const reply = this.#hear(turn.reply, this.#replyLine);
    const options = turn.options.map((option) => this.#options.get(option) ?? this.#hear(option));
    for (const { at, messages } of [reply, ...options]) if (at) this.shown.push({ at, number: messages[0]?.number });
    this.replies.push(reply);
    if (isFormality(turn.options)) return 0;
    return new Promise((resolve) => {
      this.turn = { reply, options, choose: (index) => ((this.turn = undefined), resolve(index)) };
      this.onTurn();
    });
  }
}
