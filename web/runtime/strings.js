// sfall's strings. The game counts bytes and this counts characters, which is the same in a one-byte code page.

import { checked, typeOf } from "./arguments.js";
import { MAX_RESULT, printf } from "./printf.js";
import { Float } from "./ssl.js";

/** @typedef {import("./arguments.js").EngineFunction} EngineFunction */

/** @type {(text: string, upper: boolean) => string} */
const asciiCase = (text, upper) =>
  text.replace(/[a-z]+/gi, (part) => (upper ? part.toUpperCase() : part.toLowerCase()));

/**
 * As C's `strtol` with base 0, and `0b` besides. What does not fit becomes the nearest integer that does.
 * @param {string} text
 */
function atoi(text) {
  const [, binary, sign, digits] = /^[ \t-\r]*(?:(0b[01]+)|([-+]?)(0[xX][\da-fA-F]+|0[0-7]*|\d+))/.exec(text) ?? [];
  const size = Number(binary ?? digits?.replace(/^0(?=\d)/, "0o") ?? 0);
  return (sign === "-" ? -Math.min(size, 2 ** 31) : Math.min(size, 2 ** 31 - 1)) | 0;
}

/**
 * A negative start counts from the end, a negative length leaves so many off the end, and 0 means the rest.
 * @type {(text: string, start: number, length: number) => string}
 */
function substr(text, start, length) {
  const from = start < 0 ? Math.max(start + text.length, 0) : start;
  const count = length < 0 ? Math.abs(length + text.length - from) : length || text.length;
  return text.slice(from, from + Math.min(count, MAX_RESULT));
}

/** @type {EngineFunction} */
function format(text, ...values) {
  return printf(text, values, (byte) => this.$decode(Uint8Array.of(byte)));
}

/** @type {EngineFunction} */
function charcode(text) {
  const code = text.charCodeAt(0) || 0;
  if (code < 0x80) return code;
  for (let byte = 0x80; byte <= 0xff; byte++) if (this.$decode(Uint8Array.of(byte)) === text[0]) return byte;
  return code;
}

/** @type {EngineFunction} */
function split(text, separator) {
  return this.$arrays.fromList(text.split(separator));
}

/**
 * Only with a code page are letters beyond ASCII the same in either case.
 * @type {(a: string, b: string, codePage?: number) => number}
 */
function sameLetters(a, b, codePage) {
  const foldsAll = [866, 1250, 1251, 1252].includes(codePage ?? 0);
  return Number(foldsAll ? a.toLowerCase() === b.toLowerCase() : asciiCase(a, false) === asciiCase(b, false));
}

/** @type {(text: string, part: string, from?: number) => number} */
function find(text, part, from) {
  if (from === undefined) return text.indexOf(part);
  return from >= text.length ? -1 : text.indexOf(part, from < 0 ? from + text.length : from);
}

/**
 * The piece after the one that is `previous`, the first if that is 0, and 0 after the last.
 * @type {EngineFunction}
 */
function tokenize(text, previous, separatorCode) {
  const separator = this.$decode(Uint8Array.of(separatorCode));
  if (typeof previous !== "string") return text.split(separator, 1)[0];
  const found = text.indexOf(previous);
  return found < 0 ? 0 : text.slice(found + previous.length).split(separator, 2)[1];
}

export const stringFunctions = checked({
  typeof: ["v", 0, typeOf],
  strlen: ["s", 0, (text) => text.length],
  substr: ["sii", -1, substr],
  charcode: ["s", 0, charcode],
  atoi: ["s", 0, atoi],
  atof: ["s", 0, (text) => new Float(parseFloat(text) || 0)],
  sprintf: ["sv", 0, format],
  string_format: ["svVVVVVV", 0, format],
  string_split: ["ss", -1, split],
  string_compare: ["ssI", 0, sameLetters],
  string_find: ["ssI", -1, find],
  string_to_case: ["si", -1, (text, upper) => asciiCase(text, upper !== 0)],
  tokenize: ["ski", 0, tokenize],
});
