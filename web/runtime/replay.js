// What `vaultbake explore` does to prove a way: it runs the script as `vaultbake run` would, and keeps the turns.

import { loadBytecode } from "./interpreter.js";
import { run } from "./run.js";

/** @param {import("./dialogue.js").Line} line */
const identity = (line) => (line.number === undefined ? `"${line.text}` : `${line.list}:${line.number}`);

/**
 * Gives a function from the JSON of a request to that of `{turns, problem}`. A turn has its reply and its options.
 * @param {number[] | object} program Bytecode, or a module.
 * @param {import("./run.js").Host} host
 */
export function replayer(program, host) {
  const decode = (/** @type {Uint8Array} */ bytes) => host.decode([...bytes]);
  /** @type {Map<string, unknown>} The runtime never changes what it loads. */
  const loaded = new Map();
  const load = (/** @type {string} */ key) => (loaded.has(key) ? loaded : loaded.set(key, host.load(key))).get(key);
  /** @type {object | undefined} */
  let module;
  return async (/** @type {string} */ json) => {
    /** @type {import("./run.js").Request} */
    const request = JSON.parse(json);
    const { stepLimit } = request;
    module ??= Array.isArray(program) ? loadBytecode(Uint8Array.from(program), { decode, stepLimit }) : program;
    /** @type {string[][]} */
    const turns = [];
    /** @param {import("./dialogue.js").Turn} turn */
    const show = ({ reply, options }) => void turns.push([reply, ...options].map(identity));
    const problem = await run(module, request, { ...host, load, show });
    return JSON.stringify({ turns, problem });
  };
}
