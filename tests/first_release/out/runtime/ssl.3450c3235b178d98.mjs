// What compiled scripts import: the engine's arithmetic, and the making of script objects.
// It is published beside them as one file, so it imports nothing.

/**
 * An integer is a number, a float a `Float`, and a string a string. An engine function may also
 * return a fractional number (a float), a boolean, nothing (0), or an object of the host's own.
 * @typedef {any} Value
 */
/** @typedef {Record<string, any>} Script */

/** The engine would stop the script here. */
export class ScriptError extends Error {
  name = "ScriptError";

  /**
   * By name, so that errors pass between two copies of this module.
   * @param {any} candidate
   */
  static [Symbol.hasInstance](candidate) {
    if (this !== ScriptError) return Function.prototype[Symbol.hasInstance].call(this, candidate);
    return candidate instanceof Error && candidate.name === "ScriptError";
  }
}

// By registered symbol, so that floats pass between two copies of this module.
const IS_FLOAT = Symbol.for("vaultbake.Float");

/** A 32-bit float, which stays distinct from an integer of the same value. */
export class Float {
  /** @param {number} value */
  constructor(value) {
    this.value = Math.fround(value);
  }

  /** @param {any} candidate */
  static [Symbol.hasInstance](candidate) {
    return candidate?.[IS_FLOAT] === true;
  }

  get [IS_FLOAT]() {
    return true;
  }

  valueOf() {
    return this.value;
  }

  toJSON() {
    return this.value;
  }

  /** As C's `%.5f`. */
  toString() {
    const size = Math.abs(this.value);
    const sign = this.value < 0 || Object.is(this.value, -0) ? "-" : "";
    if (!Number.isFinite(size)) return Number.isNaN(size) ? "nan" : `${sign}inf`;
    if (size >= 1e21) return `${sign}${BigInt(size)}.00000`;
    // C rounds an exact half to even and toFixed rounds it up. The product is exact for a float.
    const isHalfAboveEven = (size * 1e5) % 2 === 0.5;
    return sign + (isHalfAboveEven ? size.toFixed(6).slice(0, -1) : size.toFixed(5));
  }
}

/** @param {number} value */
export const $float = (value) => new Float(value);

/** @param {Value} value */
const isInt = (value) => typeof value === "number" && (value | 0) === value;

/**
 * Brings whatever an engine function returned into one of the script's own forms.
 * @param {Value} value
 * @returns {Value}
 */
export function normalize(value) {
  if (typeof value === "number") return Number.isInteger(value) ? value | 0 : new Float(value);
  if (typeof value === "boolean") return Number(value);
  return value ?? 0;
}

/**
 * @param {Value} value
 * @param {string} operator
 * @returns {number | Float}
 */
function numeric(value, operator) {
  const normal = normalize(value);
  if (typeof normal === "number" || normal instanceof Float) return normal;
  throw new ScriptError(`\`${operator}\` cannot take ${typeof normal === "string" ? "a string" : "an object"}`);
}

/** @param {number | Float} value */
const single = (value) => Math.fround(+value);

/**
 * As the processor converts it: what does not fit becomes the lowest integer.
 * @param {number | Float} value
 */
const truncate = (value) => (Math.abs(+value) < 2 ** 31 ? +value | 0 : -(2 ** 31));

/**
 * Two integers give an integer; anything else is worked out in floats.
 * @param {string} operator
 * @param {(a: number, b: number) => Value} onIntegers
 * @param {(a: number, b: number) => number} onFloats
 * @returns {(a: Value, b: Value) => Value}
 */
function arithmetic(operator, onIntegers, onFloats) {
  return (a, b) => {
    const [x, y] = [numeric(a, operator), numeric(b, operator)];
    return typeof x === "number" && typeof y === "number"
      ? onIntegers(x, y)
      : new Float(onFloats(single(x), single(y)));
  };
}

/** @param {number} divisor */
function nonZero(divisor) {
  if (divisor === 0) throw new ScriptError("division by zero");
  return divisor;
}

const addNumbers = arithmetic(
  "+",
  // A sum that reaches the largest integer, or passes the smallest, becomes a float.
  (a, b) => ((b > 0 ? a + b < 2 ** 31 - 1 : isInt(a + b)) ? a + b : new Float(single(a) + single(b))),
  (a, b) => a + b,
);

/** The engine keeps a string's length in 16 bits. */
const LONGEST_STRING = 0xffff;

/** @type {(a: Value, b: Value) => string} */
function join(a, b) {
  const text = `${normalize(a)}${normalize(b)}`;
  if (text.length > LONGEST_STRING) throw new ScriptError(`a string cannot pass ${LONGEST_STRING} characters`);
  return text;
}

/**
 * Adds from left to right. With a string on either side it joins.
 * @param {Value[]} terms
 * @returns {Value}
 */
export function $add(...terms) {
  return terms.reduce((a, b) => (typeof a === "string" || typeof b === "string" ? join(a, b) : addNumbers(a, b)));
}

export const $sub = arithmetic(
  "-",
  (a, b) => (a - b) | 0,
  (a, b) => a - b,
);
export const $mul = arithmetic("*", Math.imul, (a, b) => a * b);
export const $div = arithmetic(
  "/",
  (a, b) => (a / nonZero(b)) | 0,
  (a, b) => a / nonZero(b),
);
export const $mod = arithmetic(
  "%",
  (a, b) => (a % nonZero(b)) | 0,
  () => {
    throw new ScriptError("`%` cannot take a float");
  },
);
/** sfall's `div` is unsigned, and gives 0 for a division by zero. */
export const $udiv = arithmetic(
  "div",
  (a, b) => ((a >>> 0) / (b >>> 0)) | 0,
  (a, b) => (b === 0 ? 0 : a / b),
);
export const $pow = arithmetic(
  "^",
  (a, b) => truncate(single(single(a) ** b)),
  (a, b) => a ** b,
);

/** @type {(operator: string, combine: (a: number, b: number) => number) => (a: Value, b: Value) => number} */
const bitwise = (operator, combine) => (a, b) =>
  combine(truncate(numeric(a, operator)), truncate(numeric(b, operator)));
export const $bwand = bitwise("bwand", (a, b) => a & b);
export const $bwor = bitwise("bwor", (a, b) => a | b);
export const $bwxor = bitwise("bwxor", (a, b) => a ^ b);

/** @param {Value} value */
export function $bwnot(value) {
  const number = numeric(value, "bwnot");
  if (typeof number !== "number") throw new ScriptError("`bwnot` cannot take a float");
  return ~number;
}

/** @param {Value} value */
export function $neg(value) {
  const number = numeric(value, "-");
  return typeof number === "number" ? -number | 0 : new Float(-number);
}

/**
 * The engine's `floor` rounds towards zero.
 * @param {Value} value
 */
export const $floor = (value) => truncate(numeric(value, "floor"));

/**
 * A string is true even when it is empty.
 * @param {Value} value
 */
export function $true(value) {
  return value instanceof Float ? value.value !== 0 : typeof value === "string" || Boolean(value);
}

/**
 * `not` looks at the bits, so it finds -0.0 true.
 * @param {Value} value
 */
export const $not = (value) => Number(value instanceof Float ? Object.is(value.value, 0) : !$true(value));

/** @param {Value[]} operands */
export const $and = (...operands) => Number(operands.every($true));
/** @param {Value[]} operands */
export const $or = (...operands) => Number(operands.some($true));

/**
 * With a string on either side, both are compared as text.
 * @param {(a: any, b: any) => boolean} holds
 * @returns {(a: Value, b: Value) => number}
 */
function comparison(holds) {
  return (a, b) => {
    if (isInt(a) && isInt(b)) return Number(holds(a, b));
    const [x, y] = [normalize(a), normalize(b)];
    if (typeof x === "string" || typeof y === "string") return Number(holds(`${x}`, `${y}`));
    if (x instanceof Float || y instanceof Float) return Number(holds(single(x), single(y)));
    // A host's object is a pointer: equal only to itself, and above any number.
    const rank = (/** @type {Value} */ value) => (typeof value === "number" ? value : Infinity);
    return Number(typeof x === typeof y ? holds(x, y) : holds(rank(x), rank(y)));
  };
}

export const $eq = comparison((a, b) => a === b);
export const $ne = comparison((a, b) => a !== b);
export const $lt = comparison((a, b) => a < b);
export const $gt = comparison((a, b) => a > b);
export const $le = comparison((a, b) => a <= b);
export const $ge = comparison((a, b) => a >= b);

/** Unwinds a script that ran `exit`. */
const EXIT = Symbol("exit");

/**
 * @param {Script} script
 * @returns {never}
 */
export function $exit(script) {
  script.$state.exited = true;
  throw EXIT;
}

/**
 * The name of the procedure that a string names, checked as the engine checks it.
 * @param {Script} script
 * @param {Value} callee
 * @param {number} [argumentCount]
 */
export function findProcedure(script, callee, argumentCount) {
  if (typeof callee !== "string")
    throw new ScriptError(`cannot call ${normalize(callee)}, which is not a procedure's name`);
  const name = callee.toLowerCase();
  if (!script.$procedures.includes(name)) throw new ScriptError(`there is no procedure "${callee}"`);
  const parameters = script.$state.parameters.get(name) ?? argumentCount;
  if (argumentCount !== undefined && parameters !== argumentCount) {
    throw new ScriptError(`procedure "${name}" takes ${parameters} argument(s), not ${argumentCount}`);
  }
  return name;
}

/** @type {(script: Script, args: Value[], callee: Value) => Value} */
export const $call = (script, args, callee) => script[findProcedure(script, callee, args.length)](...args);

// An engine that has no clock leaves these hooks out, and then scheduled calls never happen.
/** @type {(script: Script, seconds: Value, callee: Value) => void} */
export const $callAfter = (script, seconds, callee) =>
  void script.$callAfter?.(findProcedure(script, callee, 0), seconds);
/** @type {(script: Script, condition: () => Value, callee: Value) => void} */
export const $callWhen = (script, condition, callee) =>
  void script.$callWhen?.(findProcedure(script, callee, 0), () => $true(guarded(script.$state, condition)));
/** @type {(script: Script, callee: Value) => void} */
export const $cancel = (script, callee) => void script.$cancel?.(findProcedure(script, callee));
/** @type {(script: Script) => void} */
export const $cancelAll = (script) => void script.$cancelAll?.();

/**
 * Runs a generator as far as it can go at once. It yields what each call that may block returned;
 * at the first promise it pauses, and the result is then a promise too.
 * @param {Generator<Value, Value, Value>} steps
 * @param {(resume: () => Value) => Value} [guard] Wraps each resumption after a pause.
 * @param {Value} [value]
 * @returns {Value}
 */
export function drive(steps, guard = (resume) => resume(), value = undefined) {
  for (let step = steps.next(value); ; step = steps.next(step.value)) {
    if (step.done) return step.value;
    if (typeof step.value?.then === "function") {
      return Promise.resolve(step.value).then((result) => guard(() => drive(steps, guard, result)));
    }
  }
}

/**
 * Runs a piece of a script, unless that has exited. The outermost piece catches the exit.
 * @param {{exited: boolean, depth: number}} state
 * @param {() => Value} piece
 */
function guarded(state, piece) {
  if (state.exited) return 0;
  state.depth += 1;
  try {
    const result = piece();
    if (state.exited) throw EXIT;
    return result;
  } catch (thrown) {
    if (thrown !== EXIT || state.depth > 1) throw thrown;
    return 0;
  } finally {
    state.depth -= 1;
  }
}

const GeneratorFunction = function* () {}.constructor;

/**
 * @typedef {object} Definition
 * @property {Record<string, Value>} [variables] With their initial values.
 * @property {Record<string, Value>} [exports] Variables that all scripts of one engine share.
 * @property {string[]} [imports]
 * @property {object} [messages] The message files that it names, for the runtime to load with it.
 * @property {string[]} [exportedProcedures]
 * @property {string[]} [importedProcedures]
 * @property {Record<string, number>} [delays] Procedures that run by themselves after so many seconds.
 * @property {Record<string, (this: Script) => Value>} [conditions] Those that run when a test holds.
 * @property {Record<string, (this: Script, ...args: Value[]) => Value>} [procedures] A generator may pause.
 */

/** @type {(target: object, name: string, value: unknown, enumerable?: boolean) => void} */
const define = (target, name, value, enumerable = false) =>
  void Object.defineProperty(target, name, { value, enumerable, writable: true, configurable: true });

/**
 * Makes the default export of a script's module: a function from an engine to a new script object.
 * @param {Definition} definition
 * @returns {(engine?: Record<string, any>) => Script}
 */
export function $script({ variables = {}, exports = {}, imports = [], procedures = {}, ...rest }) {
  const { exportedProcedures = [], importedProcedures = [], delays = {}, conditions = {} } = rest;
  const parameters = new Map(Object.entries(procedures).map(([name, body]) => [name, body.length]));
  const names = [...[variables, exports, procedures].flatMap(Object.keys), ...imports, ...importedProcedures];
  const make = (/** @type {Record<string, any>} */ engine = {}) => {
    /** @type {Script} */
    const script = Object.create(engine);
    const state = { exited: false, depth: 0, parameters };
    define(script, "$state", state);
    define(script, "$procedures", [...parameters.keys(), ...importedProcedures]);
    const taken = names.find((name) => name.startsWith("$") && name in script);
    if (taken) throw new ScriptError(`the name "${taken}" is the runtime's own`);
    for (const [name, value] of Object.entries(variables)) define(script, name, value, true);
    for (const [name, body] of Object.entries(procedures)) define(script, name, method(script, state, body));
    linkExternals(script, engine, { exports, imports, exportedProcedures, importedProcedures });
    for (const [name, seconds] of Object.entries(delays)) script.$callAfter?.(name, seconds);
    for (const [name, holds] of Object.entries(conditions))
      script.$callWhen?.(name, () => $true(guarded(state, holds.bind(script))));
    return script;
  };
  return Object.assign(make, { messages: rest.messages });
}

/**
 * @param {Script} script
 * @param {{exited: boolean, depth: number}} state
 * @param {(this: Script, ...args: Value[]) => Value} body
 */
function method(script, state, body) {
  const guard = (/** @type {() => Value} */ piece) => guarded(state, piece);
  const pauses = body instanceof GeneratorFunction;
  const run = (/** @type {Value[]} */ ...args) =>
    guard(() => (pauses ? drive(body.apply(script, args), guard) : body.apply(script, args)));
  return Object.defineProperty(run, "length", { value: body.length });
}

/**
 * Exported variables and procedures live in the engine's `$exports`, which is made if need be.
 * @param {Script} script
 * @param {Record<string, any>} engine
 * @param {Required<Pick<Definition, "exports" | "imports" | "exportedProcedures" | "importedProcedures">>} names
 */
function linkExternals(script, engine, { exports, imports, exportedProcedures, importedProcedures }) {
  /** @type {() => Map<string, Value>} */
  const shared = () => (engine.$exports ??= new Map());
  /** @param {string} name */
  const fetch = (name) => {
    if (shared().has(name)) return shared().get(name);
    const offered = name in Object.prototype ? undefined : engine[name];
    if (offered === undefined) script.$missingImport?.(name);
    return offered;
  };
  for (const [name, value] of Object.entries(exports)) shared().set(name, value);
  for (const name of [...Object.keys(exports), ...imports]) {
    const [get, set] = [() => fetch(name) ?? 0, (/** @type {Value} */ value) => void shared().set(name, value)];
    Object.defineProperty(script, name, { get, set, enumerable: Object.hasOwn(exports, name), configurable: true });
  }
  for (const name of exportedProcedures) shared().set(name, script[name]);
  for (const name of importedProcedures) {
    define(script, name, (/** @type {Value[]} */ ...args) => {
      const found = fetch(name);
      if (found === undefined) return 0;
      if (typeof found !== "function") throw new ScriptError(`the imported procedure "${name}" is a variable`);
      return found.apply(script, args) ?? 0;
    });
  }
}
