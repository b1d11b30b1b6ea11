// A panel that runs a script on stubs, as `vaultbake run` does.

import { fill, h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/** @typedef {import("../../dialects/reactions/index.js").Verdict} Verdict */

/** A page that hangs is worse than a script that is stopped early. */
const REQUEST = { calls: [], trace: true, stepLimit: 100_000 };
const MOST_LINES = 500;

export class Trial {
  #log = h("div", { class: "trial-log", role: "log" });
  /** This holds the lines of the newest call. */
  #turn = h("div");
  /** @type {import("../../dialects/session.js").Output} */
  #output = {
    print: (line) => this.#write(line),
    note: (line) => this.#write(line, "faint"),
    judge: (verdict) => this.#verdicts.push(verdict),
  };
  #input;
  #open;
  /** @type {import("../../dialects/session.js").Program | undefined} */
  #program;
  /** @type {import("../../dialects/session.js").Session | undefined} */
  #session;
  /** @type {import("../../dialects/session.js").Session | undefined} This one ran an older version of the file. */
  #previous;
  /** @type {Verdict[]} */
  #verdicts = [];

  /**
   * @param {import("../../dialects/session.js").Open} open
   * @param {string} example The empty box shows this example of a call.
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

  /**
   * The log, and the flags and variables that the trial has set, outlast a new version of the program.
   * @param {import("../../dialects/session.js").Program} program
   */
  load(program) {
    const files = (/** @type {typeof program | undefined} */ one) => [one?.main, ...(one?.others ?? [])];
    const [now, before] = [files(program), files(this.#program)];
    if (now.length === before.length && now.every((file, at) => file === before[at])) return;
    this.#program = program;
    if (!this.#session) return;
    [this.#previous, this.#session] = [this.#session, undefined];
    this.#log.prepend(h("p", { class: "faint" }, "The file has changed. The trial goes on with its new version."));
  }

  /**
   * @param {string} text It is written as for `--call`.
   * @param {(verdicts: Verdict[]) => HTMLElement} [explain] It gives a line on how the call's reactions fared.
   */
  call(text, explain) {
    this.#verdicts = [];
    this.#input.value = text;
    this.#turn = h("div", { class: "turn" }, h("div", { class: "asked" }, text));
    try {
      this.#session ??= this.#program && this.#open(this.#program, REQUEST, this.#output, this.#previous);
      this.#session?.missing.clear();
      this.#session?.call(text);
    } catch (error) {
      this.#turn.append(h("div", { class: "error" }, error instanceof Error ? error.message : String(error)));
    }
    const isSilent = this.#turn.childElementCount === 1;
    if (explain) this.#turn.children[0].after(explain(this.#verdicts));
    const missing = [...(this.#session?.missing ?? [])].sort().join(", ");
    if (missing) this.#write(`Left to the game, and taken as 0: ${missing}`, "warning");
    if (isSilent && !missing) this.#write("Nothing was printed or sent.", "faint");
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
    this.#session = this.#previous = undefined;
    fill(this.#log);
  }
}
