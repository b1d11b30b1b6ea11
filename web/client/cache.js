// Loads each thing once while anyone holds it, and lets the rest go: a game's art is too large to keep.

/** @template {object} T */
export class WeakCache {
  /** @type {Map<string, Promise<T> | WeakRef<T>>} */
  #known = new Map();

  /**
   * Gives the value with this name, and loads it if need be. A load that failed is not remembered.
   * @param {string} name
   * @param {() => Promise<T>} load
   * @returns {Promise<T>}
   */
  async get(name, load) {
    const known = this.#known.get(name);
    const held = known instanceof WeakRef ? known.deref() : known;
    if (held) return held;
    const loading = load();
    this.#known.set(name, loading);
    try {
      const value = await loading;
      this.#known.set(name, new WeakRef(value));
      return value;
    } catch (error) {
      this.#known.delete(name);
      throw error;
    }
  }
}
