// The game in which a script is tried: the world layer, and a limit on running away.

import { ScriptError, createEngine, traced, withWorld } from "../../runtime/index.js";

/** @typedef {import("../../runtime/index.js").Engine} Engine */

/** Without this limit, a loop that waits for a stub to change its answer would freeze the page. */
const MOST_CALLS = 200_000;

/** @type {Pick<NonNullable<Parameters<typeof createEngine>[0]>, "game" | "ddraw">} */
let lastOptions = {};

/** Asks the daemon which game this is. A static host cannot say, and while the daemon is away its last answer stands. */
export async function gameOptions() {
  const answer = await fetch("@runtime").catch(() => undefined);
  if (answer?.ok) lastOptions = await answer.json().catch(() => lastOptions);
  return lastOptions;
}

/**
 * @param {Parameters<typeof createEngine>[0]} options
 * @param {Engine} functions These are added to the engine.
 * @param {(call: import("../../runtime/index.js").Call) => void} [onCall]
 */
export function standIn(options, functions, onCall) {
  const world = withWorld(createEngine(options));
  /** @type {Engine} The questions that the runtime asks for `giq_option` are not the script's, and are not traced. */
  const untraced = Object.assign(Object.create(world), functions, {
    $intelligence: () => world.$intelligence.call(untraced),
  });
  let calls = 0;
  return traced(untraced, (call) => {
    if (calls++ === 0) setTimeout(() => (calls = 0));
    if (calls > MOST_CALLS) {
      calls = 0;
      throw new ScriptError(`stopped after ${MOST_CALLS.toLocaleString("en")} engine calls without a pause`);
    }
    onCall?.(call);
  });
}
