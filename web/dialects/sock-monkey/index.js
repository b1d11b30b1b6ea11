// The runtime for Sock Monkey: scripts attached to objects, and the state that they share.

import { ScriptError } from "../../runtime/ssl.js";
import { Host, checkVersion } from "../host.js";
import { NEXT, RUN_DEFAULT, RUN_DEFAULT_AND_STAY, SKIP_DEFAULT, perform, test } from "./clauses.js";
import { Frame } from "./frame.js";
import { POINTS } from "./opcodes.js";

export { POINTS };

/**
 * @typedef {import("./frame.js").Script} Script
 * @typedef {import("./frame.js").Slot} Slot
 * @typedef {Partial<import("./frame.js").Cast> & { line?: number, slot?: Slot }} Start
 *
 * @typedef {object} Outcome
 * @property {boolean} runDefault Whether the game should go on to do what it would have done.
 * @property {string[]} problems What went wrong in this run or in those that it called.
 *
 * @typedef {object} Options
 * @property {(script: Script, line: number, held?: boolean) => void} [onLine] It is told of each line as it runs.
 */

const MOST_LINES_A_RUN = 1000;
const MOST_LINES_AN_EVENT = 16_000;
const DEEPEST = 16;

/** Ends every run of an event. */
class Runaway extends Error {}

export class SockMonkey {
  globalVariables = new Int32Array(2000);
  globalFlags = new Uint8Array(3200);
  story = 0;
  /** The time is in seconds, counted from a midnight. */
  time = 0;
  /** @type {{ script: number, line: number, triggerer: any, attachee: any, due: number }[]} */
  queued = [];
  /** @type {Map<number, Script>} */
  scripts = new Map();
  /** @type {Map<any, Map<string, Slot>>} */
  slots = new Map();
  /** @type {Map<any, { variables: Record<number, number>, flags: Record<number, number> }>} */
  players = new Map();
  #host;
  #onLine;
  #depth = 0;
  #linesRun = 0;
  /** @type {Set<string>} */
  #problems = new Set();

  /**
   * @param {Script[]} scripts
   * @param {Options & import("../host.js").HostOptions} options
   */
  constructor(scripts = [], options = {}) {
    this.#host = new Host(options);
    this.#onLine = options.onLine;
    for (const script of scripts) this.load(script);
  }

  /** The functions that were called but that the client has not supplied. */
  get missing() {
    return this.#host.missing;
  }

  /**
   * @param {string} name It is the name of a condition or of an action.
   * @param {(...args: any[]) => any} implementation
   */
  register(name, implementation) {
    this.#host.register(name, implementation);
  }

  /**
   * Adds a script, or replaces the one with its number.
   * @param {Script} script
   */
  load(script) {
    checkVersion(script, "Sock Monkey scripts");
    if (script.number) this.scripts.set(script.number, script);
  }

  /**
   * A slot with the flags and counters that a script starts with.
   * @param {number} number
   * @returns {Slot}
   */
  newSlot(number, script = this.scripts.get(number)) {
    return { script: number, flags: script?.locals ?? 0, counters: [...(script?.counters ?? [0, 0, 0, 0])] };
  }

  /**
   * @param {any} object
   * @param {string} point
   * @param {number} script 0 empties the slot.
   */
  attach(object, point, script) {
    Object.assign(this.slot(object, point), this.newSlot(script));
  }

  /**
   * @param {any} object
   * @param {string} point
   * @returns {Slot}
   */
  slot(object, point) {
    checkPoint(point);
    const slots = this.slots.get(object) ?? new Map();
    const slot = slots.get(point) ?? this.newSlot(0);
    this.slots.set(object, slots.set(point, slot));
    return slot;
  }

  /** @param {any} player */
  playerState(player) {
    const state = this.players.get(player) ?? { variables: {}, flags: {} };
    this.players.set(player, state);
    return state;
  }

  /**
   * Runs the script that an object has at an attachment point.
   * @param {any} attachee
   * @param {string} point
   * @param {{ triggerer?: any, extra?: any, line?: number }} start
   * @returns {Outcome}
   */
  fire(attachee, point, start = {}) {
    checkPoint(point);
    const slot = this.slots.get(attachee)?.get(point);
    return this.run(point === "dialog_override" ? 0 : (slot?.script ?? 0), { ...start, attachee, point, slot });
  }

  /**
   * Runs a script that need not be attached, as a tile's is not. Without a slot, its flags and counters are thrown away.
   * @param {number | Script} script
   * @param {Start} start
   * @returns {Outcome}
   */
  run(script, start = {}) {
    const isOutermost = this.#depth === 0;
    if (isOutermost) [this.#linesRun, this.#problems] = [0, new Set()];
    let runDefault = false;
    this.#depth++;
    try {
      if (this.#depth > DEEPEST) throw new Runaway(`scripts have called one another ${DEEPEST} deep`);
      runDefault = this.#start(script, start);
    } catch (error) {
      if (!(error instanceof Runaway && isOutermost)) throw error;
      this.#problems.add(error.message);
    } finally {
      this.#depth--;
    }
    return { runDefault, problems: [...this.#problems] };
  }

  /**
   * Moves time on, and runs the calls that are due. Those that they queue wait for the next `advance`.
   * @param {number} seconds
   * @returns {Outcome[]}
   */
  advance(seconds) {
    this.time += seconds;
    const due = this.queued.filter((call) => call.due <= this.time).sort((a, b) => a.due - b.due);
    return due.flatMap((call) => {
      const index = this.queued.indexOf(call);
      if (index < 0) return [];
      this.queued.splice(index, 1);
      return [this.run(call.script, { triggerer: call.triggerer, attachee: call.attachee, line: call.line })];
    });
  }

  #countLine() {
    if (++this.#linesRun > MOST_LINES_AN_EVENT) throw new Runaway(`one event has run ${MOST_LINES_AN_EVENT} lines`);
  }

  /**
   * @param {number | Script} wanted
   * @param {Start} start
   */
  #start(wanted, { triggerer = null, attachee = null, extra = null, point = "use", line = 0, slot }) {
    const script = typeof wanted === "number" ? this.scripts.get(wanted) : wanted;
    // A call that runs no line still counts as one, or calls over sets would be free.
    if (!script?.lines[line] && this.#depth > 1) this.#countLine();
    if (!script) {
      if (wanted !== 0) this.#problems.add(`there is no script ${wanted}`);
      return wanted === 0;
    }
    const cast = { triggerer, attachee, extra, point };
    const frame = new Frame(this, this.#host, script, slot ?? this.newSlot(script.number ?? 0, script), cast);
    if (point === "dialog" && attachee !== null && isSilent(frame)) return true;
    try {
      const end = this.#runLines(frame, line);
      if ((end === SKIP_DEFAULT || end === RUN_DEFAULT) && script.flags.includes("auto_remove")) frame.slot.script = 0;
      return end === RUN_DEFAULT || end === RUN_DEFAULT_AND_STAY;
    } finally {
      frame.slot.script = frame.successor ?? frame.slot.script;
    }
  }

  /**
   * Returns how the run returned, or nothing if it was stopped.
   * @param {Frame} frame
   * @param {number} start
   */
  #runLines(frame, start) {
    const { script } = frame;
    let line = start;
    try {
      if (!script.lines[line]) throw new ScriptError("there is no such line to start at");
      for (let count = 0; count < MOST_LINES_A_RUN; count++) {
        this.#countLine();
        const { if: condition, then, else: otherwise } = script.lines[line];
        const held = test(frame, condition);
        this.#onLine?.(script, line, held);
        const next = held === undefined ? NEXT : perform(frame, held ? then : otherwise, line);
        if (next === NEXT && line + 1 === script.lines.length) return SKIP_DEFAULT;
        if (next === SKIP_DEFAULT || next === RUN_DEFAULT || next === RUN_DEFAULT_AND_STAY) return next;
        if (next !== NEXT && !script.lines[next]) throw new ScriptError("this jumps out of the script");
        line = next === NEXT ? line + 1 : next;
      }
      throw new ScriptError(`stopped after ${MOST_LINES_A_RUN} lines`);
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      this.#problems.add(`${script.number ? `script ${script.number}, ` : ""}line ${line}: ${error.message}`);
      return undefined;
    }
  }
}

/** @param {string} point */
function checkPoint(point) {
  if (!POINTS.includes(point)) throw new Error(`\`${point}\` is not an attachment point`);
}

/**
 * The dead and those who have surrendered do not talk, unless their script says that they do.
 * @param {Frame} frame
 */
function isSilent(frame) {
  const is = (/** @type {string} */ state) => frame.host.find(state) && frame.ask(state, [frame.cast.attachee]);
  const { flags } = frame.script;
  return (
    !is("is_player") &&
    ((!flags.includes("death_speech") && is("dead")) || (!flags.includes("surrender_speech") && is("surrendered")))
  );
}
