// Keeps the manifest up to date, and loads the assets that its keys name.

import { Emitter } from "./emitter.js";
import { follow } from "./events.js";
import { folderUrl, read } from "./files.js";
import { Loader } from "./loader.js";
import { artKey, normalizeKey, protoKey, scriptKey } from "./resolve.js";

/** @import { BuildEvent, ManifestEntry as Entry, Messages, Proto, Shapes } from "./types.js" */

/** @typedef {Extract<BuildEvent, {type: "diagnostic"}>} Diagnostic */
/** @typedef {{changed: string[], removed: string[]}} Change */

/**
 * This gives the type that a key loads to, for the endings that tell it.
 * @template {string} Key
 * @typedef {{
 *   [End in keyof Endings]: Key extends `${string}.${End}` ? Shapes[Endings[End]] : never
 * }[keyof Endings] extends infer Found ? ([Found] extends [never] ? any : Found) : never} Loaded
 */
/** @typedef {{map: "map", frm: "sprite", pro: "proto", msg: "text", lst: "list", pal: "palette"}} Endings */

/**
 * What `on` can listen for, and what each listener is given.
 * @typedef {object} Events
 * @property {Change} change Entries of the manifest were added, changed or removed.
 * @property {Diagnostic[]} diagnostics A build has ended, and these are all the present errors and warnings.
 * @property {boolean} connection The daemon was lost or found again.
 * @property {Error} error A `watch` could not load its asset, or a listener threw.
 */

const MANIFEST_VERSION = 1;

export class Client {
  /** @type {Diagnostic[]} The daemon's present errors and warnings. */
  diagnostics = [];
  /** Whether saves are being followed. */
  connected = false;

  #base;
  #closing = new AbortController();
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  #loader;
  /** @type {Emitter<Events>} */
  #events = new Emitter();

  /**
   * Loads the manifest and, from the daemon, follows its changes.
   * @param {string | URL} place It is the daemon, a static host or, in Node, the output folder.
   * @param {{live?: boolean}} [options] With `live: false`, no event stream is asked for.
   */
  static async connect(place, { live = true } = {}) {
    const client = new Client(place);
    if (!(live && (await client.#follow()))) await client.refresh();
    return client;
  }

  /**
   * @private
   * @param {string | URL} place
   */
  constructor(place) {
    this.#base = folderUrl(place);
    this.#loader = new Loader(this.#base);
  }

  /** Loads the manifest again, and reports what differs. A static host has no other way to say. */
  async refresh() {
    const url = new URL("manifest.json", this.#base);
    const { version, assets } = await (await read(url, { cache: "no-cache" })).json();
    if (version !== MANIFEST_VERSION) {
      throw new Error(`${url} has version ${version}, and this library reads version ${MANIFEST_VERSION}`);
    }
    const removed = [...this.#entries.keys()].filter((key) => !Object.hasOwn(assets, key));
    this.#apply(assets, removed);
  }

  /** Stops following the daemon, which would keep Node running. */
  close() {
    this.connected = false;
    this.#closing.abort();
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => unknown} listener
   * @returns {() => void} Call it to stop listening.
   */
  on(name, listener) {
    return this.#events.on(name, listener);
  }

  /**
   * Calls back with an asset now, and again whenever a save changes it. A key that does not exist yet is waited for.
   * @template {string} Key
   * @param {Key} key
   * @param {(value: Loaded<Key>) => unknown} listener
   * @returns {() => void} Call it to stop watching.
   */
  watch(key, listener) {
    /** @type {string | undefined} */
    let wanted;
    const deliver = async () => {
      const file = this.entry(key)?.file;
      if (file === wanted) return;
      wanted = file;
      if (!file) return;
      const value = await this.load(key).catch((error) => {
        if (file === wanted) wanted = undefined;
        throw error;
      });
      // A later save may have overtaken this one.
      if (file === wanted) await listener(value);
    };
    this.#events.guard(deliver);
    // After each build and each reconnection, a load that failed is worth another try.
    const stops = [
      this.on("change", deliver),
      this.on("diagnostics", deliver),
      this.on("connection", (isBack) => isBack && deliver()),
    ];
    return () => {
      wanted = undefined;
      for (const stop of stops) stop();
    };
  }

  /** @param {string} key It may be in any letter case, with either slash. */
  entry(key) {
    return this.#entries.get(key) ?? this.#entries.get(normalizeKey(key));
  }

  /** @param {string} key */
  has(key) {
    return this.entry(key) !== undefined;
  }

  /**
   * Gives all keys, or those of one kind, sorted.
   * @param {string} [kind]
   */
  keys(kind) {
    return [...this.#entries.keys()].filter((key) => !kind || this.#entries.get(key)?.kind === kind).sort();
  }

  /**
   * Gives the URL of an entry's `file`, or of one of its `assets`.
   * @param {string} path
   */
  url(path) {
    return this.#loader.locate(path).href;
  }

  /**
   * Loads an asset's `file` as parsed JSON, as an imported module, or else as bytes. All callers get the same value.
   * @template {string} Key
   * @param {Key} key
   * @returns {Promise<Loaded<Key>>}
   */
  async load(key) {
    return this.#loader.file(this.#required(key));
  }

  /**
   * Loads a sprite with its pixels.
   * @param {string} key
   */
  async sprite(key) {
    const entry = this.#required(key);
    if (entry.kind !== "sprite") throw new Error(`${key} is a ${entry.kind}, not a sprite`);
    return this.#loader.sprite(normalizeKey(key), entry);
  }

  /**
   * Gives the key of a fid's art, whether or not a layer has it. The result is null if no list names it.
   * @param {number} fid
   * @param {string} [language] Art under `art/<language>/` comes first.
   * @returns {Promise<string | null>}
   */
  artKey(fid, language) {
    return artKey(this, fid, language);
  }

  /**
   * @param {number} pid
   * @returns {Promise<string | null>}
   */
  protoKey(pid) {
    return protoKey(this, pid);
  }

  /**
   * Loads a prototype's record, or gives null if no layer has it.
   * @param {number} pid
   * @returns {Promise<Proto | null>}
   */
  async proto(pid) {
    const key = await this.protoKey(pid);
    // The engine takes the file on the pid's line, whatever pid is inside.
    return key && this.has(key) ? Object.values(await this.load(key))[0] : null;
  }

  /**
   * @param {number} index It is a line of `scripts.lst`, counted from 0.
   * @returns {Promise<string | null>}
   */
  scriptKey(index) {
    return scriptKey(this, index);
  }

  /** The folders of `text/`. */
  languages() {
    return [...new Set(this.keys("text").flatMap((key) => /^text\/([^/]+)\//.exec(key)?.[1] ?? []))];
  }

  /**
   * Loads a message file, from English if the language lacks it. The result is null if neither has it.
   * @param {string} path It starts below the language's folder, as `dialog/guard.msg` does.
   * @param {string} [language]
   * @returns {Promise<Messages | null>}
   */
  async messages(path, language = "english") {
    const key = [`text/${language}/${path}`, `text/english/${path}`].find((candidate) => this.has(candidate));
    return key ? this.load(key) : null;
  }

  /** Starts to follow the daemon. Resolves to false if the host is not one. */
  async #follow() {
    if (this.#base.protocol === "file:") return false;
    /** @type {import("./events.js").Follower} */
    const follower = {
      onState: async (event, diagnostics) => {
        if (event.type === "ready") await this.refresh();
        else this.#apply(event.assets, event.removed);
        this.#events.emit("diagnostics", (this.diagnostics = diagnostics));
      },
      onUpdate: (event) => this.#apply(event.assets, []),
      onConnection: (connected) => {
        if (connected !== this.connected) this.#events.emit("connection", (this.connected = connected));
      },
    };
    return follow(new URL("events", this.#base), follower, this.#closing.signal);
  }

  /** @param {string} key */
  #required(key) {
    const entry = this.entry(key);
    if (!entry) throw new Error(`no asset has the key ${key}`);
    return entry;
  }

  /**
   * @param {Record<string, Entry>} entries
   * @param {string[]} gone
   */
  #apply(entries, gone) {
    const changed = Object.keys(entries).filter(
      (key) => !this.#entries.has(key) || JSON.stringify(this.#entries.get(key)) !== JSON.stringify(entries[key]),
    );
    const removed = gone.filter((key) => this.#entries.has(key));
    for (const key of [...changed, ...removed]) {
      const old = this.#entries.get(key);
      if (old && old.file !== entries[key]?.file) this.#loader.forget(old.file);
    }
    for (const key of changed) this.#entries.set(key, entries[key]);
    for (const key of removed) this.#entries.delete(key);
    if (changed.length + removed.length > 0) this.#events.emit("change", { changed, removed });
  }
}

export const { connect } = Client;
