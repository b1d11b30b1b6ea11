// A map being edited: its history, and how it stands to the file on disk.

/** @typedef {import("./edits.js").State} State */
/** @typedef {import("../shell/editing.js").Stored} Stored */

const UNDO_STEPS = 500;

/** Sends `change` when anything about it is different, and `restart` when it starts over from the file. */
export class Draft extends EventTarget {
  /** @type {State} */
  state;
  /** The file has changed under unsaved edits. */
  isOutdated = false;

  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {unknown} */
  #gesture;
  /** Reads and saves take turns, so that our own save is never taken for someone else's. */
  #queue = Promise.resolve();
  #stored;
  #file;

  /**
   * @param {import("../shell/editing.js").SourceFile} file
   * @param {Stored} stored
   */
  constructor(file, stored) {
    super();
    this.#file = file;
    this.#stored = stored;
    this.state = { map: stored.json, elevation: 0, selection: [] };
  }

  get isDirty() {
    return this.state.map !== this.#stored.json;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * A state with the same map, such as a new selection, is no step to undo.
   * @param {State} state
   * @param {unknown} [gesture] States that follow one another with the same one are a single step.
   */
  set(state, gesture) {
    if (state.map !== this.state.map) {
      if (gesture === undefined || gesture !== this.#gesture)
        this.#past = [...this.#past, this.state].slice(-UNDO_STEPS);
      [this.#gesture, this.#future] = [gesture, []];
      // A drag that has come back to its start did nothing.
      if (state.map === this.#past.at(-1)?.map) [this.#gesture, this.#past] = [undefined, this.#past.slice(0, -1)];
    }
    this.#show(state);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** Rejects with the daemon's reason, unless that is a changed file. */
  save() {
    return this.#inTurn(async () => {
      if (!this.isDirty) return;
      const saved = await this.#file.write({ json: this.state.map, etag: this.#stored.etag });
      this.isOutdated = !saved;
      this.#stored = saved ?? this.#stored;
    });
  }

  /** Takes up a file that has changed, if no edit would be lost. */
  refresh() {
    return this.#inTurn(async () => {
      const stored = await this.#file.read();
      this.isOutdated = stored.etag !== this.#stored.etag;
      if (this.isOutdated && !this.isDirty) this.#restart(stored);
    });
  }

  /** Drops all edits. */
  revert() {
    return this.#inTurn(async () => this.#restart(await this.#file.read()));
  }

  /** @param {Stored} stored */
  #restart(stored) {
    [this.#stored, this.#past, this.#future, this.#gesture, this.isOutdated] = [stored, [], [], undefined, false];
    this.state = { ...this.state, map: stored.json, selection: [] };
    this.dispatchEvent(new Event("restart"));
  }

  /** @type {(from: State[], to: State[]) => void} */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    // Both ways, the step is shown on the elevation where it was made.
    const { elevation } = state;
    to.push(elevation === this.state.elevation ? this.state : { ...this.state, elevation, selection: [] });
    this.#gesture = undefined;
    this.#show(state);
  }

  /** @param {() => Promise<void>} action */
  #inTurn(action) {
    const done = this.#queue.then(action).finally(() => this.#show(this.state));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {State} state */
  #show(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}
