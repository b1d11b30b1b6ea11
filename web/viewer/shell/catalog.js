// All keys, by folder and by search.

import { normalizeKey } from "../../client/resolve.js";
import { folderOf, nameOf } from "../ui/route.js";

/** @typedef {{folders: string[], keys: string[], total: number}} Folder */

/** Lists, the messages that name their lines, and how a name on a line becomes a key and a line a message's number. */
const NAMINGS = [
  ...Object.entries({
    items: "item",
    critters: "crit",
    scenery: "scen",
    walls: "wall",
    tiles: "tile",
    misc: "misc",
  }).map(([folder, file]) => ({
    list: `proto/${folder}/${folder}.lst`,
    file: `pro_${file}`,
    suffix: "",
    first: 100,
    step: 100,
  })),
  { list: "scripts/scripts.lst", file: "scrname", suffix: ".int", first: 101, step: 1 },
];
const RECENT_KEPT = 12;

/** Sends `change` when what it lists is different. */
export class Catalog extends EventTarget {
  /** @type {string[]} Sorted. */
  keys = [];
  /** @type {string[]} Those that saves have changed since the page was opened, newest first. */
  recent = [];
  /** @type {Map<string, string>} What prototypes and scripted critters are called in the game, by key. */
  labels = new Map();

  /** @type {Map<string, Folder>} */
  #folders = new Map();
  #known = new Set();
  #client;

  /** @param {import("../../client/index.js").Client} client */
  constructor(client) {
    super();
    this.#client = client;
    this.#index();
    this.#label().catch(console.error);
    client.on("change", async ({ changed, removed }) => {
      if (removed.length > 0 || changed.some((key) => !this.#known.has(key))) this.#index();
      this.recent = [...new Set([...changed, ...this.recent])].filter((key) => client.has(key)).slice(0, RECENT_KEPT);
      this.dispatchEvent(new Event("change"));
      if (changed.some((key) => NAMINGS.some(({ list, file }) => key === list || key.endsWith(`/${file}.msg`))))
        await this.#label();
    });
  }

  /** @param {string} path With its last `/`; the top is empty. */
  folder(path) {
    return this.#folders.get(path) ?? { folders: [], keys: [], total: 0 };
  }

  /**
   * The keys that have every word, in themselves or their label. Those whose name starts with one come first.
   * @param {string} query `kind:sprite` keeps one kind.
   */
  search(query) {
    const terms = normalizeKey(query).split(/\s+/).filter(Boolean);
    const kind = terms.find((term) => term.startsWith("kind:"))?.slice("kind:".length);
    const words = terms.filter((term) => !term.startsWith("kind:"));
    /** @type {string[][]} */
    const [best, rest] = [[], []];
    for (const key of this.keys) {
      const label = this.labels.get(key)?.toLowerCase() ?? "";
      if (!words.every((word) => key.includes(word) || label.includes(word))) continue;
      if (kind && this.#client.entry(key)?.kind !== kind) continue;
      const name = key.lastIndexOf("/") + 1;
      (words.some((word) => key.startsWith(word, name) || label.startsWith(word)) ? best : rest).push(key);
    }
    return best.concat(rest);
  }

  /**
   * The assets that refer to a key.
   * @param {string} key
   */
  usersOf(key) {
    return this.keys.filter((user) => this.#client.entry(user)?.imports.includes(key));
  }

  /** @param {string} key */
  titleOf(key) {
    // Only a prototype's file name says nothing.
    return (key.startsWith("proto/") && this.labels.get(key)) || nameOf(key);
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

  /** From a few files and not thousands: prototype n is named by message 100 n, in all that the mapper makes. */
  async #label() {
    const client = this.#client;
    const language = client.languages().find((one) => one === "english") ?? client.languages()[0];
    const labels = new Map();
    for (const { list, file, suffix, first, step } of NAMINGS) {
      if (!client.has(list)) continue;
      const [{ names }, texts] = await Promise.all([client.load(list), client.messages(`game/${file}.msg`, language)]);
      for (const [line, name] of names.entries()) {
        const label = texts?.[first + line * step]?.text;
        if (label) labels.set(folderOf(list) + name + suffix, label);
      }
    }
    this.labels = labels;
    this.dispatchEvent(new Event("change"));
  }
}
