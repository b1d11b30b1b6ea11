// The stubs at the bottom of the chain, and ways to see what an engine has and what it is asked.

import { FUNCTIONS } from "./functions.js";
import { METARULES } from "./metarules.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./ssl.js").Value} Value */
/** @typedef {{script: Script, name: string, args: Value[], stub: boolean, result?: Value}} Call */

const CALLS_KEPT = 1000;
const OPCODE_NAMES = FUNCTIONS.map(({ name }) => name);
const NAMES = [...OPCODE_NAMES, ...METARULES];
const IS_STUB = Symbol.for("vaultbake.stub");

/** @type {import("./engine.js").Functions} */
export const stubs = {
  /** What every function that nobody implements comes to. */
  $stub(name, args) {
    this.$stubCounts.set(name, (this.$stubCounts.get(name) ?? 0) + 1);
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
      const stub = !stubs.$has.call(engine, name.startsWith("sfall_func") ? args[0] : name);
      /** @type {Call} */
      const call = { script: this, name, args, stub };
      listener(call);
      return (call.result = engine[name].apply(this, args));
    };
    tracer[name] = Object.defineProperty(report, IS_STUB, { get: () => engine[name][IS_STUB] });
  }
  return tracer;
}
