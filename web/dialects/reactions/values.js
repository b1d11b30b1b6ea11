// The values of expressions, and their arithmetic.

import { Float, ScriptError } from "../../runtime/ssl.js";

/** @typedef {import("./definitions.js").Value} Value */

export class Vector {
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  constructor(x, y, z) {
    this.x = Math.fround(x);
    this.y = Math.fround(y);
    this.z = Math.fround(z);
  }

  /** @param {(axis: "x" | "y" | "z") => number} component */
  static of(component) {
    return new Vector(component("x"), component("y"), component("z"));
  }

  /** @param {Vector} other */
  dot(other) {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** @param {Vector} other */
  cross({ x, y, z }) {
    return new Vector(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  toString() {
    return `(${[this.x, this.y, this.z].map(describeFloat).join(", ")})`;
  }
}

/** @param {Value} value */
export const isInt = (value) => typeof value === "number" && Number.isInteger(value);
/** @param {Value} value */
const isFloat = (value) => value instanceof Float || (typeof value === "number" && !Number.isInteger(value));
/** @param {Value} value */
const isNone = (value) => value === undefined || value === null;

/**
 * Anything but a number counts as 0.
 * @param {Value} value
 */
export const toNumber = (value) => (isInt(value) || isFloat(value) ? Number(value) : 0);
/** @param {Value} value */
export const toVector = (value) => (value instanceof Vector ? value : new Vector(0, 0, 0));

/** @param {Value} value */
export function isTrue(value) {
  return isFloat(value) ? Number(value) !== 0 : !(value instanceof Vector) && Boolean(value);
}

/**
 * Beside an int, none counts as the int 0.
 * @param {Value} a
 * @param {Value} b
 */
const areInts = (a, b) => (isInt(a) && (isInt(b) || isNone(b))) || (isNone(a) && isInt(b));

/** @type {Record<string, (a: number, b: number) => number>} */
const OPERATIONS = { Add: (a, b) => a + b, Sub: (a, b) => a - b, Mul: (a, b) => a * b, Div: (a, b) => a / b };

/**
 * @param {string} type It is `Add`, `Sub`, `Mul` or `Div`.
 * @param {Value} a
 * @param {Value} b
 * @returns {Value}
 */
export function arithmetic(type, a, b) {
  const operate = OPERATIONS[type];
  if (type === "Add" && typeof a === "string" && typeof b === "string") return a + b;
  if (a instanceof Vector && b instanceof Vector) return Vector.of((axis) => operate(a[axis], b[axis]));
  if ((type === "Mul" || type === "Div") && (a instanceof Vector || b instanceof Vector)) {
    // The games scale the vector, whichever side it is on.
    const [vector, scale] = a instanceof Vector ? [a, b] : [b, a];
    return Vector.of((axis) => operate(vector[axis], toNumber(scale)));
  }
  const [left, right] = [toNumber(a), toNumber(b)];
  if (!areInts(a, b)) return new Float(operate(Math.fround(left), Math.fround(right)));
  if (type === "Div" && right === 0) throw new ScriptError("`Div` of an int by zero");
  return type === "Mul" ? Math.imul(left, right) : operate(left, right) | 0;
}

/**
 * @param {Value} a
 * @param {Value} b
 * @returns {[number, number] | undefined}
 */
function asNumbers(a, b) {
  if (areInts(a, b)) return [toNumber(a), toNumber(b)];
  return isFloat(a) || isFloat(b) ? [Math.fround(toNumber(a)), Math.fround(toNumber(b))] : undefined;
}

/**
 * @param {Value} a
 * @param {Value} b
 */
function areEqual(a, b) {
  const numbers = asNumbers(a, b);
  const text = (/** @type {Value} */ value) => (typeof value === "string" ? value : "");
  const entity = (/** @type {Value} */ value) =>
    typeof value === "object" && !(value instanceof Vector) ? value : null;
  if (numbers) return numbers[0] === numbers[1];
  if (typeof a === "string" || typeof b === "string") return text(a) === text(b);
  if (entity(a) || entity(b)) return entity(a) === entity(b);
  if (a instanceof Vector || b instanceof Vector) return String(toVector(a)) === String(toVector(b));
  return isTrue(a) === isTrue(b);
}

/**
 * @param {string} operator
 * @param {Value} a
 * @param {Value} b
 * @returns {boolean | undefined} It is none when asked for the order of things that are not numbers.
 */
export function compare(operator, a, b) {
  const numbers = asNumbers(a, b);
  switch (operator) {
    case "E":
    case "Equals":
      return areEqual(a, b);
    case "NE":
    case "NotEquals":
      return !areEqual(a, b);
    case "LT":
    case "LessThan":
      return numbers && numbers[0] < numbers[1];
    case "LTE":
    case "LessThanOrEqual":
      return numbers && numbers[0] <= numbers[1];
    case "GT":
    case "GreaterThan":
      return numbers && numbers[0] > numbers[1];
    case "GTE":
    case "GreaterThanOrEqual":
      return numbers && numbers[0] >= numbers[1];
    default:
      throw new ScriptError(`\`Conditional\` has no operator \`${operator}\``);
  }
}

/**
 * Writes a float with the fewest digits that tell it from its 32-bit neighbours.
 * @param {number} value
 */
function describeFloat(value) {
  const candidates = Array.from({ length: 9 }, (_, digits) => Number(value.toPrecision(digits + 1)));
  const short = candidates.find((candidate) => Math.fround(candidate) === value) ?? value;
  return Number.isInteger(short) ? short.toFixed(1) : String(short);
}

/**
 * Writes a value as Loom would.
 * @param {Value} value
 */
export function describe(value) {
  if (isFloat(value)) return describeFloat(Math.fround(Number(value)));
  return typeof value === "string" ? JSON.stringify(value) : String(value ?? "none");
}
