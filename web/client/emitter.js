// Keeps listeners by the name of their event. One listener's failure must not end hot reload for the others, so it is
// passed to the listeners of `error`.

/** @template Events By name, what a listener is given. */
export class Emitter {
  /** @type {Set<{name: keyof Events, listener: (value: any) => unknown}>} */
  #subscriptions = new Set();

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => unknown} listener
   */
  on(name, listener) {
    const subscription = { name, listener };
    this.#subscriptions.add(subscription);
    return () => void this.#subscriptions.delete(subscription);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} value
   */
  emit(name, value) {
    for (const one of [...this.#subscriptions]) {
      // An earlier listener may have stopped this one.
      if (one.name === name && this.#subscriptions.has(one)) this.guard(() => one.listener(value));
    }
  }

  /** @param {() => unknown} action */
  async guard(action) {
    try {
      await action();
    } catch (error) {
      const told = [...this.#subscriptions].filter(({ name }) => name === "error");
      if (told.length === 0) console.error(error);
      for (const { listener } of told) listener(error);
    }
  }
}
