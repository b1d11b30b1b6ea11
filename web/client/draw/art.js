// Holds the sprites in use, for drawing code that cannot wait for a load.

/** @typedef {import("../sprite.js").Sprite} Sprite */

export class Art {
  /** This counts the sprites that are still loading. */
  loading = 0;

  /** @type {Map<string | number, {sprite?: Sprite | null, request?: symbol, hasFailed?: boolean}>} */
  #slots = new Map();
  #client;

  /** @param {import("../client.js").Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * Gives null if no layer has the art, and undefined until it has loaded or is known to be absent.
   * @param {string | number} name It is a key or a fid.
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

  /** Asks again for the sprites that could not be loaded. */
  retry() {
    for (const [name, { hasFailed }] of this.#slots) if (hasFailed) this.#load(name);
  }

  /** @param {string | number} name */
  async #load(name) {
    const slot = this.#slots.get(name) ?? {};
    const request = (slot.request = Symbol());
    this.#slots.set(name, slot);
    this.loading++;
    /** @type {Sprite | null | undefined} */
    let sprite = null;
    try {
      const key = typeof name === "number" ? await this.#client.artKey(name) : name;
      if (key && this.#client.has(key)) sprite = await this.#client.sprite(key);
    } catch (error) {
      // A placeholder would say that no layer has the art, so what was drawn before stays.
      sprite = undefined;
      console.error(error);
    }
    if (slot.request === request) {
      slot.hasFailed = sprite === undefined;
      slot.sprite = slot.hasFailed ? (slot.sprite ?? undefined) : sprite;
    }
    this.loading--;
  }
}
