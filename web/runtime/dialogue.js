// The dialogue loop. The host shows each turn and picks an option in `$choose`.

import { ensure, findOwn, instanceOf } from "./instance.js";
import { BLANK, DONE, goOnMessage, prepareLines, scriptMessage, unvoiced } from "./messages.js";
import { drive, ScriptError } from "./ssl.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./ssl.js").Value} Value */

/**
 * `text` and `audio` are looked up when read, so they follow a change of language or of the file.
 * @typedef {import("./assets.js").Message & {list: number, number: number | undefined}} Line
 * @typedef {Line & {reaction: number, procedure: Value}} Option
 * @typedef {{reply: Line, options: Option[], head: number, background: number}} Turn
 */

const MAX_OPTIONS = 30;
const NEUTRAL = 50;
const STAT_INTELLIGENCE = 4;
const [TRAIT_PERK, PERK_SMOOTH_TALKER] = [0, 49];
const AVERAGE_INTELLIGENCE = 5;
const DIM_BELOW = 4;

export class Conversation {
  /** @type {Line | undefined} */
  reply;
  /** @type {Script | undefined} The one that set the reply, whose procedures the options name. */
  speaker;
  /** @type {Option[]} */
  options = [];
  /** The reply was a `gsay_message`, and has been shown. */
  spent = false;
  /** How many loops are running, one inside another. */
  depth = 0;
  head = -1;
  background = -1;
}

/** @type {(script: Script, list: number, message: Value, look?: () => import("./assets.js").Message) => Line} */
function line(script, list, message, look = () => scriptMessage(script, list, message)) {
  const isText = typeof message === "string";
  const find = () => (isText ? unvoiced(message) : look());
  return {
    list,
    number: isText ? undefined : message,
    get text() {
      return find().text;
    },
    get audio() {
      return find().audio;
    },
  };
}

/** @type {(script: Script, list: number, message: Value) => void} */
function setReply(script, list, message) {
  Object.assign(script.$conversation, {
    reply: line(script, list, message),
    speaker: script,
    options: [],
    spent: false,
  });
}

/**
 * What the Smooth Talker perk adds to the intelligence that `giq_option` tests.
 * @type {(script: Script) => number}
 */
function smoothTalk(script) {
  if (!script.$has("get_critter_stat") || !script.$has("has_trait")) return 0;
  return script.has_trait(TRAIT_PERK, script.dude_obj(), PERK_SMOOTH_TALKER) ?? 0;
}

/**
 * An option of the blank list has no words, unless it comes first and the player is dim.
 * @type {(script: Script, list: number, message: Value) => Line}
 */
function optionLine(script, list, message) {
  if (list !== BLANK || typeof message === "string") return line(script, list, message);
  const hasWords = script.$conversation.options.length === 0 && script.$intelligence() - smoothTalk(script) < DIM_BELOW;
  return line(script, list, message, () => (hasWords ? goOnMessage(script) : unvoiced("")));
}

/** @type {(script: Script, list: number, message: Value, procedure: Value, reaction: number) => void} */
function addOption(script, list, message, procedure, reaction) {
  const { options } = script.$conversation;
  if (options.length >= MAX_OPTIONS) script.$warn(`a reply has room for ${MAX_OPTIONS} options`);
  else options.push(Object.assign(optionLine(script, list, message), { procedure, reaction }));
}

/** @type {(speaker: Script, procedure: Value) => Value} */
function follow(speaker, procedure) {
  const { current } = instanceOf(speaker);
  if (typeof procedure === "function") return procedure.call(current);
  if (typeof procedure !== "string") return 0;
  const name = findOwn(current, procedure);
  if (name === undefined) throw new ScriptError(`an option leads to "${procedure}", and there is no such procedure`);
  return current[name]();
}

/**
 * The conversation is over when the chosen procedure offers no option.
 * @param {Script} script
 * @returns {Generator<Value, void, Value>}
 */
function* turns(script) {
  /** @type {Conversation} */
  const conversation = script.$conversation;
  while (conversation.options.length > 0) {
    const { options, head, background, reply = line(script, 0, ""), speaker = script } = conversation;
    yield prepareLines(script, [reply, ...options]);
    const chosen = options[yield speaker.$choose({ reply, options, head, background })];
    conversation.options = [];
    // The engine follows options only in the outermost loop.
    if (chosen && conversation.depth === 1) yield follow(speaker, chosen.procedure);
  }
}

/** @param {Script} script */
function converse(script) {
  const conversation = script.$conversation;
  conversation.depth += 1;
  return ensure(
    () => drive(turns(script)),
    () => Object.assign(conversation, { depth: conversation.depth - 1, options: [] }),
  );
}

/** @type {import("./engine.js").Functions} */
export const dialogueFunctions = {
  /** Gives the index of the chosen option, or a promise of it. Anything else leaves the conversation. */
  $choose() {},

  /** What `giq_option` tests. */
  $intelligence() {
    if (!this.$has("get_critter_stat")) return AVERAGE_INTELLIGENCE;
    return (this.get_critter_stat(this.dude_obj(), STAT_INTELLIGENCE) || AVERAGE_INTELLIGENCE) + smoothTalk(this);
  },

  start_gdialog(_list, _speaker, _mood, head, background) {
    Object.assign(this.$conversation, { head, background });
  },
  end_dialogue() {
    Object.assign(this.$conversation, { head: -1, background: -1 });
  },
  /** The game starts the conversation in its next frame. */
  dialogue_system_enter() {
    this.$clock.replace({ instance: instanceOf(this), handler: "talk_p_proc" }, 0);
  },

  gsay_start() {
    Object.assign(this.$conversation, { reply: undefined, speaker: undefined, options: [], spent: false });
  },
  gsay_reply(list, message) {
    setReply(this, list, message);
  },
  gsay_option(list, message, procedure, reaction) {
    addOption(this, list, message, procedure, reaction);
  },
  /** A negative `least` is the most that the player may have. */
  giq_option(least, list, message, procedure, reaction) {
    const intelligence = this.$intelligence();
    if (least < 0 ? intelligence <= -least : intelligence >= least) addOption(this, list, message, procedure, reaction);
  },
  gsay_message(list, message) {
    setReply(this, list, message);
    addOption(this, DONE, DONE, 0, NEUTRAL);
    return ensure(
      () => converse(this),
      () => (this.$conversation.spent = true),
    );
  },
  gsay_end() {
    const { reply, options, spent } = this.$conversation;
    if (spent) return 0;
    if (reply && options.length === 0) addOption(this, BLANK, BLANK, 0, NEUTRAL);
    return converse(this);
  },
};
