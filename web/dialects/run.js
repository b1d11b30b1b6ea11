// What `vaultbake run` does with a script of another engine.

import { openSession as blocks } from "./blocks/session.js";
import { openSession as reactions } from "./reactions/session.js";
import { openSession as sockMonkey } from "./sock-monkey/session.js";

/** `--call` has this value when it is not given. */
const DEFAULT_CALL = "start";

/** @type {Record<string, import("./session.js").Open>} */
const SESSIONS = { reactions, "sock-monkey": sockMonkey, blocks };

/**
 * Returns what stopped the script, or nothing.
 * @param {import("./session.js").Program} program
 * @param {import("./session.js").Request} request
 * @param {import("./session.js").Output} output
 * @returns {string | undefined}
 */
export function run(program, request, output) {
  let [running, missing] = ["", new Set()];
  try {
    const session = SESSIONS[program.kind](program, request, output);
    missing = session.missing;
    const isUnasked = request.calls.join() === DEFAULT_CALL && !session.defaults.includes(DEFAULT_CALL);
    if (isUnasked && session.defaults.length === 0) return "the file has nothing to run";
    for (const call of isUnasked ? session.defaults : request.calls) {
      running = `in \`${call}\`: `;
      session.call(call);
    }
    return undefined;
  } catch (error) {
    return running + (error instanceof Error ? error.message : String(error));
  } finally {
    if (missing.size > 0) output.note(`unimplemented, and taken as 0: ${[...missing].sort().join(", ")}`);
  }
}
