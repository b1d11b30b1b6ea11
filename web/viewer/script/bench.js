// All that the user has set up for trying one script. It outlasts the view, and follows saves while they are elsewhere.

import { Session } from "./session.js";
import { gameOptions } from "./stand-in.js";

/** Sends `change` when its session does. */
export class Bench extends EventTarget {
  /** @type {Map<string, unknown>} The stubs give these answers, also after a restart. */
  results = new Map();
  settings = { language: "english", intelligence: 5, gender: 0 };
  /** These are the contents of the view's boxes. */
  typed = { procedure: "", args: "", filter: "" };
  /** @type {Session | undefined} */
  session;

  #context;
  #stops;

  /** @param {import("../shell/context.js").Shared & {key: string}} context */
  constructor({ client, catalog, key }) {
    super();
    this.#context = { client, catalog, key };
    // A script that could not be loaded gets another try at each build and reconnection.
    const retry = () => this.session && !this.session.script && client.has(key) && this.restart();
    this.#stops = [
      client.on(
        "change",
        ({ changed, removed }) => this.session?.script && this.session.refresh([...changed, ...removed]),
      ),
      client.on("diagnostics", retry),
      client.on("connection", (isBack) => isBack && retry()),
    ];
  }

  /** Begins a new game. */
  async restart() {
    this.session = undefined;
    this.dispatchEvent(new Event("change"));
    const game = await gameOptions();
    const [{ client, catalog, key }, { language, ...player }] = [this.#context, this.settings];
    const session = (this.session = new Session(client, key, { language, results: this.results }, game));
    Object.assign(session.player, player);
    session.addEventListener("change", () => session === this.session && this.dispatchEvent(new Event("change")));
    return session.start(() => catalog.names.get(key) ?? "Self");
  }

  /** @param {Partial<Bench["settings"]>} changes */
  async configure(changes) {
    const { language, ...player } = Object.assign(this.settings, changes);
    Object.assign(this.session?.player ?? {}, player);
    await this.session?.setLanguage(language);
  }

  close() {
    for (const stop of this.#stops) stop();
  }
}
