// Indexes all keys, for the tree of folders and for searching.

import { normalizeKey } from "../../client/resolve.js";
import { keyOfSource } from "../ui/diagnostic.js";
import { folderOf, nameOf } from "../ui/route.js";
import { Names } from "./names.js";

/** @typedef {{folders: string[], keys: string[], total: number}} Folder */

const RECENT_KEPT = 12;

/** Sends `change` whenever something arrives that a view may show: a build, names, or the daemon after an absence. */
export class Catalog extends EventTarget {
  /** @type {string[]} They are sorted. */
  keys = [];
  /** @type {string[]} Saves have changed these keys since the page was opened. The newest comes first. */
  recent = [];
  names;

  /** @type {Map<string, Folder>} */
  #folders = new Map();
  #known = new Set();
  #isAnnouncing = false;
  #client;

  /** @param {import("../../client/index.js").Client} client */
  constructor(client) {
    super();
    this.#client = client;
    this.names = new Names(client, () => this.#announce());
    this.#index();
    this.names.update();
    client.on("change", ({ changed, removed }) => {
      if (removed.length > 0 || changed.some((key) => !this.#known.has(key))) this.#index();
      this.recent = [...new Set([...changed, ...this.recent])].filter((key) => client.has(key)).slice(0, RECENT_KEPT);
      this.#announce();
    });
    const catchUp = () => (this.#announce(), this.names.update());
    client.on("diagnostics", catchUp);
    client.on("connection", (isBack) => isBack && catchUp());
  }

  /** @param {string} path It ends in `/`, except that the top folder is empty. */
  folder(path) {
    return this.#folders.get(path) ?? { folders: [], keys: [], total: 0 };
  }

  /**
   * The keys that have every word, in themselves or in the game's name for them. Those whose name starts with one come
   * first. The name of a source file, such as `keeper.ssl`, finds the asset that is made from it.
   * @param {string} query `kind:sprite` keeps one kind.
   */
  search(query) {
    const terms = normalizeKey(query).split(/\s+/).filter(Boolean);
    const kind = terms.find((term) => term.startsWith("kind:"))?.slice("kind:".length);
    const words = terms.filter((term) => !term.startsWith("kind:"));
    const built = words.map(keyOfSource);
    /** @type {string[][]} */
    const [best, rest] = [[], []];
    for (const key of this.keys) {
      const label = this.names.get(key)?.toLowerCase() ?? "";
      const has = (/** @type {string} */ word, /** @type {number} */ at) =>
        key.includes(word) || key.includes(built[at]) || label.includes(word);
      if (!words.every(has)) continue;
      if (kind && this.#client.entry(key)?.kind !== kind) continue;
      const name = key.lastIndexOf("/") + 1;
      (words.some((word) => key.startsWith(word, name) || label.startsWith(word)) ? best : rest).push(key);
    }
    return best.concat(rest);
  }

  /**
   * The assets that refer to a key, or to any key that passes a test.
   * @param {string | ((key: string) => boolean)} wanted
   */
  usersOf(wanted) {
    const isWanted = typeof wanted === "string" ? (/** @type {string} */ key) => key === wanted : wanted;
    return this.keys.filter((user) => this.#client.entry(user)?.imports.some(isWanted));
  }

  /** @param {string} key */
  titleOf(key) {
    // A prototype's file name is only a number, so its name in the game is shown instead.
    return (key.startsWith("proto/") && this.names.get(key)) || nameOf(key);
  }

  #index() {
    this.keys = this.#client.keys();
    this.#known = new Set(this.keys);
    this.#folders = new Map();
    for (const key of this.keys) this.#made(folderOf(key)).keys.push(key);
    // A folder is made after the one above it.
    for (const folder of [...this.#folders.values()].reverse()) {
      folder.total = folder.folders.reduce((sum, path) => sum + this.folder(path).total, folder.keys.length);
    }
  }

  /**
   * @param {string} path
   * @returns {Folder}
   */
  #made(path) {
    if (!this.#folders.has(path)) {
      if (path !== "") this.#made(folderOf(path)).folders.push(path);
      this.#folders.set(path, { folders: [], keys: [], total: 0 });
    }
    return this.folder(path);
  }

  /** One build sends several events, and views need to draw only once. */
  #announce() {
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    queueMicrotask(() => {
      this.#isAnnouncing = false;
      this.dispatchEvent(new Event("change"));
    });
  }
}
