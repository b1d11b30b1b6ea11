// Where the editor reads a script from, which is the source only if that can be saved.

import { SourceFile, isEditingOn } from "../../shell/editing.js";

/** @typedef {import("./draft.js").Script} Script */

/**
 * Leaves out what the published form adds, and the bytes that have no effect.
 * @param {Script} script
 * @returns {Script}
 */
export const essenceOf = ({ version, description, flags, locals, counters, lines }) => ({
  version,
  description,
  flags,
  locals,
  counters,
  lines,
});

export class ScriptFile extends SourceFile {
  #client;
  #key;

  /**
   * @param {import("../../../client/index.js").Client} client
   * @param {string} key
   * @param {string} [original] A copy gets the `.dlg` of this script when it is first saved.
   */
  constructor(client, key, original) {
    super(key, original);
    this.#client = client;
    this.#key = key;
  }

  /** @returns {Promise<import("../../shell/editing.js").Stored>} */
  async read() {
    const published = this.#client.has(this.#key) ? await this.#client.load(this.#key) : undefined;
    if (!published?.from_text && (await isEditingOn())) return super.read();
    const json = published && essenceOf(published);
    return json ? { json, etag: JSON.stringify(json) } : {};
  }
}
