// What `vaultbake run` does with a loaded script.

import { describe, describeCall } from "./describe.js";
import { createEngine } from "./engine.js";
import { findOwn } from "./instance.js";
import { loadBytecode } from "./interpreter.js";
import { GAME_VARIABLES } from "./maps.js";
import { assign, withStubs } from "./presets.js";
import { traced } from "./recording.js";
import { normalize } from "./ssl.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./engine.js").Engine} Engine */

/**
 * @typedef {object} Request
 * @property {string[]} calls
 * @property {boolean} trace
 * @property {number} stepLimit
 * @property {number[]} choices From 1.
 * @property {import("./presets.js").Assignment[]} assignments
 * @property {import("./presets.js").Stub[]} stubs
 * @property {number} seed
 * @property {number} wait In seconds.
 * @property {boolean} showVariables
 * @property {string} language
 * @property {1 | 2} game
 * @property {import("./settings.js").Ddraw} ddraw
 *
 * @typedef {object} Host
 * @property {(line: string) => void} print To standard output.
 * @property {(line: string) => void} note To standard error.
 * @property {(bytes: number[]) => string} decode
 * @property {(key: string) => any} load An asset's JSON, or undefined.
 * @property {(line: number) => void} failedAt In the script's module.
 * @property {(turn: import("./dialogue.js").Turn) => void} [show] Takes each turn, which is then not printed.
 */

/**
 * Shows a turn, and answers it with the next of `choices`.
 * @type {(turn: import("./dialogue.js").Turn, choices: number[], host: Host) => number | undefined}
 */
function choose(turn, choices, host) {
  const { reply, options } = turn;
  if (host.show) host.show(turn);
  else
    [`> ${reply.text}`, ...options.map(({ text }, index) => `  ${index + 1}. ${text}`)].forEach((line) =>
      host.note(line),
    );
  if (options.length === 1 && !options[0].procedure) return 0;
  const choice = choices.shift();
  if (choice === undefined) return void host.note("< (leaves; --choose picks options)");
  if (choice > options.length) throw new Error(`cannot choose option ${choice} of ${options.length}`);
  host.note(`< ${choice}`);
  return choice - 1;
}

/** @type {(request: Request, host: Host, choices: number[], decode: (bytes: Uint8Array) => string) => Engine} */
function commandLineEngine({ language, seed, stubs, game, ddraw }, host, choices, decode) {
  const warned = new Set();
  const base = createEngine({ client: { has: () => true, load: host.load }, language, seed, decode, game, ddraw });
  /** @type {import("./engine.js").Functions} */
  const functions = {
    display_msg: (text) => host.print(String(normalize(text))),
    $choose: (turn) => choose(turn, choices, host),
    $warn: (text) => warned.size < warned.add(text).size && host.note(`warning: ${text}`),
    $missingImport(name) {
      this.$stub(`import ${name}`, []);
    },
  };
  return withStubs(Object.setPrototypeOf(functions, base), stubs);
}

/** @typedef {{names: string[], nonZero: [number, number][]}} Globals */

/** @type {WeakMap<object, Globals>} A mod may have thousands of globals, and `explore` starts as many games. */
const knownGlobals = new WeakMap();

/** @type {(gam: {variables: {name?: string, value: number}[]}) => Globals} */
function globalsIn(gam) {
  const globals = knownGlobals.get(gam) ?? {
    names: gam.variables.map(({ name }) => name ?? ""),
    nonZero: gam.variables.flatMap(({ value }, number) => (value === 0 ? [] : [[number, value]])),
  };
  knownGlobals.set(gam, globals);
  return globals;
}

/** @type {(script: Script, host: Host) => void} */
function showVariables(script, host) {
  const { variables, locals } = script.$variables();
  const numbered = { local: Object.entries(locals), map: [...script.$mapVars], global: [...script.$globals] };
  for (const [name, value] of Object.entries(variables)) host.note(`${name} = ${describe(value)}`);
  for (const [kind, entries] of Object.entries(numbered)) {
    for (const [number, value] of entries.sort((a, b) => a[0] - b[0])) {
      if (value !== 0) host.note(`${kind}.${number} = ${describe(value)}`);
    }
  }
}

/**
 * Returns what stopped the script, or nothing.
 * @param {number[] | object} program Bytecode, or a module.
 * @param {Request} request
 * @param {Host} host
 * @returns {Promise<string | undefined>}
 */
export async function run(program, request, host) {
  const { calls, stepLimit } = request;
  const choices = [...request.choices];
  const decode = (/** @type {Uint8Array} */ bytes) => host.decode([...bytes]);
  const untraced = commandLineEngine(request, host, choices, decode);
  let [running, tracing] = ["", false];
  const engine = request.trace
    ? traced(untraced, ({ name, args }) => tracing && host.note(describeCall(name, args)))
    : untraced;
  try {
    const globals = globalsIn(host.load(GAME_VARIABLES) ?? { variables: [] });
    for (const [number, value] of globals.nonZero) engine.$globals.set(number, value);
    const script = engine.$attach(
      Array.isArray(program) ? loadBytecode(Uint8Array.from(program), { decode, stepLimit }) : program,
    );
    const missing = calls.find((name) => !findOwn(script, name));
    if (missing !== undefined) {
      return `the script has no procedure \`${missing}\`; it has: ${script.$procedureNames().join(", ") || "none"}`;
    }
    for (const assignment of request.assignments) assign(script, assignment, globals.names);
    tracing = true;
    for (const name of calls) {
      running = `in \`${name}\`: `;
      await script.$send(name);
      running = `after \`${name}\`: `;
      await engine.$advance(0);
    }
    await engine.$advance(request.wait);
    if (request.showVariables) showVariables(script, host);
    return choices.length > 0 ? `the script ended before it could choose ${choices.join(",")}` : undefined;
  } catch (error) {
    const line = /\bscript\.js:(\d+)/.exec((error instanceof Error && error.stack) || "")?.[1];
    if (line) host.failedAt(Number(line));
    return running + (error instanceof Error ? error.message : String(error));
  } finally {
    const unimplemented = [...engine.$stubCounts.keys()].sort();
    if (unimplemented.length > 0) host.note(`unimplemented, and taken as 0: ${unimplemented.join(", ")}`);
  }
}
