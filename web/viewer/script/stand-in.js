// The least of a game that lets a script be tried: a player, and a limit on running away.

import { ScriptError, createEngine, traced } from "../../runtime/index.js";

/** @typedef {import("../../runtime/index.js").Engine} Engine */

/** Without this limit, a loop that waits for a stub to change its answer would freeze the page. */
const MOST_CALLS = 200_000;
const [INTELLIGENCE, LUCK, GENDER] = [4, 6, 34];
const AVERAGE = 5;

/** @type {Pick<NonNullable<Parameters<typeof createEngine>[0]>, "game" | "ddraw">} */
let lastOptions = {};

/** Asks the daemon which game this is. A static host cannot say, and while the daemon is away its last answer stands. */
export async function gameOptions() {
  const answer = await fetch("@runtime").catch(() => undefined);
  if (answer?.ok) lastOptions = await answer.json().catch(() => lastOptions);
  return lastOptions;
}

/**
 * An object of the game, which shows as its name.
 * @param {() => string} nameOf
 */
export const actor = (nameOf) => ({
  get name() {
    return nameOf();
  },
  toString: nameOf,
});

/**
 * @param {Parameters<typeof createEngine>[0]} options
 * @param {Engine} functions These are added to the engine.
 * @param {(call: import("../../runtime/index.js").Call) => void} [onCall]
 */
export function standIn(options, functions, onCall) {
  const player = Object.assign(
    actor(() => "Player"),
    { intelligence: AVERAGE, gender: 0 },
  );
  /** @type {Engine} */
  const own = {
    $intelligence: () => player.intelligence,
    dude_obj: () => player,
    obj_name: (/** @type {any} */ object) => object?.name ?? "",
    /** @type {(this: Engine, who: unknown, stat: number) => unknown} */
    get_critter_stat(who, stat) {
      if (who === player && stat === INTELLIGENCE) return player.intelligence;
      if (who === player && stat === GENDER) return player.gender;
      return stat <= LUCK ? AVERAGE : this.$stub("get_critter_stat", [who, stat]);
    },
  };
  let calls = 0;
  const engine = traced(Object.assign(Object.create(createEngine(options)), own, functions), (call) => {
    if (calls++ === 0) setTimeout(() => (calls = 0));
    if (calls > MOST_CALLS) {
      calls = 0;
      throw new ScriptError(`stopped after ${MOST_CALLS.toLocaleString("en")} engine calls without a pause`);
    }
    onCall?.(call);
  });
  return { engine, player };
}
