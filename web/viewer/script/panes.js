// The three panes below the code. Each is drawn from a session.

import { describe, describeCall } from "../../runtime/index.js";
import { fill, h } from "../ui/dom.js";
import { button, segments, spacer } from "../ui/widgets.js";
import { Settings } from "./values.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {{element: HTMLElement, show(session: Session): void}} Pane */

/** @type {(title: string, controls: HTMLElement[], ...bodies: HTMLElement[]) => HTMLElement} */
const pane = (title, controls, ...bodies) =>
  h(
    "div",
    { class: "pane", role: "region", "aria-label": title },
    h("header", {}, h("h3", {}, title), spacer(), controls),
    bodies,
  );

/**
 * @param {HTMLElement[]} controls
 * @returns {Pane}
 */
export function conversationPane(controls) {
  const [transcript, options] = [h("div", { class: "transcript" }), h("div", { class: "options" })];
  const body = h("div", { class: "scroll" }, transcript, options);
  let shown = "";

  /** @param {Session} session */
  function show(session) {
    const { turn } = session;
    const remarks = session.transcript.map(({ type, line }) => [type, line.text]);
    const choices = (turn?.options ?? []).map(({ text, procedure }) => [text, nameOfProcedure(session, procedure)]);
    // Left alone when nothing differs, or a button would vanish under the pointer.
    if (JSON.stringify([remarks, choices]) === shown) return;
    shown = JSON.stringify([remarks, choices]);
    const hint = h("div", { class: "faint" }, "Talk, or call a procedure. What the script says shows here.");
    fill(transcript, remarks.length > 0 ? remarks.map(([type, text]) => h("div", { class: type }, text)) : hint);
    const buttons = choices.map(([text, target], index) => {
      const parts = [h("kbd", {}, index + 1), h("span", {}, text), h("span", { class: "aside" }, target)];
      return h("button", { onclick: () => session.turn?.choose(index) }, parts);
    });
    fill(options, buttons, turn && button("Walk away", () => session.turn?.choose(), { class: "quiet" }));
    // To the end, but never past the reply that the options answer.
    const reply = turn && transcript.querySelector(":nth-last-child(1 of .reply)");
    body.scrollTop = body.scrollHeight;
    if (reply) body.scrollTop -= Math.max(body.getBoundingClientRect().top + 8 - reply.getBoundingClientRect().top, 0);
  }
  return { element: pane("Conversation", controls, body), show };
}

/** @type {(session: Session, procedure: unknown) => string} */
function nameOfProcedure({ script }, procedure) {
  if (typeof procedure === "string") return procedure;
  return script?.$procedureNames().find((/** @type {string} */ name) => script[name] === procedure) ?? "";
}

/** @returns {Pane} */
export function variablesPane() {
  const groups = ["Global", "Map", "Local", "Script"].map((title) => new Settings(title));
  const [globals, mapVars, locals, own] = groups;

  /** @param {Session} session */
  function show(session) {
    const { engine, script, touched, globalNames } = session;
    if (!script) return;
    /** @type {(action: (value: unknown) => unknown) => (value: unknown) => void} */
    const setter = (action) => (value) => session.act(() => action(value));
    /** @type {(scope: string, get: (number: number) => unknown) => import("./values.js").Setting[]} */
    const numbered = (scope, get) =>
      [...touched[scope]]
        .sort((a, b) => a - b)
        .map((number) => ({
          name:
            scope === "global" && globalNames[number]?.name
              ? `${number} ${globalNames[number].name}`
              : `${scope}_var(${number})`,
          value: get(number) ?? 0,
          set: setter((value) => Object.getPrototypeOf(engine)[`set_${scope}_var`].call(script, number, value)),
        }));
    const state = script.$variables();
    globals.show(numbered("global", (number) => engine.$globals.get(number)));
    mapVars.show(numbered("map", (number) => engine.$mapVars.get(number)));
    locals.show(numbered("local", (number) => state.locals[number]));
    own.show(
      Object.entries(state.variables).map(([name, value]) => ({
        name,
        value,
        set: setter((to) => (script[name] = to)),
      })),
    );
  }
  const body = h("div", { class: "scroll" }, ...groups.map(({ element }) => element));
  return { element: pane("Variables", [], body), show };
}

/**
 * @param {Map<string, unknown>} results What the user wants each stub to answer.
 * @returns {Pane}
 */
export function enginePane(results) {
  const [calls, stubs] = [h("div", { class: "scroll" }), new Settings("Stubs, and what they answer")];
  const stubList = h("div", { class: "scroll", hidden: true }, stubs.element);
  /** @type {[HTMLElement, string][]} */
  const tabs = [
    [calls, "Calls"],
    [stubList, "Stubs"],
  ];
  const chooser = segments("Show", tabs, calls, (chosen) => tabs.forEach(([body]) => (body.hidden = body !== chosen)));

  /** @param {Session} session */
  function show(session) {
    /** @param {unknown} value */
    const plain = (value) =>
      typeof value === "function" ? { toString: () => nameOfProcedure(session, value) } : value;
    const rows = session.calls.map(({ name, args, stub, result }) => {
      const answer = result !== undefined && !(result instanceof Promise) && ` → ${describe(result)}`;
      const rest = describeCall(name, args.map(plain)).slice(name.length);
      const parts = [h("span", {}, name), h("span", { class: "faint" }, rest), answer];
      return h("div", { class: stub ? "call stub" : "call", title: stub && "A stub" }, parts);
    });
    fill(calls, rows).scrollTop = calls.scrollHeight;
    const names = [...new Set([...results.keys(), ...session.engine.$stubCounts.keys()])];
    stubs.show(
      names.map((name) => ({
        name,
        aside: `×${session.engine.$stubCounts.get(name) ?? 0}`,
        value: results.get(name) ?? 0,
        set: (value) => results.set(name, value),
      })),
    );
  }
  return { element: pane("Engine", [chooser.element], calls, stubList), show };
}
