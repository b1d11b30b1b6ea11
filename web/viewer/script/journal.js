// What the user has done since the game began, as steps. They can be done again, and written as a playthrough.

import { describe } from "../../runtime/index.js";
import { MONEY } from "../../runtime/world/inventory.js";
import { withContents } from "../../runtime/world/state.js";
import { GENDER, PRIMARY_STATS, playersStat } from "../conversation/model.js";

/** @typedef {import("../../runtime/playthrough/quantities.js").Quantity} Quantity */
/** @typedef {{list?: number, number?: number, text: string}} Said A line, by its first message if it has one. */

/**
 * `do` is `set`, `seed`, `stub`, `result`, `call`, `choose`, `leave` or `wait`, and the other fields depend on it.
 * A session adds `replies`, and `changes` once a conversation is over. A step that `isIdle` made no difference.
 * @typedef {{do: string, replies?: Said[], changes?: [Quantity, unknown][], isIdle?: boolean} & Record<string, any>} Step
 */

const QUOTED_LENGTH = 70;

/**
 * The steps that set up the state of a way.
 * @type {(way: import("../conversation/model.js").Way) => Step[]}
 */
export function stepsToState({ seed, variables, answers }) {
  const fixed = answers.filter(({ name }) => name !== "dude_obj" && name !== "self_obj");
  return [
    ...(seed === 1 ? [] : [{ do: "seed", seed }]),
    ...variables.map(({ quantity, value }) => ({ do: "set", quantity, value })),
    ...fixed.map((stub) => {
      const number = playersStat(stub);
      return number === undefined
        ? { do: "stub", stub }
        : { do: "set", quantity: { kind: "stat", number }, value: stub.value };
    }),
  ];
}

/**
 * All that a playthrough can expect of the game, each under the JSON of its quantity.
 * @type {(engine: import("../../runtime/index.js").Engine, locals: object) => Map<string, unknown>}
 */
export function snapshot({ $globals, $mapVars, $world }, locals) {
  const values = new Map([[JSON.stringify({ kind: "experience" }), $world.experience]]);
  for (const [kind, entries] of Object.entries({ global: $globals, map: $mapVars, local: Object.entries(locals) })) {
    for (const [number, value] of entries) values.set(JSON.stringify({ kind, number: Number(number) }), value);
  }
  for (const { pid, quantity } of withContents($world.player.inventory ?? [])) {
    const key = JSON.stringify(pid === MONEY ? { kind: "money" } : { kind: "item", pid });
    values.set(key, (values.get(key) ?? 0) + quantity);
  }
  return values;
}

/** @type {(before: Map<string, unknown>, after: Map<string, unknown>) => [Quantity, unknown][]} */
export const changesBetween = (before, after) =>
  [...new Set([...after.keys(), ...before.keys()])]
    .filter((key) => (before.get(key) ?? 0) !== (after.get(key) ?? 0))
    .map((key) => [JSON.parse(key), after.get(key) ?? 0]);

/**
 * @param {Step[]} steps
 * @param {string} stem The script's name.
 * @param {{name?: string}[]} globalNames
 */
export function asPlaythrough(steps, stem, globalNames) {
  /** @param {Quantity} quantity */
  function nameOf({ kind, number = 0, name, pid }) {
    const global =
      /^\w+$/.test(globalNames[number]?.name ?? "") &&
      globalNames.findIndex((one) => one.name === globalNames[number].name) === number;
    if (kind === "global" && global) return globalNames[number].name;
    if (kind === "stat") return number === GENDER ? "gender" : PRIMARY_STATS[number];
    const [numbered, local] = [`${kind}.${number}`, `${stem}.local.${number}`];
    return { global: numbered, map: numbered, local, variable: `${stem}.${name}`, item: `item ${pid}` }[kind] ?? kind;
  }
  /** @param {Said} said */
  function wording({ number, text }) {
    const words = text.replace(/\s+/g, " ").trim();
    const longest = words.split(/["“”„]/).sort((a, b) => b.length - a.length)[0];
    if (number === undefined) return `"${longest}"`;
    return `${number}  # ${words.length > QUOTED_LENGTH ? `${words.slice(0, QUOTED_LENGTH)}...` : words}`;
  }
  const typed = (/** @type {unknown} */ value) =>
    value === null ? "_" : value === "player" || value === "self" ? value : describe(value);
  /** @param {Step} step */
  function lineOf(step) {
    const isPlain = (/** @type {unknown} */ value) =>
      typeof value === "number" || (step.quantity.kind === "variable" && typeof value === "string");
    switch (step.do) {
      case "set":
        return `${isPlain(step.value) ? "" : "# "}set ${nameOf(step.quantity)} = ${describe(step.value)}`;
      case "stub":
        return `stub ${step.stub.name}(${step.stub.arguments.map(typed).join(", ")}) = ${typed(step.stub.value)}`;
      case "result":
        return `stub ${step.name} = ${describe(step.value)}`;
      case "call":
        if (step.args.length > 0) return `# A playthrough cannot give arguments to ${step.procedure}.`;
        return step.procedure === "talk_p_proc" ? `\ntalk ${stem}` : `\ncall ${step.procedure} of ${stem}`;
      case "choose":
        return `choose ${wording(step.said)}`;
      default:
        return [step.do, step.seed ?? step.seconds ?? ""].join(" ").trim();
    }
  }
  const lines = steps.flatMap((step) => [
    ...(step.isIdle ? [] : [lineOf(step)]),
    ...(step.replies ?? [])
      .filter(({ number, text }) => number !== undefined || text.trim())
      .map((said) => `expect reply ${wording(said)}`),
    ...(step.changes && (step.do === "choose" || step.replies?.length) ? ["expect end"] : []),
    ...(step.changes ?? [])
      .filter(([, value]) => typeof value === "number")
      .map(([quantity, value]) => `expect ${nameOf(quantity)} = ${value}`),
  ]);
  return [`# Recorded in the viewer. \`vaultbake test\` plays it.`, ...lines, ""].join("\n");
}
