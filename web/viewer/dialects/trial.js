// A panel that runs a script on stubs, as `vaultbake run` does.

import { fill, h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/** A page that hangs is worse than a script that is stopped early. */
const REQUEST = { calls: [], trace: true, stepLimit: 100_000 };
const MOST_LINES = 500;

export class Trial {
  #log = h("div", { class: "trial-log", role: "log" });
  /** The lines of the newest call. */
  #turn = h("div");
  /** @type {import("../../dialects/session.js").Output} */
  #output = { print: (line) => this.#write(line), note: (line) => this.#write(line, "faint") };
  #input;
  #open;
  /** @type {import("../../dialects/session.js").Program | undefined} */
  #program;
  /** @type {import("../../dialects/session.js").Session | undefined} */
  #session;

  /**
   * @param {import("../../dialects/session.js").Open} open
   * @param {string} example Of a call.
   */
  constructor(open, example) {
    this.#open = open;
    this.#input = h("input", { "aria-label": "Event", placeholder: example, spellcheck: "false", required: true });
    const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), this.call(this.#input.value));
    this.element = h(
      "aside",
      { class: "panel trial" },
      h(
        "div",
        { class: "spread" },
        h("h3", {}, "Try it"),
        button("Start again", () => this.#restart(), { class: "quiet" }),
      ),
      h("form", { class: "spread", onsubmit }, this.#input, h("button", { class: "primary" }, "Run")),
      this.#log,
    );
  }

  /** @param {import("../../dialects/session.js").Program} program */
  load(program) {
    this.#program = program;
    this.#restart();
  }

  /** @param {string} text As for `--call`. */
  call(text) {
    this.#input.value = text;
    this.#turn = h("div", { class: "turn" }, h("div", { class: "asked" }, text));
    try {
      this.#session ??= this.#program && this.#open(this.#program, REQUEST, this.#output);
      this.#session?.missing.clear();
      this.#session?.call(text);
    } catch (error) {
      this.#turn.append(h("div", { class: "error" }, error instanceof Error ? error.message : String(error)));
    }
    const missing = [...(this.#session?.missing ?? [])].sort().join(", ");
    if (missing) this.#write(`Left to the game, and taken as 0: ${missing}`, "warning");
    if (this.#turn.childElementCount === 1) this.#write("Nothing was printed or sent.", "faint");
    this.#log.prepend(this.#turn);
  }

  /**
   * @param {string} line
   * @param {string} [style]
   */
  #write(line, style) {
    if (this.#turn.childElementCount < MOST_LINES) this.#turn.append(h("div", { class: style }, line));
  }

  #restart() {
    this.#session = undefined;
    fill(this.#log);
  }
}
