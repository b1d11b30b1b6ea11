// One script on the runtime's engine, and all that the page shows of it.

import { read } from "../../client/files.js";
import { FUNCTIONS } from "../../runtime/functions.js";
import { describe } from "../../runtime/index.js";
import { GAME_VARIABLES } from "../../runtime/maps.js";
import { fixAnswer } from "../../runtime/playthrough/answers.js";
import { accessTo } from "../../runtime/playthrough/quantities.js";
import { placeStandIn } from "../../runtime/playthrough/stand-in.js";
import { isFormality, messagesIn } from "../../runtime/playthrough/wording.js";
import { Random } from "../../runtime/random.js";
import { $eq } from "../../runtime/ssl.js";
import { changesBetween, snapshot } from "./journal.js";
import { Phrases } from "./phrases.js";
import { standIn } from "./stand-in.js";

/** @typedef {import("../../runtime/index.js").Turn} Turn */
/** @typedef {import("../../runtime/index.js").Call} Call */
/** @typedef {import("./phrases.js").Phrase} Phrase */
/** @typedef {{type: "reply" | "answer" | "said" | "note" | "error", phrase: Phrase}} Remark */
/** @typedef {import("./journal.js").Step} Step */
/** @typedef {{phrase: Phrase, procedure: unknown, said: import("./journal.js").Said}} OfferedOption */
/** @typedef {{options: OfferedOption[], choose(index?: number): Promise<unknown>}} Offer */

const KEPT = 300;
const QUERIES = new Set(FUNCTIONS.filter(({ traits }) => traits.includes("query")).map(({ name }) => name));
const NUMBERED = /^(?:set_)?(global|local|map)_var$/;
const NUMBERED_IN_CODE = /this\.(?:set_)?(global|local|map)_var\((\d+)[,)]/g;

/** @type {Map<string, {scope: string, number: number}[]>} They are kept, so that a restart needs no daemon. */
const variablesByModule = new Map();

/** @param {string} url */
async function variablesIn(url) {
  if (!variablesByModule.has(url)) {
    const calls = [...(await (await read(new URL(url))).text()).matchAll(NUMBERED_IN_CODE)];
    variablesByModule.set(
      url,
      calls.map(([, scope, number]) => ({ scope, number: Number(number) })),
    );
  }
  return variablesByModule.get(url) ?? [];
}

/** One game. It sends `change` at most once a frame. */
export class Session extends EventTarget {
  /** @type {Remark[]} */
  transcript = [];
  /** @type {Call[]} */
  calls = [];
  /** @type {Record<string, Set<number>>} The script's code names these numbered variables, or it has used them. */
  touched = { global: new Set(), local: new Set(), map: new Set() };
  /** @type {{name?: string}[]} */
  globalNames = [];
  /** @type {Offer | undefined} This turn waits for an answer. */
  turn;
  /** @type {import("../../runtime/index.js").Script | undefined} */
  script;
  /** @type {Step[]} */
  journal = [];
  /** @type {Step[]} The code no longer offers the first of these steps, so a replay stopped before them. */
  unplayed = [];
  /** The last Talk started no conversation. */
  wasSilent = false;

  #isDirty = false;
  /** @type {Promise<unknown>} This call or wait is under way, and a conversation may hold it up. */
  #running = Promise.resolve();
  #onTurn = () => {};
  /** @type {(index?: number) => void} */
  #answer = () => {};
  /** @type {Map<string, unknown>} The game was in this state when the last call or wait began. */
  #before = new Map();
  #results;
  #language;
  #phrases;
  #client;
  #key;

  /**
   * @param {import("../../client/index.js").Client} client
   * @param {string} key
   * @param {{language: string, results: Map<string, unknown>}} settings `results` is what stubs answer, by name.
   * @param {Awaited<ReturnType<typeof import("./stand-in.js").gameOptions>>} game
   */
  constructor(client, key, { language, results }, game) {
    super();
    this.#client = client;
    this.#key = key;
    this.#results = results;
    this.#language = language;
    const phrases = (this.#phrases = new Phrases(
      () => this.#language,
      ({ name, script, args }) => this.untraced[name].apply(script, args),
    ));
    const say = (/** @type {unknown} */ text) =>
      void (text && this.#remark("said", phrases.of({ text: String(text) })));
    this.engine = standIn(
      { client: phrases.observe(client), language, ...game },
      {
        display_msg: say,
        float_msg: (/** @type {unknown} */ _who, /** @type {unknown} */ text) => say(text),
        $warn: (/** @type {string} */ text) => void (phrases.isRereading || this.#remark("note", text)),
        $choose: (/** @type {Turn} */ turn) => this.#offer(turn),
        $stub(/** @type {string} */ name) {
          this.$stubCounts.set(name, (this.$stubCounts.get(name) ?? 0) + 1);
          return results.get(name) ?? 0;
        },
      },
      (call) => this.#record(call),
    );
  }

  /**
   * Calls through this engine are the viewer's own, and do not show as the script's.
   * @returns {import("../../runtime/index.js").Engine}
   */
  get untraced() {
    return Object.getPrototypeOf(this.engine);
  }

  /** @param {() => string} nameOf It gives the name of the object that has the script, which may arrive later. */
  start(nameOf) {
    return this.act(async () => {
      await this.engine.$newGame();
      await this.#readNames();
      const self = Object.defineProperty(placeStandIn(this.engine.$world, this.#key), "name", { get: nameOf });
      this.script = await this.engine.$load(this.#key, { self });
    });
  }

  /** @param {string} language */
  setLanguage(language) {
    return this.act(async () => {
      await this.engine.$setLanguage(language);
      this.#language = language;
    });
  }

  /**
   * Takes in new code and messages. A script that has gone runs on as it was.
   * @param {string[]} keys
   */
  refresh(keys) {
    return this.act(async () => {
      await this.engine.$refresh(keys.filter((key) => key !== this.#key || this.#client.has(key)));
      if (keys.includes(this.#key) || keys.includes(GAME_VARIABLES)) await this.#readNames();
    });
  }

  /** Finds the variables that the script may use, so that they can be set before it first runs. */
  async #readNames() {
    const [client, entry] = [this.#client, this.#client.entry(this.#key)];
    this.globalNames = client.has(GAME_VARIABLES) ? (await client.load(GAME_VARIABLES)).variables : [];
    const named = entry ? await variablesIn(client.url(entry.file)) : [];
    for (const { scope, number } of named) this.touched[scope].add(number);
  }

  /**
   * Does something to the script. Its failure goes in the transcript.
   * @param {() => unknown} action
   */
  async act(action) {
    try {
      await action();
    } catch (error) {
      this.#remark("error", error instanceof Error ? error.message : String(error));
    }
    this.changed();
  }

  /** @param {number} number */
  stat(number) {
    return accessTo(this.engine, { kind: "stat", number }, () => ({})).get();
  }

  /**
   * @param {string} procedure
   * @param {() => unknown[]} args
   */
  call(procedure, args = () => []) {
    return this.act(() => this.perform({ do: "call", procedure, args: args() }));
  }

  /**
   * Notes a step and does it. It resolves when the script has ended, or waits for a choice.
   * @param {Step} given
   */
  async perform(given) {
    const [step, script] = [{ ...given, replies: [], changes: undefined }, this.script ?? {}];
    this.journal.push(step);
    this.unplayed = [];
    if (!["call", "wait", "choose", "leave"].includes(step.do)) return this.act(() => this.#arrange(step));
    const state = () => snapshot(this.engine, script.$variables().locals);
    const quiet = new Promise((resolve) => (this.#onTurn = () => resolve(undefined)));
    if (step.do === "call" || step.do === "wait") {
      [this.#before, this.wasSilent] = [state(), false];
      this.#running = this.act(() => this.#play(step));
    } else {
      this.#answer(given.index);
    }
    await Promise.race([this.#running, quiet]);
    if (!this.turn) Object.assign(step, { changes: changesBetween(this.#before, state()) });
    this.wasSilent = given.procedure === "talk_p_proc" && step.do === "call" && step.replies.length === 0;
    this.changed();
  }

  /** @param {Step} step It sets something up, and runs no script. */
  #arrange(step) {
    const { quantity, value } = step;
    if (step.do === "seed") Object.assign(this.engine.$random, new Random(step.seed));
    else if (step.do === "result") this.#results.set(step.name, value);
    else if (step.do === "stub") {
      // A recording can leave out an answer that the world would have given anyway.
      step.isIdle = true;
      fixAnswer(
        this.untraced,
        step.stub,
        (answer, usual) => (step.isIdle &&= QUERIES.has(step.stub.name) && Boolean($eq(answer, usual()))),
      );
    } else if (quantity.kind in this.touched) {
      this.touched[quantity.kind].add(quantity.number);
      this.untraced[`set_${quantity.kind}_var`].call(this.script, quantity.number, value);
    } else accessTo(this.engine, quantity, () => this.script ?? {}).set(value);
  }

  /** @param {Step} step A handler is sent as the game sends it, from the player. */
  async #play({ procedure: name, args, seconds }) {
    if (name === undefined) return this.engine.$advance(seconds);
    const script = this.script ?? {};
    const isHandler = args.length === 0 && /^start$|_p_proc$/.test(name);
    this.#remark("note", `${name}(${args.map(describe).join(", ")})`);
    const result = await (isHandler
      ? script.$send(name, { source: this.engine.$world.player })
      : script[name](...args));
    // A node that is called by itself leaves its options waiting.
    if (this.engine.$conversation.options.length > 0) await script.gsay_end();
    this.#remark("note", isHandler ? `${name} ended` : `${name} returned ${describe(result)}`);
    await this.engine.$advance(0);
  }

  /**
   * Does the steps of another session. An option is found by its message, or else by its text or where it leads.
   * @param {Step[]} steps
   */
  async replay(steps) {
    for (const [at, step] of steps.entries()) {
      const { options = [] } = this.turn ?? {};
      /** @type {((option: OfferedOption) => boolean)[]} */
      const likenesses = [
        ({ said }) => said.number !== undefined && said.number === step.said.number && said.list === step.said.list,
        ({ said }) => said.text === step.said.text,
        (option) =>
          option.procedure === step.procedure &&
          options.filter(({ procedure }) => procedure === step.procedure).length === 1,
      ];
      const index =
        step.do === "choose"
          ? likenesses.map((isLike) => options.findIndex(isLike)).find((found) => found >= 0)
          : undefined;
      const isStuck = step.do === "choose" ? index === undefined : this.turn && ["call", "wait"].includes(step.do);
      if (isStuck) {
        this.#remark(
          "note",
          step.do === "choose"
            ? `The new code does not offer “${step.said.text}” here.`
            : "The new code talks on from here.",
        );
        this.unplayed = steps.slice(at);
        return;
      }
      await (step.do === "choose" || step.do === "leave" ? this.turn?.choose(index) : this.perform(step));
    }
  }

  /** @param {import("../conversation/model.js").Way} way Its state has been set up. */
  async follow({ calls, choices }) {
    const left = [...choices];
    for (const procedure of calls) {
      await this.perform({ do: "call", procedure: procedure.toLowerCase(), args: [] });
      for (let turn; (turn = this.turn);) {
        // As with `run`, a lone option that leads nowhere takes no number.
        const choice = turn.options.length === 1 && !turn.options[0].procedure ? 1 : left.shift();
        if (!turn.options[(choice ?? 0) - 1]) return;
        await turn.choose((choice ?? 0) - 1);
      }
    }
  }

  changed() {
    if (this.#isDirty) return;
    this.#isDirty = true;
    requestAnimationFrame(() => {
      this.#isDirty = false;
      this.dispatchEvent(new Event("change"));
    });
  }

  /** @param {Turn} turn */
  #offer(turn) {
    const lookups = this.calls
      .filter(({ name }) => name === "message_str")
      .map(({ args: [list, number], result }) => ({ list, number, text: result }));
    /** @param {Turn["reply"]} line */
    const identify = (line) => {
      const [phrase, { list, number }] = [this.#phrases.of(line), line];
      const { text } = phrase();
      return { phrase, said: { ...messagesIn({ list, number, text }, lookups)[0], text } };
    };
    const reply = identify(turn.reply);
    this.#remark("reply", reply.phrase);
    this.journal.at(-1)?.replies?.push(reply.said);
    const options = turn.options.map((option) => ({ ...identify(option), procedure: option.procedure }));
    const isIdle = isFormality(turn.options);
    /** @param {number} [index] */
    const choose = (index) =>
      this.perform(index === undefined ? { do: "leave", isIdle } : { do: "choose", index, isIdle, ...options[index] });
    this.turn = { options, choose };
    this.#onTurn();
    return new Promise((resolve) => {
      this.#answer = (index) => {
        this.turn = undefined;
        if (index !== undefined) this.#remark("answer", options[index].phrase);
        resolve(index);
      };
    });
  }

  /** @type {(type: Remark["type"], words: string | Phrase) => void} */
  #remark(type, words) {
    const phrase = typeof words === "string" ? () => ({ text: words }) : words;
    if (this.transcript.push({ type, phrase }) > KEPT) this.transcript.shift();
    this.changed();
  }

  /** @param {Call} call */
  #record(call) {
    if (this.calls.push(call) > KEPT) this.calls.shift();
    this.#phrases.note(call);
    this.touched[NUMBERED.exec(call.name)?.[1] ?? ""]?.add(call.args[0]);
    this.changed();
  }
}
