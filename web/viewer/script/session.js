// One script on the runtime's engine, and all that the page shows of it.

import { describe } from "../../runtime/index.js";
import { GAME_VARIABLES } from "../../runtime/maps.js";
import { actor, standIn } from "./stand-in.js";

/** @typedef {import("../../runtime/index.js").Turn} Turn */
/** @typedef {import("../../runtime/index.js").Call} Call */

/**
 * The text of a reply or an answer is looked up when read, so the whole transcript follows the language.
 * @typedef {{type: "reply" | "answer" | "said" | "note" | "error", line: {text: string}}} Remark
 */

const KEPT = 300;
const NUMBERED = /^(?:set_)?(global|local|map)_var$/;

/** Sends `change` at most once a frame. */
export class Session extends EventTarget {
  /** @type {Remark[]} */
  transcript = [];
  /** @type {Call[]} */
  calls = [];
  /** @type {Record<string, Set<number>>} The numbered variables that the script has read or set. */
  touched = { global: new Set(), local: new Set(), map: new Set() };
  /** @type {{name?: string}[]} */
  globalNames = [];
  /** @type {(Turn & {choose(index?: number): void}) | undefined} The turn that waits for an answer. */
  turn;
  /** @type {import("../../runtime/index.js").Script | undefined} */
  script;

  #isDirty = false;
  #client;
  #key;

  /**
   * @param {import("../../client/index.js").Client} client
   * @param {string} key
   * @param {{language: string, results: Map<string, unknown>}} settings `results` is what stubs answer, by name.
   */
  constructor(client, key, { language, results }) {
    super();
    this.#client = client;
    this.#key = key;
    const say = (/** @type {unknown} */ text) => void (text && this.#remark("said", String(text)));
    const { engine, player } = standIn(
      { client, language },
      {
        display_msg: say,
        float_msg: (/** @type {unknown} */ _who, /** @type {unknown} */ text) => say(text),
        $warn: (/** @type {string} */ text) => this.#remark("note", text),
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

  /** @param {string} name Of the object that has the script. */
  start(name) {
    return this.act(async () => {
      await this.engine.$newGame();
      if (this.#client.has(GAME_VARIABLES)) this.globalNames = (await this.#client.load(GAME_VARIABLES)).variables;
      this.script = await this.engine.$load(this.#key, { self: actor(name) });
    });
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
    this.#remark("reply", turn.reply);
    return new Promise((resolve) => {
      /** @param {number} [index] */
      const choose = (index) => {
        this.turn = undefined;
        if (index !== undefined) this.#remark("answer", turn.options[index]);
        resolve(index);
      };
      this.turn = { ...turn, choose };
    });
  }

  /** @type {(type: Remark["type"], line: string | Remark["line"]) => void} */
  #remark(type, line) {
    if (this.transcript.push({ type, line: typeof line === "string" ? { text: line } : line }) > KEPT)
      this.transcript.shift();
    this.changed();
  }

  /** @param {Call} call */
  #record(call) {
    if (this.calls.push(call) > KEPT) this.calls.shift();
    this.touched[NUMBERED.exec(call.name)?.[1] ?? ""]?.add(call.args[0]);
    this.changed();
  }
}
