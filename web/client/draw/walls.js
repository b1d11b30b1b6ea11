// Which way each kind of wall faces, for drawing code that cannot wait for its prototype to load.

export class Walls {
  /** This counts the prototypes that are still loading. */
  loading = 0;
  /** This grows whenever an answer may have changed. */
  version = 0;

  /** @type {Map<number, number>} */
  #flags = new Map();
  #client;

  /** @param {import("../client.js").Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * Gives a wall's `extended_flags`. They are 0 until it has loaded, and if no layer has it.
   * @param {number} pid
   */
  flagsOf(pid) {
    if (!this.#flags.has(pid)) {
      this.#flags.set(pid, 0);
      this.#load(pid);
    }
    return this.#flags.get(pid) ?? 0;
  }

  /** @param {import("../client.js").Change} change */
  reload({ changed, removed }) {
    if (![...changed, ...removed].some((key) => key.startsWith("proto/walls/"))) return;
    for (const pid of this.#flags.keys()) this.#load(pid);
  }

  /** @param {number} pid */
  async #load(pid) {
    this.loading++;
    const proto = await this.#client.proto(pid).catch((error) => console.error(error));
    const flags = proto?.type === "wall" ? proto.extended_flags : 0;
    if (flags !== this.#flags.get(pid)) this.version++;
    this.#flags.set(pid, flags);
    this.loading--;
  }
}
