// Names and links for the numbers by which a mod refers to things. What no layer has is shown by its number.

import { GAME_VARIABLES } from "../../runtime/maps.js";
import { nameOf } from "../ui/route.js";
import { thingIn, usesParameters } from "../uses/things.js";
import { usualLanguage } from "./names.js";

/** @typedef {import("./context.js").Shared} Shared */
/** @typedef {import("../ui/words.js").Mention} Mention */

/** The player's prototype is built into the engine. */
const PLAYER_PID = 0x0100_0000;

/**
 * Gives nothing for a key that no layer has.
 * @type {(shared: Shared, key: string) => Promise<any>}
 */
export const loadIfThere = async ({ client }, key) => (client.has(key) ? client.load(key) : undefined);

/** @type {(shared: Shared, key: string, label?: string, parameters?: Mention["parameters"]) => Mention} */
export function assetMention({ client }, key, label = nameOf(key), parameters) {
  const isMissing = !client.has(key);
  return { label, key, parameters, isMissing, title: isMissing ? `${key} is in no layer` : key };
}

/**
 * A link to where a thing would be listed, for one that is not.
 * @type {(shared: Shared, key: string, label: string) => Mention}
 */
export function unlistedMention(shared, key, label) {
  const mention = assetMention(shared, key, label);
  return mention.isMissing ? mention : { ...mention, isMissing: true, title: `${key} does not have it` };
}

/** @type {(shared: Shared, number: number) => Promise<Mention>} */
export async function globalMention(shared, number) {
  const variable = (await loadIfThere(shared, GAME_VARIABLES))?.variables[number];
  const uses = usesParameters(shared, GAME_VARIABLES, number);
  const [title, thing] = [`global ${number}`, `gvar:${number}`];
  if (!variable) return { ...unlistedMention(shared, GAME_VARIABLES, title), parameters: uses, thing };
  return { label: variable.name || title, key: GAME_VARIABLES, parameters: uses ?? { row: number }, title, thing };
}

/**
 * @param {Shared} shared
 * @param {string} path It starts below the language's folder, as `game/map.msg` does.
 * @param {number} number
 * @returns {Promise<Mention>}
 */
export async function messageMention(shared, path, number) {
  const [key, place] = [`text/${usualLanguage(shared.client)}/${path}`, `${nameOf(path)} ${number}`];
  const message = (await loadIfThere(shared, key))?.[number];
  const thing = thingIn(key, number);
  if (!message) return { ...unlistedMention(shared, key, place), thing };
  return { label: message.text.trim() || place, key, parameters: { row: number }, title: place, thing };
}

/** @type {(shared: Shared, pid: number) => Promise<Mention | string>} */
export async function protoMention(shared, pid) {
  if (pid === PLAYER_PID) return "the player";
  const key = await shared.client.protoKey(pid);
  if (!key) return `pid ${pid}`;
  const mention = assetMention(shared, key, shared.catalog.names.get(key) ?? `pid ${pid}`);
  return { ...mention, title: `pid ${pid}: ${mention.title}`, thing: `pid:${pid}` };
}

/** @type {(shared: Shared, index: number) => Promise<Mention>} The index counts from 0. */
export async function scriptMention(shared, index) {
  const key = await shared.client.scriptKey(index);
  return key ? assetMention(shared, key) : unlistedMention(shared, "scripts/scripts.lst", `script ${index + 1}`);
}

/** @type {(shared: Shared, folder: string, index: number) => Promise<Mention>} */
export async function artMention(shared, folder, index) {
  const list = `art/${folder}/${folder}.lst`;
  const name = (await loadIfThere(shared, list))?.names?.[index];
  return name ? assetMention(shared, `art/${folder}/${name}`) : unlistedMention(shared, list, `art ${index}`);
}
