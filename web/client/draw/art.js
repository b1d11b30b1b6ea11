// The sprites in use, for code that draws and cannot wait.

/** @typedef {import("../sprite.js").Sprite} Sprite */

export class Art {
  /** How many are on their way. */
  loading = 0;

  /** @type {Map<string | number, {sprite?: Sprite | null, request?: symbol}>} */
  #slots = new Map();
  #client;

  /** @param {import("../client.js").Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * Null if no layer has it, and undefined until that is known.
   * @param {string | number} name A key or a fid.
   */
  get(name) {
    if (!this.#slots.has(name)) this.#load(name);
    return this.#slots.get(name)?.sprite;
  }

  /**
   * Each old sprite stays until its successor is here.
   * @param {import("../client.js").Change} change
   */
  reload({ changed, removed }) {
    const keys = new Set([...changed, ...removed]);
    for (const name of this.#slots.keys()) if (typeof name === "number" || keys.has(name)) this.#load(name);
  }

  /** @param {string | number} name */
  async #load(name) {
    const slot = this.#slots.get(name) ?? {};
    const request = (slot.request = Symbol());
    this.#slots.set(name, slot);
    this.loading++;
    let sprite = null;
    try {
      const key = typeof name === "number" ? await this.#client.artKey(name) : name;
      if (key && this.#client.has(key)) sprite = await this.#client.sprite(key);
    } catch (error) {
      console.error(error);
    }
    if (slot.request === request) slot.sprite = sprite;
    this.loading--;
  }
}
