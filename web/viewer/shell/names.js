// What the game calls prototypes and scripted critters.

import { folderOf } from "../ui/route.js";
import { inLanes } from "./lanes.js";

/** Each folder of prototypes has a file of names. The folders that people search most come first, and are read first. */
const PROTO_FILES = { critters: "crit", items: "item", scenery: "scen", misc: "misc", walls: "wall", tiles: "tile" };
const PROTO_FOLDERS = Object.keys(PROTO_FILES);

/** A line of each list is named by a message: that of the first line is `first`, and each next one is `step` further. */
const NAMINGS = [
  ...Object.entries(PROTO_FILES).map(([folder, file]) => ({
    list: `proto/${folder}/${folder}.lst`,
    file: `pro_${file}`,
    suffix: "",
    first: 100,
    step: 100,
  })),
  { list: "scripts/scripts.lst", file: "scrname", suffix: ".int", first: 101, step: 1 },
];

/** @type {WeakMap<object, string>} */
const languages = new WeakMap();

/**
 * The language in which things are named: English, or else the first that the mod has.
 * @param {import("../../client/index.js").Client} client
 */
export function usualLanguage(client) {
  // Finding the languages sorts every key, which is too slow to do for each cell of a table.
  if (!languages.has(client)) {
    const all = client.languages();
    languages.set(client, all.includes("english") ? "english" : (all[0] ?? "english"));
    const stop = client.on("change", () => {
      languages.delete(client);
      stop();
    });
  }
  return /** @type {string} */ (languages.get(client));
}

export class Names {
  /** Whether some names have yet to be read. */
  isReading = false;

  /**
   * A prototype's line nearly always gives its name, so that stands in until the record has been read. It also names
   * the base game's prototypes, which a mod's maps use but which may be in no layer.
   * @type {Map<string, string | undefined>}
   */
  #byLine = new Map();
  /** @type {Map<string, {file?: string, name: string | null}>} Each name is kept with the output that it came from. */
  #ofProtos = new Map();
  #isBehind = false;
  #client;
  #onNews;

  /**
   * @param {import("../../client/index.js").Client} client
   * @param {() => void} onNews
   */
  constructor(client, onNews) {
    this.#client = client;
    this.#onNews = onNews;
  }

  /** @param {string | null | undefined} key */
  get(key) {
    return (key && (this.#ofProtos.has(key) ? this.#ofProtos.get(key)?.name : this.#byLine.get(key))) || undefined;
  }

  /** Reads what has changed. What cannot be read now is tried again at the next call. */
  async update() {
    this.#isBehind = true;
    if (this.isReading) return;
    this.isReading = true;
    while (this.#isBehind) {
      this.#isBehind = false;
      await this.#readLists().catch(console.error);
      await this.#readProtos().catch(console.error);
    }
    this.isReading = false;
    this.#onNews();
  }

  async #readLists() {
    const client = this.#client;
    const language = usualLanguage(client);
    const byLine = new Map();
    for (const { list, file, suffix, first, step } of NAMINGS.filter(({ list }) => client.has(list))) {
      const [{ names }, texts] = await Promise.all([client.load(list), client.messages(`game/${file}.msg`, language)]);
      for (const [line, name] of names.entries())
        byLine.set(folderOf(list) + name + suffix, texts?.[first + line * step]?.text);
    }
    const isFirst = this.#byLine.size === 0;
    this.#byLine = byLine;
    if (isFirst) this.#onNews();
  }

  /** Only its own record knows a prototype's name, which depends on its message, its script and the config's language. */
  async #readProtos() {
    const client = this.#client;
    for (const key of this.#ofProtos.keys()) if (!client.has(key)) this.#ofProtos.delete(key);
    const unread = client.keys("proto").filter((key) => this.#ofProtos.get(key)?.file !== client.entry(key)?.file);
    const rankOf = (/** @type {string} */ key) => PROTO_FOLDERS.indexOf(key.split("/")[1]);
    for (const rank of [...PROTO_FOLDERS.keys(), -1]) {
      const keys = unread.filter((key) => rankOf(key) === rank);
      await inLanes(keys, async (key) => {
        const file = client.entry(key)?.file;
        if (file) this.#ofProtos.set(key, { file, name: Object.values(await client.load(key))[0].name });
      });
      if (keys.length > 0) this.#onNews();
    }
  }
}
