// What `vaultbake run` does with a loaded script.

import { loadBytecode } from "./interpreter.js";
import { normalize } from "./ssl.js";
import { createStubs, describeCall } from "./stubs.js";

/**
 * @typedef {object} Request
 * @property {string[]} calls
 * @property {boolean} trace
 * @property {number} stepLimit
 *
 * @typedef {object} Host
 * @property {(line: string) => void} print To standard output.
 * @property {(line: string) => void} note To standard error.
 * @property {(bytes: number[]) => string} decode
 */

/**
 * Returns what stopped the script, or nothing.
 * @param {number[] | ((engine: Record<string, any>) => import("./ssl.js").Script)} program Bytecode, or a module's default export.
 * @param {Request} request
 * @param {Host} host
 * @returns {string | undefined}
 */
export function run(program, { calls, trace, stepLimit }, host) {
  /** @type {Set<string>} */
  const unimplemented = new Set();
  const engine = createStubs((name, args) => {
    if (trace) host.note(describeCall(name, args));
    if (name === "display_msg") host.print(String(normalize(args[0])));
    else unimplemented.add(name);
    return 0;
  });
  engine.$missingImport = (/** @type {string} */ name) => unimplemented.add(`import ${name}`);
  let running = "";
  try {
    const decode = (/** @type {Uint8Array} */ bytes) => host.decode([...bytes]);
    const script = (Array.isArray(program) ? loadBytecode(Uint8Array.from(program), { decode, stepLimit }) : program)(
      engine,
    );
    const missing = calls.find((name) => !script.$procedures.includes(name.toLowerCase()));
    if (missing !== undefined)
      return `the script has no procedure \`${missing}\`; it has: ${script.$procedures.join(", ") || "none"}`;
    for (const name of calls) {
      running = `in \`${name}\`: `;
      script[name.toLowerCase()]();
    }
    return undefined;
  } catch (error) {
    return running + (error instanceof Error ? error.message : String(error));
  } finally {
    if (unimplemented.size > 0) host.note(`unimplemented, and taken as 0: ${[...unimplemented].sort().join(", ")}`);
  }
}
