// What a view is given.

import { href } from "../ui/route.js";

/** @typedef {import("../../client/index.js").Client} Client */
/** @typedef {import("../ui/route.js").Parameters} Parameters */

/**
 * @typedef {object} Shared These last as long as the page.
 * @property {Client} client
 * @property {import("./catalog.js").Catalog} catalog
 * @property {import("../work/memory.js").Memory} memory
 * @property {import("./references.js").References} references
 */

/**
 * @typedef {object} Place
 * @property {string} key
 * @property {HTMLElement} root It is empty at first, and a flex column.
 * @property {AbortSignal} signal It fires when the user leaves the view.
 * @property {(source: unknown, error?: unknown) => void} report Says that a part cannot be drawn, or that it can again.
 * @property {() => void} reopen Throws the view away, and shows it anew.
 */

/**
 * @typedef {object} Services
 * @property {{get(name: string): string | undefined, set(values: Parameters): void}} params
 *   They are the view's state in the URL. Setting adds nothing to the history, and undefined removes.
 * @property {Client["watch"]} watch It works as the client's does, until the view is left.
 * @property {Client["on"]} on It works as the client's does, until the view is left.
 * @property {<T>(name: string, create: () => T) => T} keep Gives a thing of this asset's that outlasts the view.
 */

/** @typedef {Shared & Place & Services} Context */

/** Browsers refuse to have their history rewritten at each frame. */
const URL_DELAY_MS = 150;

/**
 * @param {Shared & Place} basics
 * @param {Parameters} state It is changed in place.
 * @returns {Context}
 */
export function createContext(basics, state) {
  const { client, memory, key, signal } = basics;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let written = location.hash;
  const write = () => {
    clearTimeout(timer);
    timer = undefined;
    // The user may have moved on, a moment before the event that says so.
    if (signal.aborted || location.hash !== written) return;
    history.replaceState(null, "", href(key, state));
    written = location.hash;
  };
  // A click may follow a link, and Back must then find the newest state.
  addEventListener("click", () => timer !== undefined && write(), { signal, capture: true });
  /** @param {() => void} stop */
  const untilLeft = (stop) => (signal.aborted ? stop() : signal.addEventListener("abort", stop), stop);
  return {
    ...basics,
    params: {
      get: (name) => state[name]?.toString(),
      set(values) {
        Object.assign(state, values);
        clearTimeout(timer);
        timer = setTimeout(write, URL_DELAY_MS);
      },
    },
    watch: (watched, listener) => untilLeft(client.watch(watched, listener)),
    on: (name, listener) => untilLeft(client.on(name, listener)),
    keep: (name, create) => memory.keep(key, name, create),
  };
}

/**
 * Reads a number from the URL.
 * @param {Context} context
 * @param {string} name
 */
export function numberParam({ params }, name) {
  const value = Number(params.get(name) || NaN);
  return Number.isFinite(value) ? value : undefined;
}

/**
 * Draws now, and again whenever something arrives that a view may show: a build, names, or the daemon itself.
 * @param {Context} context
 * @param {() => unknown} draw
 */
export function follow({ catalog, signal }, draw) {
  catalog.addEventListener("change", draw, { signal });
  draw();
}

/**
 * This is `follow` for what has to be loaded first, except that the caller starts it. Only the newest run is shown.
 * A failure is said above the view until a later run succeeds.
 * @template T
 * @param {Context} context
 * @param {() => Promise<T>} gather
 * @param {(result: T) => unknown} show
 * @returns {() => Promise<void>} Call it to start, and whenever the view's own state changes.
 */
export function live({ catalog, signal, report }, gather, show) {
  let newest = 0;
  const run = async () => {
    const own = ++newest;
    const isWanted = () => own === newest && !signal.aborted;
    try {
      const result = await gather();
      if (!isWanted()) return;
      show(result);
      report(run);
    } catch (error) {
      if (isWanted()) report(run, error);
    }
  };
  catalog.addEventListener("change", run, { signal });
  return run;
}
