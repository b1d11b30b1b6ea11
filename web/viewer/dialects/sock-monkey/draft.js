// A script that is being edited, and its undo history.

import { Draft } from "../../work/draft.js";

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
const blankScript = () => ({
  version: 1,
  description: "",
  flags: [],
  locals: 0,
  counters: [0, 0, 0, 0],
  lines: [blankLine()],
});

/** @extends {Draft<Script>} */
export class ScriptDraft extends Draft {
  /** @type {string | undefined} This is the key of the script that it is a copy of. */
  original;
  /** @type {Record<string, string> | undefined} These are the lines of its `.dlg`, or of its original's until it is built. */
  messages;

  /**
   * @param {import("../../work/draft.js").Store} file
   * @param {import("../../shell/editing.js").Stored} stored
   * @param {number} number
   */
  constructor(file, { json = blankScript(), etag }, number) {
    super(file, { json, etag }, { contentOf: (script) => script, stateOf: (script) => script });
    this.number = number;
  }

  get script() {
    return this.state;
  }

  /**
   * @param {Partial<Script>} changes
   * @param {unknown} [gesture] Changes in a row with the same one are a single step to undo.
   */
  change(changes, gesture) {
    this.set({ ...this.script, ...changes }, gesture);
  }

  /**
   * Jumps, and calls of the script to itself, go on pointing at the same lines. One to a line that
   * has gone points at the next that is left, or else at the last.
   * @param {(number | Line)[]} order It has the numbers of the lines to keep, and any new lines.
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
