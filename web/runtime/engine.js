// The base engine: what needs no game. A client extends it through the prototype chain:
//
//   const engine = { __proto__: createEngine({ client }), display_msg(text) { console.log(text); } };
//
// In an engine function `this` is the calling script, so state lives in objects that every level of the chain shares.

import { arrayFunctions, Arrays } from "./arrays.js";
import { Assets } from "./assets.js";
import { Clock, clockFunctions } from "./clock.js";
import { Conversation, dialogueFunctions } from "./dialogue.js";
import { decodeWestern } from "./int-file.js";
import { mapFunctions } from "./maps.js";
import { mathsFunctions } from "./maths.js";
import { messageFunctions } from "./messages.js";
import { metaruleFunctions } from "./metarules.js";
import { Random, randomFunctions } from "./random.js";
import { stubs } from "./recording.js";
import { savingFunctions } from "./saving.js";
import { scriptFunctions } from "./scripts.js";
import { listedMessageFiles, startOf } from "./settings.js";
import { stringFunctions } from "./strings.js";
import { variableFunctions } from "./variables.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {Record<string, any>} Engine */
/** @typedef {Record<string, (this: Script, ...args: any[]) => any>} Functions */

const base = Object.assign(
  Object.create(stubs),
  arrayFunctions,
  clockFunctions,
  dialogueFunctions,
  mapFunctions,
  mathsFunctions,
  messageFunctions,
  metaruleFunctions,
  randomFunctions,
  savingFunctions,
  scriptFunctions,
  stringFunctions,
  variableFunctions,
);

/**
 * @param {object} [options]
 * @param {import("./assets.js").Client} [options.client] Where scripts, maps and messages come from.
 * @param {string} [options.language]
 * @param {number} [options.seed]
 * @param {(bytes: Uint8Array) => string} [options.decode] The scripts' code page, for `charcode` and `%c`. By default 1252.
 * @param {1 | 2} [options.game] Which Fallout, for the date and time at which it begins.
 * @param {import("./settings.js").Ddraw} [options.ddraw]
 * @returns {Engine}
 */
export function createEngine({
  client = { has: () => false, load: () => undefined },
  language = "english",
  seed = 1,
  decode = decodeWestern,
  game = 2,
  ddraw = {},
} = {}) {
  return Object.assign(Object.create(base), {
    $globals: new Map(),
    $mapVars: new Map(),
    $sfallGlobals: new Map(),
    $exports: new Map(),
    $scripts: new Set(),
    $stubCalls: [],
    $stubCounts: new Map(),
    $stubRun: { calls: 0 },
    $arrays: new Arrays(),
    $assets: new Assets(client, language, listedMessageFiles(ddraw)),
    $clock: new Clock(startOf(game, ddraw)),
    $conversation: new Conversation(),
    $random: new Random(seed),
    $decode: decode,
  });
}
