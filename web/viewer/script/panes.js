// The three panes below the code. Each is drawn from a session.

import { describe, describeCall } from "../../runtime/index.js";
import { isObject } from "../../runtime/world/state.js";
import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { button, searchBox, segments, spacer } from "../ui/widgets.js";
import { Settings, parseNumbered } from "./values.js";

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
 * A line's text, with a mark if it is not simply what the chosen language says now.
 * @param {import("./phrases.js").Phrase} phrase
 */
function wording(phrase) {
  const { text, isFallback, isOld } = phrase();
  /** @type {(label: string, title: string) => (string | HTMLElement)[]} */
  const mark = (label, title) => [" ", h("span", { class: "badge", title }, label)];
  return [
    h("span", {}, text),
    ...(isFallback ? mark("in English", "The chosen language lacks this message") : []),
    ...(isOld
      ? mark("as first said", "The script reworked a message that has changed since. Talk again to see it")
      : []),
  ];
}

/**
 * @param {HTMLElement} controls
 * @param {HTMLElement} openings It is shown below the transcript.
 * @returns {Pane}
 */
export function conversationPane(controls, openings) {
  const [transcript, options] = [h("div", { class: "transcript" }), h("div", { class: "options" })];
  const body = h("div", { class: "scroll" }, transcript, options, openings);
  /** @type {unknown} */
  let lastRemark;

  /** @param {Session} session */
  function show(session) {
    const { turn } = session;
    const remarks = session.transcript.map(({ type, phrase }) => h("div", { class: type }, wording(phrase)));
    const hint = h("div", { class: "faint" }, "Talk, or call a procedure. What the script says shows here.");
    patch(transcript, remarks.length > 0 ? remarks : hint);
    const buttons = (turn?.options ?? []).map(({ phrase, procedure }, index) => {
      const target = h("span", { class: "aside" }, nameOfProcedure(session, procedure));
      const attributes = { "data-key": index, onclick: () => session.turn?.choose(index) };
      return h("button", attributes, h("kbd", {}, index + 1), h("span", {}, wording(phrase)), target);
    });
    patch(options, buttons, turn && button("Walk away", () => session.turn?.choose(), { class: "quiet" }));
    if (lastRemark === session.transcript.at(-1)) return;
    lastRemark = session.transcript.at(-1);
    // News scrolls the pane to its end, but never past the reply that the options answer.
    const reply = turn && transcript.querySelector(":nth-last-child(1 of .reply)");
    body.scrollTop = body.scrollHeight;
    if (reply) body.scrollTop -= Math.max(body.getBoundingClientRect().top + 8 - reply.getBoundingClientRect().top, 0);
  }
  return { element: pane("Conversation", [controls], body), show };
}

/** @type {(session: Session, procedure: unknown) => string} */
function nameOfProcedure({ script }, procedure) {
  if (typeof procedure === "string") return procedure;
  return script?.$procedureNames().find((/** @type {string} */ name) => script[name] === procedure) ?? "";
}

/**
 * It lists the variables that the script uses. The filter also finds any other global, by its name or its number.
 * @param {{filter: string}} typed
 * @param {(scope: string, number: number, label: import("../ui/dom.js").Child[]) => HTMLElement} linkToUses
 * @returns {Pane}
 */
export function variablesPane(typed, linkToUses) {
  const groups = ["Global", "Map", "Local", "Script"].map((title) => new Settings(title));
  const [globals, mapVars, locals, own] = groups;
  /** @type {Session | undefined} */
  let shown;

  /** @param {Session} session */
  function show(session) {
    const { engine, script, touched, globalNames } = (shown = session);
    if (!script) return;
    const filter = typed.filter.trim().toLowerCase();
    const matches = (/** @type {{name: string}} */ { name }) => name.toLowerCase().includes(filter);
    const others = filter === "" ? [] : [...globalNames.keys(), ...(/^\d+$/.test(filter) ? [Number(filter)] : [])];
    /** @type {(scope: string, get: (number: number) => unknown) => import("./values.js").Setting[]} */
    const numbered = (scope, get) =>
      [...new Set([...touched[scope], ...(scope === "global" ? others : [])])]
        .sort((a, b) => a - b)
        .map((number) => ({
          name:
            scope === "global" && globalNames[number]?.name
              ? `${number} ${globalNames[number].name}`
              : `${scope}_var(${number})`,
          value: get(number) ?? 0,
          linked: (/** @type {import("../ui/dom.js").Child[]} */ label) => linkToUses(scope, number, label),
          parse: (/** @type {string} */ text) => parseNumbered(text, globalNames),
          set: (/** @type {unknown} */ value) =>
            session.perform({ do: "set", quantity: { kind: scope, number }, value }),
        }))
        .filter(matches);
    const state = script.$variables();
    globals.show(numbered("global", (number) => engine.$globals.get(number)));
    mapVars.show(numbered("map", (number) => engine.$mapVars.get(number)));
    locals.show(numbered("local", (number) => state.locals[number]));
    const variables = Object.entries(state.variables).map(([name, value]) => ({
      name,
      value,
      set: (/** @type {unknown} */ to) =>
        session.perform({ do: "set", quantity: { kind: "variable", name: name.toLowerCase() }, value: to }),
    }));
    own.show(variables.filter(matches));
  }
  const filter = searchBox("Find a variable", (text) => ((typed.filter = text), shown && show(shown)), typed.filter);
  const body = h("div", { class: "scroll" }, ...groups.map(({ element }) => element));
  return { element: pane("Variables", [filter], body), show };
}

/**
 * @param {Map<string, unknown>} results The user sets here what each stub answers.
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
  /** @type {unknown} */
  let lastCall;

  /** @param {Session} session */
  function show(session) {
    /** @param {unknown} value */
    function plain(value) {
      if (typeof value === "function") return { toString: () => nameOfProcedure(session, value) };
      return isObject(value)
        ? { toString: () => session.untraced.obj_name(value) || `an object of pid ${session.untraced.obj_pid(value)}` }
        : value;
    }
    const rows = session.calls.map(({ name, args, stub, result }) => {
      const answer = result !== undefined && !(result instanceof Promise) && ` → ${describe(plain(result))}`;
      const rest = describeCall(name, args.map(plain)).slice(name.length);
      const parts = [h("span", {}, name), h("span", { class: "faint" }, rest), answer];
      return h("div", { class: stub ? "call stub" : "call", title: stub && "A stub" }, parts);
    });
    patch(calls, rows);
    if (lastCall !== session.calls.at(-1)) calls.scrollTop = calls.scrollHeight;
    lastCall = session.calls.at(-1);
    const names = [...new Set([...results.keys(), ...session.engine.$stubCounts.keys()])];
    stubs.show(
      names.map((name) => ({
        name,
        aside: `×${session.engine.$stubCounts.get(name) ?? 0}`,
        value: results.get(name) ?? 0,
        set: (value) => session.perform({ do: "result", name, value }),
      })),
    );
  }
  return { element: pane("Engine", [chooser.element], calls, stubList), show };
}
