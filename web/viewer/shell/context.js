// What a view is given.

import { href } from "../ui/route.js";

/** @typedef {import("../../client/index.js").Client} Client */
/** @typedef {import("../ui/route.js").Parameters} Parameters */

/**
 * @typedef {object} Context
 * @property {Client} client
 * @property {import("./catalog.js").Catalog} catalog
 * @property {string} key
 * @property {HTMLElement} root Empty at first, and a flex column.
 * @property {AbortSignal} signal Fires when the user leaves the view.
 * @property {{get(name: string): string | undefined, set(values: Parameters): void}} params
 *   The view's state in the URL. Setting adds nothing to the history, and undefined removes.
 * @property {Client["watch"]} watch As the client's, until the view is left.
 * @property {Client["on"]} on Likewise.
 */

/** Browsers refuse to have their history rewritten at each frame. */
const URL_DELAY_MS = 150;

/**
 * @param {Pick<Context, "client" | "catalog" | "key" | "root" | "signal">} basics
 * @param {Record<string, string>} parameters
 * @returns {Context}
 */
export function createContext(basics, parameters) {
  const { client, key, signal } = basics;
  /** @type {Parameters} */
  const state = { ...parameters };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let written = location.hash;
  const write = () => {
    // The user may have moved on, a moment before the event that says so.
    if (signal.aborted || location.hash !== written) return;
    history.replaceState(null, "", href(key, state));
    written = location.hash;
  };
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
  };
}

/**
 * A number from the URL.
 * @param {Context} context
 * @param {string} name
 */
export function numberParam({ params }, name) {
  const value = Number(params.get(name) || NaN);
  return Number.isFinite(value) ? value : undefined;
}

/**
 * Runs now and after each change to the assets, and shows only the newest run's result.
 * @template T
 * @param {Context} context
 * @param {() => Promise<T>} gather
 * @param {(result: T) => unknown} show
 * @returns {() => Promise<void>} Runs it again.
 */
export function live(context, gather, show) {
  let newest = 0;
  const run = async () => {
    const own = ++newest;
    const result = await gather();
    if (own === newest && !context.signal.aborted) show(result);
  };
  context.on("change", run);
  return run;
}
