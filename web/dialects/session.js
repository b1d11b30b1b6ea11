// What the sessions of `vaultbake run` share. A session is a script on stubs, whose state lasts from call to call.

import { Float } from "../runtime/ssl.js";

/**
 * @typedef {{ kind: string, main: any, others: any[] }} Program `main` is the file to run, and it may refer to the `others`.
 * @typedef {{ calls: string[], trace: boolean, stepLimit: number }} Request
 *
 * @typedef {object} Output
 * @property {(line: string) => void} print
 * @property {(line: string) => void} note
 * @property {(verdict: import("./reactions/index.js").Verdict) => void} [judge] It hears how each reaction to a call fared.
 *
 * @typedef {object} Session
 * @property {Set<string>} missing
 * @property {string[]} defaults These are called when nothing is asked for.
 * @property {any} [state] A session of a newer version of the program goes on from this.
 * @property {(call: string) => void} call It throws the error that stops the script.
 *
 * @typedef {(program: Program, request: Request, output: Output, previous?: Session) => Session} Open
 */

/** A script may queue itself for ever, so after a call the queue is looked at only this many times. */
export const MOST_ROUNDS = 100;

/**
 * Reads `Name Key=value Key=value`, or the same with parentheses and commas.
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
