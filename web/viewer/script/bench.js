// All that the user has set up for trying one script. It outlasts the view, and follows saves while they are elsewhere.

import { GENDER } from "../conversation/model.js";
import { stepsToState } from "./journal.js";
import { Session } from "./session.js";
import { gameOptions } from "./stand-in.js";

const STATS = { intelligence: 4, gender: GENDER };

/** Sends `change` when its session does. */
export class Bench extends EventTarget {
  /** @type {Map<string, unknown>} The stubs give these answers, also after a restart. */
  results = new Map();
  settings = { language: "english", intelligence: 5, gender: 0 };
  /** These are the contents of the view's boxes. */
  typed = { procedure: "", args: "", filter: "" };
  /** @type {Session | undefined} */
  session;
  /** @type {Promise<unknown> | undefined} A new game is being prepared, which takes the session's place when it is ready. */
  starting;

  #context;
  #stops;
  /** @type {string[]} These keys changed while a new game was being prepared, which may have read them before. */
  #missed = [];

  /** @param {import("../shell/context.js").Shared & {key: string}} context */
  constructor({ client, catalog, key }) {
    super();
    this.#context = { client, catalog, key };
    // A script that could not be loaded gets another try at each build and reconnection.
    const retry = () => this.session && !this.session.script && client.has(key) && this.restart();
    this.#stops = [
      client.on("change", ({ changed, removed }) => {
        const { session } = this;
        if (this.starting) this.#missed.push(...changed, ...removed);
        const isUnderWay = session && (session.turn || session.unplayed.length > 0);
        if (isUnderWay && changed.includes(key))
          return this.#begin((fresh) => fresh.replay([...session.journal, ...session.unplayed]));
        return session?.script && session.refresh([...changed, ...removed]);
      }),
      client.on("diagnostics", retry),
      client.on("connection", (isBack) => isBack && retry()),
    ];
  }

  /** @param {(session: Session) => Promise<unknown>} prepare */
  #begin(prepare) {
    const { client, catalog, key } = this.#context;
    const start = async () => {
      const session = new Session(
        client,
        key,
        { language: this.settings.language, results: this.results },
        await gameOptions(),
      );
      await session.start(() => catalog.names.get(key) ?? "Self");
      if (session.script) await prepare(session);
      while (this.starting === starting && session.script && this.#missed.length > 0)
        await session.refresh(this.#missed.splice(0));
      if (this.starting !== starting) return this.starting;
      [this.session, this.starting] = [session, undefined];
      for (const [name, stat] of Object.entries(STATS)) Object.assign(this.settings, { [name]: session.stat(stat) });
      session.addEventListener("change", () => session === this.session && this.dispatchEvent(new Event("change")));
      return this.dispatchEvent(new Event("change"));
    };
    this.#missed = [];
    /** @type {Promise<unknown>} */
    const starting = (this.starting = start());
    return starting;
  }

  /** Begins a new game. */
  restart() {
    this.session = undefined;
    this.dispatchEvent(new Event("change"));
    const results = [...this.results].map(([name, value]) => ({ do: "result", name, value }));
    return this.#begin(async (session) => (await session.replay(results), this.#setPlayer(session)));
  }

  /**
   * Begins a new game in the state of a way, and goes that way.
   * @param {import("../conversation/model.js").Way} way
   */
  play(way) {
    this.session = undefined;
    this.results.clear();
    return this.#begin(async (session) => (await session.replay(stepsToState(way)), session.follow(way)));
  }

  /** @param {Session} session */
  async #setPlayer(session) {
    for (const [name, number] of Object.entries(STATS)) {
      const value = this.settings[/** @type {keyof typeof STATS} */ (name)];
      if (session.script && session.stat(number) !== value)
        await session.perform({ do: "set", quantity: { kind: "stat", number }, value });
    }
  }

  /** @param {Partial<Bench["settings"]>} changes */
  async configure(changes) {
    const { language } = Object.assign(this.settings, changes);
    if (this.session) await Promise.all([this.#setPlayer(this.session), this.session.setLanguage(language)]);
  }

  close() {
    for (const stop of this.#stops) stop();
  }
}
