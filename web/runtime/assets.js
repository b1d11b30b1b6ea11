// The lists and messages that engine functions read. Those cannot wait, so what a script uses is loaded with it.

import { andThen } from "./instance.js";

const SCRIPT_LIST = "scripts/scripts.lst";
const FALLBACK_LANGUAGE = "english";

/** @typedef {{text: string, audio: string}} Message */
/**
 * `load` gives an asset's JSON or module, or a promise of it.
 * @typedef {{has(key: string): boolean, load(key: string): any}} Client
 */

export class Assets {
  /** @type {Map<string, any>} JSON, nothing for a file that does not exist, or a promise of either. */
  #loaded = new Map();
  /** @type {Set<string>} Message files that have been asked for, as `dialog/x`. */
  #files = new Set();
  /** @type {string[]} Those of `add_extra_msg_file`. */
  extraFiles = [];

  /**
   * @param {Client} client
   * @param {string} language
   * @param {Map<number, string>} listedFiles The message files that `ddraw.ini` adds, by number.
   */
  constructor(client, language, listedFiles) {
    this.client = client;
    this.language = language;
    this.listedFiles = listedFiles;
  }

  /** @param {string} key */
  load(key) {
    return this.client.has(key) ? this.client.load(key) : undefined;
  }

  /** @param {string} key */
  #fetch(key) {
    if (!this.#loaded.has(key)) {
      const keep = (/** @type {unknown} */ json) => (this.#loaded.set(key, json), json);
      const result = andThen(this.load(key), keep);
      this.#loaded.set(key, result);
      // Whoever waits for it hears of the failure, and the next to ask tries again.
      result?.catch?.(() => this.#loaded.delete(key));
    }
    return this.#loaded.get(key);
  }

  /**
   * The file in a language, the one in English, and for dialogue the one that sfall reads for a woman.
   * @type {(file: string, language?: string) => string[]}
   */
  #keys(file, language = this.language) {
    this.#files.add(file);
    const female = file.startsWith("dialog/") ? [`text/${language}/${file.replace("/", "_female/")}.msg`] : [];
    return [language, FALLBACK_LANGUAGE].map((folder) => `text/${folder}/${file}.msg`).concat(female);
  }

  /**
   * The file that a script's number in `scripts.lst` stands for.
   * @param {number} list
   */
  dialogFile(list) {
    const name = this.#fetch(SCRIPT_LIST)?.names?.[list - 1];
    return name ? `dialog/${name}` : undefined;
  }

  /** @param {string} file */
  has(file) {
    return this.#keys(file).some((key) => this.#fetch(key));
  }

  /**
   * As with sfall, what a translation lacks is taken from English.
   * @param {string} file
   * @param {number} number
   * @param {() => boolean} [isFemale] It is asked only if the answer makes a difference.
   * @returns {Message | undefined}
   */
  message(file, number, isFemale) {
    const [own, fallback, female] = this.#keys(file);
    const usual = this.#fetch(own)?.[number] ?? this.#fetch(fallback)?.[number];
    const hers = female && this.#fetch(female)?.[number];
    return hers && (hers.text !== usual?.text || hers.audio !== usual.audio) && isFemale?.() ? hers : usual;
  }

  /**
   * Gives a promise only if there is something to wait for.
   * @param {(string | undefined)[]} files
   * @param {string} [language]
   */
  prepare(files, language) {
    const results = files.flatMap((file) => (file ? this.#keys(file, language) : [])).map((key) => this.#fetch(key));
    return results.some((result) => result?.then) ? Promise.all(results) : undefined;
  }

  /** @param {number[]} lists */
  prepareLists(lists) {
    return andThen(this.#fetch(SCRIPT_LIST), () => this.prepare(lists.map((list) => this.dialogFile(list))));
  }

  /** @param {string} language */
  async setLanguage(language) {
    await this.prepare([...this.#files], language);
    this.language = language;
  }

  /** @param {string[]} keys */
  async refresh(keys) {
    const known = keys.filter((key) => this.#loaded.has(key));
    await Promise.all(known.map(async (key) => this.#loaded.set(key, await this.load(key))));
  }
}
