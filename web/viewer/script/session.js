// One script on the runtime's engine, and all that the page shows of it.

import { read } from "../../client/files.js";
import { describe } from "../../runtime/index.js";
import { GAME_VARIABLES } from "../../runtime/maps.js";
import { Phrases } from "./phrases.js";
import { actor, standIn } from "./stand-in.js";

/** @typedef {import("../../runtime/index.js").Turn} Turn */
/** @typedef {import("../../runtime/index.js").Call} Call */
/** @typedef {import("./phrases.js").Phrase} Phrase */
/** @typedef {{type: "reply" | "answer" | "said" | "note" | "error", phrase: Phrase}} Remark */
/** @typedef {{options: {phrase: Phrase, procedure: unknown}[], choose(index?: number): void}} Offer */

const KEPT = 300;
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

  #isDirty = false;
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
    this.#language = language;
    const phrases = (this.#phrases = new Phrases(
      () => this.#language,
      ({ name, script, args }) => this.untraced[name].apply(script, args),
    ));
    const say = (/** @type {unknown} */ text) =>
      void (text && this.#remark("said", phrases.of({ text: String(text) })));
    const { engine, player } = standIn(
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
    this.engine = engine;
    this.player = player;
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
      this.script = await this.engine.$load(this.#key, { self: actor(nameOf) });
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

  /**
   * A handler is sent as the game sends it, from the player.
   * @param {string} name
   * @param {() => unknown[]} args
   */
  call(name, args = () => []) {
    return this.act(async () => {
      const [script, values] = [this.script ?? {}, args()];
      const isHandler = values.length === 0 && /^start$|_p_proc$/.test(name);
      this.#remark("note", `${name}(${values.map(describe).join(", ")})`);
      const result = await (isHandler ? script.$send(name, { source: this.player }) : script[name](...values));
      // A node that is called by itself leaves its options waiting.
      if (this.engine.$conversation.options.length > 0) await script.gsay_end();
      this.#remark("note", isHandler ? `${name} ended` : `${name} returned ${describe(result)}`);
    });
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
    this.#remark("reply", this.#phrases.of(turn.reply));
    const options = turn.options.map((option) => ({ phrase: this.#phrases.of(option), procedure: option.procedure }));
    return new Promise((resolve) => {
      /** @param {number} [index] */
      const choose = (index) => {
        this.turn = undefined;
        if (index !== undefined) this.#remark("answer", options[index].phrase);
        resolve(index);
      };
      this.turn = { options, choose };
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
