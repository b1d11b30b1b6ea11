// A few people and things, about whom the user states the facts, for a script to be tried on.

import { Host } from "../../../dialects/host.js";
import { argumentLists } from "../../../dialects/sock-monkey/clauses.js";
import { Frame } from "../../../dialects/sock-monkey/frame.js";
import { SockMonkey } from "../../../dialects/sock-monkey/index.js";
import { ACTIONS, CONDITIONS } from "../../../dialects/sock-monkey/opcodes.js";

/** @typedef {import("./draft.js").Script} Script */
/** @typedef {{ name: string, args: any[], value: number }} Fact The answer to one of a script's questions. */

export const PEOPLE = ["the player", "the follower", "the stranger"];
export const OBJECT = "this object";
const [PLAYER, FOLLOWER] = PEOPLE;
const EXTRA = "the other object";

/** The runtime answers these questions itself. */
const OWN = [
  "always",
  "eq",
  "le",
  "local_flag",
  "global_flag",
  "set",
  "add",
  "sub",
  "mul",
  "div",
  "get_story",
  "random",
];

const SURROUNDINGS = {
  player: () => PLAYER,
  is_player: (/** @type {string} */ who) => who === PLAYER,
  party: () => [PLAYER],
  followers: (/** @type {string} */ who) => (who === PLAYER ? [FOLLOWER] : []),
  near: (/** @type {string} */ kind) =>
    kind === "critter" ? PEOPLE : [`the ${kind === "portal" ? "door" : kind} nearby`],
};

/** @type {Record<string, (...args: any[]) => [question: string, args: any[], value: number][]>} An order makes these facts true. */
const EFFECTS = {
  kill: (who) => [["dead", [who], 1]],
  bless: (blessing, who) => [["blessed", [who, blessing], 1]],
  unbless: (blessing, who) => [["blessed", [who, blessing], 0]],
  curse: (curse, who) => [["cursed", [who, curse], 1]],
  uncurse: (curse, who) => [["cursed", [who, curse], 0]],
  destroy_item: (item, who) => [["has_item", [who, item], 0]],
  move_item: (item, from, to) => [
    ["has_item", [from, item], 0],
    ["has_item", [to, item], 1],
  ],
};

/** @param {import("./wording.js").Op} op */
const isQuestion = ({ name, slots }) =>
  !OWN.includes(name) && (CONDITIONS.has(name) || slots.some(({ letter }) => letter === "w"));

export class ToyWorld {
  /** @type {Map<string, Fact>} */
  #facts = new Map();
  /** @type {Set<Fact>} The last try asked about these facts. */
  #asked = new Set();
  /** @type {{ name: string, args: any[], script: Script }[]} The last try gave these orders. */
  orders = [];
  /** @type {Set<number>} The last try went through these lines. */
  #ran = new Set();
  /** @type {Script | undefined} */
  #script;
  /** @type {Set<string>} */
  #attached = new Set();
  runtime = this.#newRuntime();

  #newRuntime() {
    /** @type {Record<string, (...args: any[]) => any>} */
    const functions = { ...SURROUNDINGS };
    for (const op of [...CONDITIONS.values(), ...ACTIONS.values()]) {
      functions[op.name] = (...all) => {
        const [args, { script }] = [all.slice(0, -1), all.at(-1)];
        if (op.name === "random") return args[0] + Math.floor(Math.random() * (args[1] - args[0] + 1));
        if (!isQuestion(op)) {
          this.orders.push({ name: op.name, args, script });
          for (const [question, about, value] of EFFECTS[op.name]?.(...args) ?? [])
            this.#fact(question, about).value = value;
          return 0;
        }
        const fact = this.#fact(op.name, args);
        this.#asked.add(fact);
        // `get_hp` and its like write two numbers.
        return CONDITIONS.has(op.name) ? fact.value : [fact.value, fact.value];
      };
    }
    return new SockMonkey([], { functions, onLine: (script, line) => script === this.#script && this.#ran.add(line) });
  }

  /**
   * @param {string} name
   * @param {any[]} args
   */
  #fact(name, args) {
    const key = JSON.stringify([name, args]);
    const fact = this.#facts.get(key) ?? { name, args, value: 0 };
    this.#facts.set(key, fact);
    return fact;
  }

  /**
   * Lists what the script could ask, as far as its text shows, and what the last try did ask.
   * @param {Script} script
   * @param {string} triggerer
   */
  questions(script, triggerer) {
    const cast = { triggerer, attachee: OBJECT, extra: EXTRA, point: "use" };
    const frame = new Frame(
      this.runtime,
      new Host({ functions: SURROUNDINGS }),
      script,
      this.runtime.newSlot(0, script),
      cast,
    );
    const isFixed = (/** @type {any} */ operand) =>
      typeof operand === "number" || (operand.index === undefined && operand.kind !== "looped");
    const written = script.lines
      .flatMap((line) => [line.if, line.then, line.else])
      .flatMap(({ op: name, args }) => {
        const op = CONDITIONS.get(name) ?? ACTIONS.get(name);
        if (!op || !isQuestion(op) || !op.slots.every(({ letter }, slot) => letter === "w" || isFixed(args[slot])))
          return [];
        return argumentLists(frame, op, args).map((list) => this.#fact(name, list));
      });
    return [...new Set([...written, ...this.#asked])];
  }

  /**
   * Sets the script off. The object keeps its flags and counters from one try to the next.
   * @param {Script} script It needs a number.
   * @param {Script[]} others
   * @param {{ point: string, triggerer: string }} event
   */
  fire(script, others, { point, triggerer }) {
    this.#begin();
    for (const one of [...others, (this.#script = script)]) this.runtime.load(one);
    if (!this.#attached.has(point)) this.runtime.attach(OBJECT, point, script.number ?? 0);
    this.#attached.add(point);
    return this.runtime.fire(OBJECT, point, { triggerer, extra: EXTRA });
  }

  /**
   * Gives the numbers of the lines that the last try went through, or none if the lines have been edited since.
   * @param {Script["lines"]} lines
   * @returns {Set<number>}
   */
  ranIn(lines) {
    return lines === this.#script?.lines ? this.#ran : new Set();
  }

  /** Goes on to the next queued call. */
  wait() {
    this.#begin();
    const due = this.runtime.queued.reduce((first, call) => Math.min(first, call.due), Infinity);
    return this.runtime.advance(Math.max(due - this.runtime.time, 0));
  }

  #begin() {
    [this.orders, this.#ran, this.#asked] = [[], new Set(), new Set()];
  }

  /** Forgets what scripts have stored, and keeps the facts. */
  restart() {
    this.#begin();
    this.#attached.clear();
    this.runtime = this.#newRuntime();
  }
}
