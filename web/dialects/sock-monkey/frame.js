// What one run of a script can read and write: its operands.

import { ScriptError } from "../../runtime/ssl.js";

/**
 * @typedef {{ kind: string, index?: number, quantifier?: "every" | "any", of?: Place }} Place
 * @typedef {number | Place} Operand
 * @typedef {{ op: string, args: Operand[] }} Clause
 * @typedef {{ if: Clause, then: Clause, else: Clause }} Line
 *
 * @typedef {object} Script
 * @property {number} version
 * @property {number} [number]
 * @property {string} description
 * @property {string[]} flags
 * @property {number} locals
 * @property {number[]} counters
 * @property {Line[]} lines
 * @property {Record<string, string>} [messages]
 *
 * @typedef {object} Slot What an object keeps for one attachment point. It is plain data, for saved games.
 * @property {number} script It is 0 in an empty slot.
 * @property {number} flags
 * @property {number[]} counters
 *
 * @typedef {object} Cast The objects of a run. An object is any value of the client's; `null` is none.
 * @property {any} triggerer
 * @property {any} attachee
 * @property {any} extra
 * @property {string} point
 */

const LARGEST_SET = 100;
const NEARBY = ["critter", "scenery", "container", "portal", "item"];

/**
 * @param {string} name
 * @param {number} index
 * @param {number} count
 */
export function inRange(name, index, count) {
  if (index < 0 || index >= count) throw new ScriptError(`${name} ${index} is not from 0 to ${count - 1}`);
  return index;
}

export class Frame {
  #variables = new Int32Array(10);
  /** @type {any[]} */
  #objects = Array(10).fill(null);
  /** @type {any} */
  looped = null;
  /** @type {{ members: any[], index: number, start: number } | undefined} */
  loop;
  /**
   * The script that the slot is to hold after this run.
   * @type {number | undefined}
   */
  successor;

  /**
   * @param {import("./index.js").SockMonkey} world
   * @param {import("../host.js").Host} host
   * @param {Script} script
   * @param {Slot} slot
   * @param {Cast} cast
   */
  constructor(world, host, script, slot, cast) {
    this.world = world;
    this.host = host;
    this.script = script;
    this.slot = slot;
    this.cast = { ...cast };
  }

  /**
   * Calls one of the game's functions.
   * @param {string} name
   * @param {any[]} args
   */
  ask(name, args, more = {}) {
    return this.host.call(name, args, { ...this.cast, script: this.script, ...more });
  }

  /**
   * @param {string} name
   * @param {any[]} args
   * @returns {any[]}
   */
  #askForObjects(name, ...args) {
    return args.includes(null) ? [] : Array.from(this.ask(name, args) || []);
  }

  /**
   * A single object is a set of one, even if it is `null`.
   * @param {Operand} operand
   * @returns {any[]}
   */
  members(operand) {
    const { kind, index = 0 } = /** @type {Place} */ (operand);
    const { triggerer, attachee, extra } = this.cast;
    const followers = (/** @type {any} */ leader) => this.#askForObjects("followers", leader);
    const party = () => this.#askForObjects("party", triggerer);
    /** @type {Record<string, () => any[]>} */
    const finders = {
      triggerer: () => [triggerer],
      attachee: () => [attachee],
      extra: () => [extra],
      looped: () => [this.looped],
      obj: () => [this.#objects[inRange("obj", index, this.#objects.length)]],
      player: () => [this.ask("player", []) || null],
      follower: () => followers(triggerer),
      party,
      team: () => party().flatMap((player) => [player, ...followers(player)]),
      group: () => (triggerer === null ? [] : [...followers(triggerer), triggerer]),
    };
    const found = NEARBY.includes(kind) ? this.#askForObjects("near", kind, attachee) : (finders[kind]?.() ?? []);
    return found.slice(0, LARGEST_SET);
  }

  /** @param {Operand} operand */
  object(operand) {
    return this.members(operand)[0] ?? null;
  }

  /**
   * @param {Operand} operand
   * @param {any} object
   */
  setObject(operand, object) {
    const { kind, index = 0 } = /** @type {Place} */ (operand);
    if (kind === "triggerer" || kind === "attachee" || kind === "extra") this.cast[kind] = object;
    else if (kind === "looped") this.looped = object;
    else if (kind === "obj") this.#objects[inRange("obj", index, this.#objects.length)] = object;
  }

  /**
   * Where a number is kept, and the bits of it that a write keeps. Nothing for a literal or a non-player's.
   * @param {Operand} operand
   * @returns {[store: Record<number, number>, index: number, mask: number] | undefined}
   */
  #locate(operand) {
    if (typeof operand === "number") return undefined;
    const { kind, index = 0, of } = operand;
    const mask = kind === "counter" ? 0xff : kind.endsWith("flag") ? 1 : -1;
    if (of) {
      const owner = this.object(of);
      if (owner === null || !this.ask("is_player", [owner])) return undefined;
      return [this.world.playerState(owner)[kind === "pcflag" ? "flags" : "variables"], index, mask];
    }
    const { globalVariables, globalFlags } = this.world;
    const store = { counter: this.slot.counters, var: this.#variables, gvar: globalVariables, gflag: globalFlags }[
      kind
    ];
    return store && [store, inRange(kind, index, store.length), mask];
  }

  /** @param {Operand} operand */
  number(operand) {
    const [store, index = 0] = this.#locate(operand) ?? [];
    return typeof operand === "number" ? operand : (store?.[index] ?? 0);
  }

  /**
   * @param {Operand} operand
   * @param {number} value
   */
  setNumber(operand, value) {
    const place = this.#locate(operand);
    if (place) place[0][place[1]] = value & place[2];
  }
}
