// Tells a line by its message, also where the script has joined messages into a text.

import { BLANK, DONE } from "../messages.js";

/** @typedef {{list: number, number: number, text: string}} Lookup A call of `message_str`. */
/** @typedef {{list?: number, number?: number, text: string}} Spoken */

/**
 * The messages that a line shows, in the order of their places in it.
 * @param {Spoken} line
 * @param {Lookup[]} lookups
 * @returns {Lookup[]}
 */
export function messagesIn({ list = 0, number, text }, lookups) {
  if (number !== undefined) return [{ list, number, text }];
  const found = [];
  let rest = text;
  // The longest goes first, because one message may be part of another. Of equal ones, the latest is likeliest.
  for (const lookup of [...lookups].reverse().sort((a, b) => b.text.length - a.text.length)) {
    const at = lookup.text === "" ? -1 : rest.indexOf(lookup.text);
    if (at < 0) continue;
    found.push({ at, lookup });
    rest = rest.replace(lookup.text, "\0".repeat(lookup.text.length));
  }
  return found.sort((a, b) => a.at - b.at).map(({ lookup }) => lookup);
}

/**
 * Whether a turn has only the option that the engine adds itself, which is no choice.
 * @param {{list?: number, number?: number}[]} options
 */
export const isFormality = (options) =>
  options.length === 1 && [BLANK, DONE].includes(options[0].list ?? 0) && options[0].list === options[0].number;
