// Turns the manifest's entries into values, each once.

import { WeakCache } from "./cache.js";
import { importModule, read } from "./files.js";
import { decodePage } from "./page.js";
import { Sprite } from "./sprite.js";

/** @import { ManifestEntry as Entry, Sheet } from "./types.js" */

export class Loader {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  /** @type {WeakCache<Sprite>} */
  #sprites = new WeakCache();
  /** @type {WeakCache<{sheet: Sheet, page: import("./page.js").Page}>} */
  #sheets = new WeakCache();
  #base;

  /** @param {URL} base */
  constructor(base) {
    this.#base = base;
  }

  /** @param {string} path */
  locate(path) {
    // The daemon's own routes start with a plain `@`.
    return new URL(encodeURIComponent(path).replaceAll("%2F", "/").replaceAll("%40", "@"), this.#base);
  }

  /** @param {Entry} entry */
  file(entry) {
    const loading = this.#files.get(entry.file) ?? this.#decode(entry);
    this.#files.set(entry.file, loading);
    return loading.catch((error) => {
      this.forget(entry.file);
      throw error;
    });
  }

  /** @param {string} path */
  forget(path) {
    this.#files.delete(path);
  }

  /**
   * @param {string} key
   * @param {Entry} entry
   */
  sprite(key, { file, assets }) {
    return this.#sprites.get(`${key}\n${file}`, async () => {
      const first = await this.#sheet(file);
      const further = assets.filter((path) =>
        first.sheet.meta.related_multi_packs?.some((name) => path.endsWith(name)),
      );
      return new Sprite(key, [first, ...(await Promise.all(further.map((path) => this.#sheet(path))))]);
    });
  }

  /** @param {Entry} entry */
  async #decode({ kind, file, assets }) {
    const url = this.locate(file);
    const companions = assets.map((path) => this.locate(path));
    // A file that was passed through may be anything, whatever its name.
    const extension = kind === "file" ? "" : file.slice(file.lastIndexOf("."));
    if (extension === ".mjs") return importModule(url, companions);
    const response = await read(url);
    return [".json", ".tmj"].includes(extension) ? response.json() : new Uint8Array(await response.arrayBuffer());
  }

  /** @param {string} path */
  #sheet(path) {
    return this.#sheets.get(path, async () => {
      const sheet = await (await read(this.locate(path))).json();
      const image = new URL(encodeURIComponent(sheet.meta.indexed_image ?? sheet.meta.image), this.locate(path));
      return { sheet, page: await decodePage(new Uint8Array(await (await read(image)).arrayBuffer()), image.href) };
    });
  }
}
