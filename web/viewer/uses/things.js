// The forms in which the index takes a variable or a message, and the pages of their uses.

import { GAME_VARIABLES } from "../../runtime/maps.js";
import { h } from "../ui/dom.js";
import { href, nameOf } from "../ui/route.js";

/** @typedef {import("../shell/context.js").Shared} Shared */

/** @param {string} key */
export const stemOf = (key) => nameOf(key).replace(/\.[^.]*$/, "");

/**
 * Gives the thing that has a number in a `.gam`, a `.msg` or a script, if the game reads that file.
 * @param {string} key
 * @param {number} number
 */
export function thingIn(key, number) {
  if (key === GAME_VARIABLES) return `gvar:${number}`;
  if (/^maps\/.*\.gam$/.test(key)) return `mvar:${stemOf(key)}:${number}`;
  if (/^scripts\/.*\.int$/.test(key)) return `lvar:${stemOf(key)}:${number}`;
  const [, path] = /^text\/[^/]+\/(.*)\.msg$/.exec(key) ?? [];
  return path && `message:${path}:${number}`;
}

/**
 * Gives the parameters of the page of a numbered thing's uses, unless it has no such page.
 * @type {(shared: Shared, key: string, number: number) => import("../ui/route.js").Parameters | undefined}
 */
export function usesParameters({ references }, key, number) {
  const thing = references.isOffered && thingIn(key, number);
  return thing ? { view: "uses", thing } : undefined;
}

/**
 * Makes a label a link to the uses of a numbered thing, where that is possible.
 * @param {Shared} shared
 * @param {string} key
 * @param {number} number
 * @param {import("../ui/dom.js").Child | import("../ui/dom.js").Child[]} label
 */
export function usesLink(shared, key, number, label) {
  const parameters = usesParameters(shared, key, number);
  return parameters ? h("a", { href: href(key, parameters), title: "Who uses it" }, label) : h("span", {}, label);
}

/** @param {string} thing */
export function numberOf(thing) {
  const number = Number(/:([^:]+)$/.exec(thing)?.[1]);
  return Number.isInteger(number) ? number : undefined;
}
