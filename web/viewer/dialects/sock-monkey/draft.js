// A script that is being edited, and its undo history.

/**
 * @typedef {import("../../../dialects/sock-monkey/frame.js").Script} Script
 * @typedef {import("../../../dialects/sock-monkey/frame.js").Line} Line
 */

/** @returns {Line} */
export const blankLine = () => ({
  if: { op: "always", args: [] },
  then: { op: "nothing", args: [] },
  else: { op: "nothing", args: [] },
});

/** @returns {Script} */
export const blankScript = () => ({
  version: 1,
  description: "",
  flags: [],
  locals: 0,
  counters: [0, 0, 0, 0],
  lines: [blankLine()],
});

export class Draft {
  /** @type {Script[]} Each is never changed. */
  #history;
  #position = 0;
  /** @type {Script | undefined} */
  #saved;

  /**
   * @param {Script} script
   * @param {{ number: number, etag?: string, isNew?: boolean }} file
   */
  constructor(script, { number, etag, isNew = false }) {
    this.#history = [script];
    this.#saved = isNew ? undefined : script;
    this.number = number;
    this.etag = etag;
  }

  get script() {
    return this.#history[this.#position];
  }

  get isSaved() {
    return this.script === this.#saved;
  }

  /** Whether leaving would lose the user's work. */
  get hasEdits() {
    return this.script !== (this.#saved ?? this.#history[0]);
  }

  /**
   * @param {Script} script
   * @param {string} [etag]
   */
  markSaved(script, etag) {
    [this.#saved, this.etag] = [script, etag];
  }

  /** @param {Partial<Script>} changes */
  change(changes) {
    this.#history = [...this.#history.slice(0, this.#position + 1), { ...this.script, ...changes }];
    this.#position++;
  }

  /** @param {number} steps Back if negative. */
  canTravel(steps) {
    return this.#history[this.#position + steps] !== undefined;
  }

  /** @param {number} steps */
  travel(steps) {
    if (this.canTravel(steps)) this.#position += steps;
  }

  /**
   * Jumps, and calls of the script to itself, go on pointing at the same lines. One to a line that
   * has gone points at the next that is left, or else at the last.
   * @param {(number | Line)[]} order The numbers of the lines to keep, and any new lines.
   */
  rearrange(order) {
    const { lines } = this.script;
    /** @param {import("./wording.js").Operand} target */
    const moved = (target) => {
      if (typeof target !== "number" || !lines[target]) return target;
      const kept = lines.findIndex((_, number) => number >= target && order.includes(number));
      return kept < 0 ? order.length - 1 : order.indexOf(kept);
    };
    /** @param {import("./wording.js").Clause} clause */
    const mend = (clause) => {
      const callsItself = ["call", "call_in", "call_at"].includes(clause.op) && clause.args[0] === this.number;
      const slot = clause.op === "goto" ? 0 : callsItself ? 1 : undefined;
      return slot === undefined ? clause : { ...clause, args: clause.args.with(slot, moved(clause.args[slot])) };
    };
    const arranged = order.map((entry) => (typeof entry === "number" ? lines[entry] : entry));
    this.change({ lines: arranged.map((line) => ({ ...line, then: mend(line.then), else: mend(line.else) })) });
  }
}
