// The panel in which a script is tried on the toy world.

import { CONDITIONS, POINTS } from "../../../dialects/sock-monkey/opcodes.js";
import { fill, h } from "../../ui/dom.js";
import { patch } from "../../ui/patch.js";
import { controlOf } from "../../ui/typing.js";
import { button, section } from "../../ui/widgets.js";
import { choice, numberBox } from "./menus.js";
import { OBJECT, PEOPLE, ToyWorld } from "./toy-world.js";
import { callWords } from "./wording.js";

/** @typedef {import("./draft.js").Script} Script */
/** @typedef {{ script: Script, others: Script[], lists: import("./wording.js").Lists }} Subject */

const MOST_ORDERS_SHOWN = 100;
const ANY_NUMBER = { least: -(2 ** 31), most: 2 ** 31 - 1 };

export class ToyPanel {
  world = new ToyWorld();
  /** It is called after a try, so that the editor can mark the lines that ran. */
  onChange = () => {};
  #event = { point: "use", triggerer: PEOPLE[0] };
  #controls = h("div", { class: "trial" });
  #log = h("div", { class: "trial-log", role: "log" });

  element = h("aside", { class: "panel trial", "aria-label": "Toy world" }, this.#controls, this.#log);

  /** @param {Subject} subject */
  draw(subject) {
    const { world } = this;
    /** @type {(label: string, field: "point" | "triggerer", values: string[]) => HTMLElement} */
    const setting = (label, field, values) => {
      const choices = values.map((value) => /** @type {[string, string]} */ ([value, value.replaceAll("_", " ")]));
      const menu = choice(
        label,
        { choices },
        this.#event[field],
        (value) => ((this.#event[field] = value), this.onChange()),
      );
      return h("label", { class: "spread" }, label, menu);
    };
    const facts = world.questions(subject.script, this.#event.triggerer).map((fact) => factRow(fact, subject.lists));
    const restart = () => (world.restart(), fill(this.#log), this.onChange());
    patch(
      this.#controls,
      h("div", { class: "spread" }, h("h3", {}, "Toy world"), button("Start again", restart, { class: "quiet" })),
      setting(
        "Event",
        "point",
        POINTS.filter((point) => point !== "dialog_override"),
      ),
      setting("Set off by", "triggerer", PEOPLE),
      section(
        "Suppose that",
        facts.length > 0 ? facts : h("p", { class: "faint" }, "The script asks nothing about the world yet."),
      ),
      h(
        "div",
        { class: "chips" },
        button("Try it", () => this.#try(subject), { class: "primary", "aria-label": "Try it" }),
        world.runtime.queued.length > 0 &&
          button("Wait for the later run", () =>
            this.#record(
              "Later",
              world.wait().flatMap(({ problems }) => problems),
              subject,
            ),
          ),
      ),
    );
  }

  /** @param {Subject} subject */
  #try(subject) {
    const { point, triggerer } = this.#event;
    const { runDefault, problems } = this.world.fire(subject.script, subject.others, this.#event);
    const { script, flags, counters } = this.world.runtime.slot(OBJECT, point);
    const set = Array.from({ length: 32 }, (_, bit) => bit).filter((bit) => (flags >>> bit) & 1);
    const kept = [
      script === 0 && "The object no longer has this script.",
      script !== 0 && script !== subject.script.number && `The object now has script ${script}.`,
      set.length > 0 && `Local flags set: ${set.join(", ")}.`,
      counters.some(Boolean) && `Counters: ${counters.join(", ")}.`,
    ];
    const verdict = h(
      "strong",
      { class: runDefault ? "allowed" : "warning" },
      runDefault ? "The game goes ahead." : "The game does not go ahead.",
    );
    this.#record(
      `${point.replaceAll("_", " ")}, by ${triggerer}`,
      problems,
      subject,
      verdict,
      h("div", { class: "faint" }, kept.filter(Boolean).join(" ")),
    );
  }

  /**
   * @param {string} heading
   * @param {string[]} problems
   * @param {Subject} subject
   * @param {HTMLElement[]} ending
   */
  #record(heading, problems, { lists, script: own }, ...ending) {
    const orders = this.world.orders
      .slice(0, MOST_ORDERS_SHOWN)
      .map(({ name, args, script }) =>
        h(
          "div",
          {},
          callWords(name, args, script.number === own.number ? lists : { ...lists, message: script.messages }),
        ),
      );
    const errors = problems.map((problem) => h("div", { class: "error" }, problem));
    this.#log.prepend(h("div", { class: "turn" }, h("div", { class: "asked" }, heading), orders, errors, ending));
    this.onChange();
  }
}

/**
 * @param {import("./toy-world.js").Fact} fact
 * @param {Subject["lists"]} lists
 */
function factRow(fact, lists) {
  const words = callWords(fact.name, fact.args, lists);
  if (!CONDITIONS.has(fact.name)) {
    const quantity = `${words.replace(/^put | in(to)? ….*$/g, "")} is`;
    return h(
      "label",
      { class: "fact spread", "data-key": words },
      quantity,
      numberBox(quantity, fact.value, ANY_NUMBER, (value) => (fact.value = value)),
    );
  }
  const box = h("input", {
    type: "checkbox",
    checked: fact.value !== 0,
    onchange: (/** @type {Event} */ event) => (fact.value = Number(controlOf(event).checked)),
  });
  return h("label", { class: "fact", "data-key": words }, box, words);
}
