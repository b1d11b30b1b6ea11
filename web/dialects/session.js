// What the sessions of `vaultbake run` share. A session is a script on stubs, whose state lasts from call to call.

import { Float } from "../runtime/ssl.js";

/**
 * @typedef {{ kind: string, main: any, others: any[] }} Program The file to run, and those that it may refer to.
 * @typedef {{ calls: string[], trace: boolean, stepLimit: number }} Request
 * @typedef {{ print: (line: string) => void, note: (line: string) => void }} Output
 *
 * @typedef {object} Session
 * @property {Set<string>} missing
 * @property {string[]} defaults What to call when nothing is asked for.
 * @property {(call: string) => void} call Throws what stops it.
 *
 * @typedef {(program: Program, request: Request, output: Output) => Session} Open
 */

/** How often queued work is looked at after a call. A script may queue itself for ever. */
export const MOST_ROUNDS = 100;

/**
 * `Name Key=value Key=value`, or the same with parentheses and commas.
 * @param {string} call
 */
export function parseCall(call) {
  const [, name, rest] = /^\s*([^\s(]*)(.*)$/s.exec(call) ?? [];
  const setting = /(\w+)\s*=\s*("[^"]*"|[^\s,()]+)/g;
  if (/[^\s,()]/.test(rest.replace(setting, ""))) throw new Error("write a call as `Name Key=value Key=value`");
  const parse = (/** @type {string} */ text) => {
    if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
    if (/^-?\d+$/.test(text)) return Number(text);
    return /^-?(\d+\.\d*|\.\d+)f?$/.test(text) ? new Float(parseFloat(text)) : text.replace(/^"(.*)"$/s, "$1");
  };
  return { name, values: Object.fromEntries([...rest.matchAll(setting)].map(([, key, text]) => [key, parse(text)])) };
}

/**
 * @param {string} what
 * @param {string[]} known
 */
export function lacks(what, known) {
  const shown = known.length > 20 ? [...known.slice(0, 20), "..."] : known;
  return new Error(`the file has no such ${what}; it has: ${shown.join(", ") || "none"}`);
}
