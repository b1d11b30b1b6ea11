// A file that is being edited: its history, and how it stands to the file on disk. Every editor uses this one class.

/** @typedef {import("../shell/editing.js").Stored} Stored */

/**
 * @typedef {object} Store Where a draft comes from and goes to.
 * @property {() => Promise<Stored>} read
 * @property {(stored: Stored) => Promise<string | undefined>} write Gives the new tag, or nothing if the file is another.
 */

/**
 * How an editor's state, which is never changed in place, holds the file.
 * @template State
 * @typedef {object} Form
 * @property {(state: State) => unknown} contentOf Gives the same object for states that differ in no edit.
 * @property {(json: any, old?: State) => State} stateOf
 * @property {(left: State, reached: State) => State} [wayBack] Gives the state in which an undo or redo is taken back.
 */

/**
 * Each step remembers the version of the file that it grew from. So undoing a discard brings the conflict back with
 * the edits, and another program's work is never saved over. Steps share a base, and our own saves move it on.
 * @template State
 * @typedef {{state: State, base: Stored}} Step
 */

const UNDO_STEPS = 500;

/**
 * Sends `change` when anything about it is different, and `restart` before it starts over from the file.
 * @template State
 */
export class Draft extends EventTarget {
  /** @type {State} */
  state;
  /** This says why the last save failed, for as long as that matters. */
  failure = "";
  /** The view has boxes whose text is not in `state` yet. `complaint` says why it cannot be, if so. */
  typed = { isPending: false, complaint: "" };

  /** @type {Step<State>[]} */
  #past = [];
  /** @type {Step<State>[]} */
  #future = [];
  /** @type {unknown} */
  #gesture;
  /** Reads and saves take turns, so that our own save is never taken for someone else's. */
  #queue = Promise.resolve();
  /** @type {Stored} This is what the last look at the file found. */
  #disk;
  /** @type {{json: unknown, base: Stored, etag?: string}[]} These saves got no answer, so one may have been written. */
  #unanswered = [];
  #base;
  #file;
  #form;

  /**
   * @param {Store} file
   * @param {Stored} stored For a file that does not exist yet, it has the content to start from and no tag.
   * @param {Form<State>} form
   */
  constructor(file, stored, form) {
    super();
    this.#file = file;
    this.#form = form;
    this.#disk = stored;
    this.#base = { ...stored };
    this.state = form.stateOf(stored.json);
  }

  get content() {
    return this.#form.contentOf(this.state);
  }

  /** Whether closing the page would lose anything. */
  get isDirty() {
    return this.content !== this.#base.json || this.typed.isPending;
  }

  /** How the file on disk stands to the version that is being edited. */
  get standing() {
    const { etag, damage } = this.#disk;
    if (damage) return "unreadable";
    if (etag === undefined) return this.#base.etag === undefined ? "new" : "gone";
    return etag === this.#base.etag ? "same" : "changed";
  }

  /** Why the file is unreadable. */
  get damage() {
    return this.#disk.damage;
  }

  get canSave() {
    return this.isDirty || this.standing === "new" || this.standing === "gone";
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * A state with the same content, such as a new selection, is no step to undo.
   * @param {State} state
   * @param {unknown} [gesture] States that follow one another with the same gesture are a single step.
   */
  set(state, gesture) {
    const { contentOf } = this.#form;
    if (contentOf(state) !== this.content) {
      const isContinued = gesture !== undefined && gesture === this.#gesture;
      if (!isContinued) this.#past = [...this.#past, this.#step].slice(-UNDO_STEPS);
      [this.#gesture, this.#future] = [gesture, []];
      // A drag that has come back to its start did nothing.
      if (isContinued && contentOf(state) === contentOf(this.#past[this.#past.length - 1].state)) {
        [this.#gesture, this.#past] = [undefined, this.#past.slice(0, -1)];
      }
    }
    this.#show(state);
  }

  /** @param {Draft<State>["typed"]} typed */
  setTyped(typed) {
    if (typed.isPending === this.typed.isPending && typed.complaint === this.typed.complaint) return;
    this.typed = typed;
    this.#show();
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** It never rejects: `failure` and `standing` say what went wrong. */
  save() {
    return this.#inTurn(async () => {
      const [json, base, isGone] = [this.content, this.#base, this.standing === "gone"];
      if (json === base.json && !isGone && this.standing !== "new") return;
      const attempt = { json, base, etag: isGone ? undefined : base.etag };
      // What is typed after a save is a step of its own, so that undo can stop at the saved state.
      [this.failure, this.#gesture] = ["", undefined];
      try {
        if (await this.#write(attempt)) return;
      } catch (error) {
        const { message, cause } = /** @type {Error} */ (error);
        this.failure = cause ? `The save was not confirmed: ${message}.` : `Not saved: ${message}`;
        if (cause) this.#unanswered.push(attempt);
      }
      await this.#look();
    });
  }

  /** Looks at the file, and takes up a new version of it if no edit would be lost. */
  refresh() {
    return this.#inTurn(async () => {
      await this.#look();
      if (this.standing === "changed" && !this.isDirty && !this.canRedo) this.#startOver(this.canUndo);
    });
  }

  /** Goes back to the file, in a step that can be undone. */
  discard() {
    return this.#inTurn(async () => {
      await this.#look();
      this.#startOver(true);
    });
  }

  dismissFailure() {
    this.failure = "";
    this.#show();
  }

  get #step() {
    return { state: this.state, base: this.#base };
  }

  /** @param {{json: unknown, base: Stored, etag?: string}} attempt */
  async #write({ json, base, etag }) {
    const written = await this.#file.write({ json, etag });
    if (written === undefined) return false;
    this.#disk = { json, etag: written };
    Object.assign(base, this.#disk);
    [this.#unanswered, this.failure] = [[], ""];
    return true;
  }

  async #look() {
    try {
      const disk = await this.#file.read();
      // Sending a save again changes nothing now that the tag has moved on, but the answer says if the file is ours.
      const doubtful = this.#unanswered.filter(({ etag }) => disk.etag !== undefined && disk.etag !== etag);
      for (const attempt of doubtful) if (await this.#write(attempt)) return;
      this.#unanswered = this.#unanswered.filter((attempt) => !doubtful.includes(attempt));
      this.#disk = disk;
      // The same content has another tag once it comes from another source.
      if (this.standing === "changed" && JSON.stringify(disk.json) === JSON.stringify(this.#base.json)) {
        this.#base.etag = disk.etag;
      }
    } catch {
      // The daemon is away, which the status bar shows, and the file is looked at again when it is back.
    }
  }

  /** @param {boolean} isStep */
  #startOver(isStep) {
    this.dispatchEvent(new Event("restart"));
    if (isStep) this.#past = [...this.#past, this.#step].slice(-UNDO_STEPS);
    if (this.standing === "changed") this.#base = { ...this.#disk };
    [this.#future, this.#gesture] = [[], undefined];
    this.state = this.#form.stateOf(this.#base.json, this.state);
  }

  /** @type {(from: Step<State>[], to: Step<State>[]) => void} */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push({ state: this.#form.wayBack?.(this.state, step.state) ?? this.state, base: this.#base });
    [this.#base, this.#gesture] = [step.base, undefined];
    this.#show(step.state);
  }

  /** @param {() => Promise<void>} action */
  #inTurn(action) {
    const done = this.#queue.then(action).finally(() => this.#show());
    this.#queue = done.catch(() => {});
    return done;
  }

  #show(state = this.state) {
    this.state = state;
    if (!this.canSave) this.failure = "";
    this.dispatchEvent(new Event("change"));
  }
}
