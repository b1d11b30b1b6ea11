// What views keep while the user is elsewhere: drafts, conversations and trials. A view itself is thrown away on leaving.

import { Draft } from "./draft.js";

/** A map's history can be large, so only this many assets are remembered, besides all that have unsaved edits. */
const MOST_ASSETS = 30;

/** Sends `change` when the list of unsaved assets is different. */
export class Memory extends EventTarget {
  /** @type {string[]} These keys have unsaved edits. */
  unsaved = [];

  /** @type {Map<string, Map<string, any>>} The things of each key, by name. The key that was used last comes last. */
  #kept = new Map();
  /** @type {Map<string, import("../ui/route.js").Parameters>} */
  #parameters = new Map();

  /**
   * Gives what was kept under this name, or else keeps a new one. If that has a `close`, it is called on forgetting.
   * @template T
   * @param {string} key
   * @param {string} name An editor keeps its draft as `draft`.
   * @param {() => T} create
   * @returns {T}
   */
  keep(key, name, create) {
    const things = this.#kept.get(key) ?? new Map();
    this.#kept.delete(key);
    this.#kept.set(key, things);
    if (!things.has(name)) {
      const thing = create();
      things.set(name, thing);
      if (thing instanceof Draft) thing.addEventListener("change", () => this.#listUnsaved());
    }
    const expendable = this.keys().filter((one) => !this.draftOf(one)?.isDirty);
    for (const old of expendable.slice(0, -MOST_ASSETS)) this.forget(old);
    return things.get(name);
  }

  /** @param {string} key */
  forget(key) {
    for (const thing of this.#kept.get(key)?.values() ?? []) thing.close?.();
    this.#kept.delete(key);
    this.#listUnsaved();
  }

  keys() {
    return [...this.#kept.keys()];
  }

  /**
   * @param {string} key
   * @returns {Draft<any> | undefined}
   */
  draftOf(key) {
    return this.#kept.get(key)?.get("draft");
  }

  /**
   * The state that a view last had in its URL. The view changes this very object.
   * @param {string} key
   * @param {string} view
   * @param {import("../ui/route.js").Parameters} [replacement]
   */
  parametersOf(key, view, replacement) {
    if (replacement) this.#parameters.set(`${view} ${key}`, replacement);
    return this.#parameters.get(`${view} ${key}`) ?? {};
  }

  #listUnsaved() {
    const unsaved = this.keys().filter((key) => this.draftOf(key)?.isDirty);
    if (unsaved.sort().join("\n") === this.unsaved.join("\n")) return;
    this.unsaved = unsaved;
    this.dispatchEvent(new Event("change"));
  }
}
