// The stubs at the bottom of the chain, and ways to see what an engine has and what it is asked.

import { FUNCTIONS, METARULES } from "./functions.js";
import { ScriptError } from "./ssl.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./ssl.js").Value} Value */
/** @typedef {{script: Script, name: string, args: Value[], stub: boolean, result?: Value}} Call */

const CALLS_KEPT = 1000;
const CALLS_IN_A_ROW = 1_000_000;
const OPCODE_NAMES = FUNCTIONS.map(({ name }) => name);
const NAMES = [...OPCODE_NAMES, ...METARULES];
const IS_STUB = Symbol.for("vaultbake.stub");

/**
 * Real scripts loop until an engine function gives another answer. On a stub, that would freeze the page.
 * @param {{calls: number}} run Those since the host last had a turn.
 * @param {string} name
 */
function countCall(run, name) {
  if (run.calls++ === 0) void Promise.resolve().then(() => (run.calls = 0));
  if (run.calls <= CALLS_IN_A_ROW) return;
  run.calls = 0;
  throw new ScriptError(`stopped after ${CALLS_IN_A_ROW} calls of stubs in a row; the last was ${name}`);
}

/** @type {import("./engine.js").Functions} */
export const stubs = {
  /** What every function that nobody implements comes to. */
  $stub(name, args) {
    this.$stubCounts.set(name, (this.$stubCounts.get(name) ?? 0) + 1);
    countCall(this.$stubRun, name);
    if (this.$stubCalls.push({ script: this, name, args }) > CALLS_KEPT) this.$stubCalls.shift();
    return 0;
  },

  $has(name) {
    return typeof this[name] === "function" && !this[name][IS_STUB];
  },
};

/**
 * Marks a function as one that a client still has to write.
 * @param {(this: Script, ...args: Value[]) => Value} body
 */
export const asStub = (body) => Object.assign(body, { [IS_STUB]: true });

for (const name of NAMES) {
  stubs[name] = asStub(function (...args) {
    return this.$stub(name, args);
  });
}

/**
 * The engine functions and sfall metarules that an engine has, less the stubs.
 * @param {Engine} engine
 */
export const implemented = (engine) => NAMES.filter((name) => stubs.$has.call(engine, name));

/**
 * An engine like the given one that reports each engine call as it begins. `result` is set when the call returns.
 * @param {Engine} engine
 * @param {(call: Call) => void} listener
 * @returns {Engine}
 */
export function traced(engine, listener) {
  const tracer = Object.create(engine);
  for (const name of OPCODE_NAMES) {
    /** @type {(this: Script, ...args: Value[]) => Value} */
    const report = function (...args) {
      const isMetarule = name.startsWith("sfall_func");
      const stub = isMetarule ? !(METARULES.includes(args[0]) && engine.$has(args[0])) : !engine.$has(name);
      /** @type {Call} */
      const call = { script: this, name, args, stub };
      listener(call);
      return (call.result = engine[name].apply(this, args));
    };
    tracer[name] = Object.defineProperty(report, IS_STUB, { get: () => engine[name][IS_STUB] });
  }
  return tracer;
}
