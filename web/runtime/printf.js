// sfall's `sprintf`: C's, with one conversion a value and no pointers.

import { bitsOf } from "./arguments.js";
import { Float } from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */

const MAX_FORMAT = 1024;
export const MAX_RESULT = 5119;
const CONVERSION = /%([-+ #0]*)(\d*)(?:\.(\d*))?[hljztwLI]*([a-zA-Z%])/g;
/** @type {Record<string, number>} */
const RADIX = { d: 10, i: 10, u: 10, o: 8, x: 16 };

/** @type {(size: number, digits: number) => string} */
const exponential = (size, digits) =>
  size.toExponential(digits).replace(/e(.)(\d)$/, (_, sign, digit) => `e${sign}0${digit}`);

/** @type {(size: number, digits: number) => string} */
const fixed = (size, digits) => (size < 1e21 ? size.toFixed(digits) : BigInt(size) + (0).toFixed(digits).slice(1));

/** @type {(size: number, type: string, precision: number, keepsZeros: boolean) => string} */
function floatDigits(size, type, precision, keepsZeros) {
  if (!Number.isFinite(size)) return Number.isNaN(size) ? "nan" : "inf";
  if (type !== "g") return (type === "e" ? exponential : fixed)(size, precision);
  const digits = Math.max(precision, 1) - 1;
  const exponent = Number(size.toExponential(digits).split("e")[1]);
  const text = exponent < -4 || exponent > digits ? exponential(size, digits) : fixed(size, digits - exponent);
  return keepsZeros ? text : text.replace(/(?:\.0*|(\.\d*?[1-9])0*)(e.*)?$/, "$1$2");
}

/**
 * The sign or prefix, and the digits that follow any zero padding.
 * @type {(value: Value, type: string, flags: string, precision: number | undefined) => [string, string]}
 */
function number(value, type, flags, precision) {
  const sign = (/** @type {boolean} */ negative) =>
    negative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  if (!(type in RADIX)) {
    // A float's conversion of anything else reads stray memory in the game.
    const real = value instanceof Float ? +value : 0;
    const digits = floatDigits(Math.abs(real), type, Math.min(precision ?? 6, 90), flags.includes("#"));
    return [sign(real < 0 || Object.is(real, -0)), digits];
  }
  // A float is passed as a double, whose low word is what an integer's conversion prints.
  const integer = value instanceof Float ? bitsOf(value) << 29 : value | 0;
  const signed = type === "d" || type === "i";
  const size = signed ? Math.abs(integer) : integer >>> 0;
  const digits = (size === 0 && precision === 0 ? "" : size.toString(RADIX[type])).padStart(precision ?? 0, "0");
  if (flags.includes("#") && type === "o") return ["", digits.replace(/^0?/, "0")];
  return [signed ? sign(integer < 0) : flags.includes("#") && type === "x" && size !== 0 ? "0x" : "", digits];
}

/**
 * When the values run out, the last is used again.
 * @param {string} format
 * @param {Value[]} values
 * @param {(byte: number) => string} character
 */
export function printf(format, values, character) {
  if (format.length > MAX_FORMAT) return "Error";
  let used = 0;
  /** @type {(all: string, flags: string, width: string, precision: string | undefined, letter: string) => string} */
  const convert = (all, flags, widthText, precisionText, letter) => {
    if (letter === "%") return all.slice(0, -1);
    const value = values[Math.min(used++, values.length - 1)];
    const width = Math.min(Number(widthText), MAX_RESULT);
    const precision = precisionText === undefined ? undefined : Math.min(Number(precisionText), MAX_RESULT);
    const pad = (/** @type {string} */ text) => (flags.includes("-") ? text.padEnd(width) : text.padStart(width));
    const isText = "sSZ".includes(letter);
    if (isText && typeof value === "string") return pad(value.slice(0, precision));
    if (letter === "c") return pad(character(value & 0xff));
    const type = isText || letter === "n" ? "d" : letter.toLowerCase();
    if (!"diuoxefg".includes(type)) return letter;
    const [prefix, digits] = number(value, type, flags, precision);
    const withZeros = flags.includes("0") && !flags.includes("-") && !(type in RADIX && precision !== undefined);
    const text = pad(prefix + digits.padStart(withZeros ? width - prefix.length : 0, "0"));
    return "XEG".includes(letter) ? text.toUpperCase() : text;
  };
  return format.replace(CONVERSION, convert).split("\0", 1)[0].slice(0, MAX_RESULT);
}
