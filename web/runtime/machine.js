// The engine's two-stack machine.

import { FUNCTIONS } from "./functions.js";
import { BytecodeError, FLAGS } from "./int-file.js";
import * as ssl from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */
/** @typedef {import("./ssl.js").Script} Script */

/**
 * @typedef {object} Program
 * @property {import("./int-file.js").IntFile} file
 * @property {string[]} globals Their names, by number.
 * @property {Set<string>} externals The variables that it imports or exports.
 * @property {number} stepLimit
 */

/** The engine's own, for each stack. */
export const STACK_LIMIT = 0x1000;
/** A call of an imported procedure starts another machine, on JavaScript's own stack. */
const MOST_MACHINES = 100;
/** The return address of a procedure that the host called. */
const HOST = -1;

/** A script ran too long, or recursed too deep. */
export class LimitError extends ssl.ScriptError {}

const ENGINE_FUNCTIONS = new Map(FUNCTIONS.map((entry) => [entry.opcode, entry]));

/** @type {Map<number, (a: Value, b: Value) => Value>} */
const BINARY = new Map([
  [0x8033, ssl.$eq],
  [0x8034, ssl.$ne],
  [0x8035, ssl.$le],
  [0x8036, ssl.$ge],
  [0x8037, ssl.$lt],
  [0x8038, ssl.$gt],
  [0x8039, ssl.$add],
  [0x803a, ssl.$sub],
  [0x803b, ssl.$mul],
  [0x803c, ssl.$div],
  [0x803d, ssl.$mod],
  [0x803e, ssl.$and],
  [0x803f, ssl.$or],
  [0x8040, ssl.$bwand],
  [0x8041, ssl.$bwor],
  [0x8042, ssl.$bwxor],
  [0x8263, ssl.$pow],
  [0x827f, ssl.$udiv],
]);

/** @type {Map<number, (value: Value) => Value>} */
const UNARY = new Map([
  [0x8043, ssl.$bwnot],
  [0x8044, ssl.$floor],
  [0x8045, ssl.$not],
  [0x8046, ssl.$neg],
]);

/** @type {Record<number, (machine: Machine) => unknown>} */
const INSTRUCTIONS = {
  0x8000: () => {},
  // A critical section only keeps other scripts from running, and none runs meanwhile here.
  0x8002: () => {},
  0x8003: () => {},
  0x8004: (m) => (m.address = m.popInt()),
  0x8006: (m) => m.callAfter(m.popProcedure().name, m.pop()),
  0x8007: (m) => m.callWhen(m.popProcedure().name, m.popInt()),
  0x800c: (m) => m.push(m.popReturn()),
  0x800d: (m) => m.pushReturn(m.pop()),
  0x800e: (m) => ssl.$exit(m.script),
  0x8011: (m) => (m.address = HOST),
  0x8012: (m) => m.push(m.script[m.popGlobal()]),
  0x8013: (m) => (m.script[m.popGlobal()] = m.pop()),
  0x8014: (m) => m.push(m.script[m.popExternal()]),
  0x8015: (m) => (m.script[m.popExternal()] = m.pop()),
  0x8018: (m) => m.stack.push(m.pop(), m.pop()),
  0x8019: (m) => m.returns.push(m.popReturn(), m.popReturn()),
  0x801a: (m) => m.pop(),
  0x801b: (m) => m.duplicate(),
  0x801c: (m) => (m.address = m.popReturnInt()),
  0x801e: (m) => m.popReturn(),
  0x8027: (m) => m.checkArgumentCount(m.popInt(), m.popProcedure().name),
  0x8028: (m) => m.findProcedure(m.pop()),
  0x8029: (m) => (m.base = m.popReturnInt()),
  0x802a: (m) => m.popMany(m.stack.length - m.base),
  0x802b: (m) => m.enter(m.popInt()),
  0x802d: (m) => m.push(m.popProcedure().body),
  0x802e: (m) => m.popMany(m.popInt()),
  0x802f: (m) => (ssl.$true(m.pop()) ? m.pop() : (m.address = m.popInt())),
  // The address of the loop's end stays on the stack while the loop runs.
  0x8030: (m) => ssl.$true(m.pop()) || (m.address = m.popInt()),
  0x8031: (m) => (m.stack[m.popLocal()] = m.pop()),
  0x8032: (m) => m.push(m.stack[m.popLocal()]),
  0x8048: (m) => ssl.$cancel(m.script, m.popProcedure().name),
  // sslc writes this twice, and the host need hear of it only once.
  0x8049: (m) => m.program.file.opcode(m.address) === 0x8049 || ssl.$cancelAll(m.script),
};
const CALL = 0x8005;

/** One call from the host. Globals live in the script object, where the host can see them. */
export class Machine {
  /** @type {Value[]} */
  stack = [];
  /** @type {Value[]} */
  returns = [HOST];
  base = 0;
  /** Of the instruction being run. */
  offset = 0;

  /**
   * @param {Program} program
   * @param {Script} script
   * @param {number} address
   */
  constructor(program, script, address) {
    this.program = program;
    this.script = script;
    this.address = address;
  }

  /** @returns {Generator<Value, Value, Value>} */
  *run() {
    const { file, stepLimit } = this.program;
    if (this.script.$state.depth > MOST_MACHINES) throw new LimitError("the stack overflows");
    // One of the script's own names may be that of a later engine's function.
    const engine = Object.getPrototypeOf(this.script);
    for (let steps = 0; this.address !== HOST; steps++) {
      if (steps >= stepLimit) throw new LimitError(`stopped at the limit of ${stepLimit} steps`);
      this.offset = this.address;
      const [opcode, constant] = [file.opcode(this.offset), file.pushed(this.offset)];
      this.address += constant === undefined ? 2 : 6;
      const [binary, unary, engineFunction] = [BINARY.get(opcode), UNARY.get(opcode), ENGINE_FUNCTIONS.get(opcode)];
      if (constant !== undefined) {
        this.push(constant);
      } else if (binary) {
        const right = this.pop();
        this.push(binary(this.pop(), right));
      } else if (unary) {
        this.push(unary(this.pop()));
      } else if (engineFunction) {
        const { name, parameters, returns, traits } = engineFunction;
        let result = engine[name].apply(this.script, this.popArguments(parameters));
        if (traits.includes("blocks") || name.startsWith("sfall_func")) result = yield result;
        if (returns) this.push(result);
      } else if (opcode === CALL) {
        const { name, flags, body } = this.popProcedure();
        if (flags & FLAGS.imported) this.push(yield this.callImported(name));
        this.address = flags & FLAGS.imported ? this.popReturnInt() : body;
      } else {
        (INSTRUCTIONS[opcode] ?? this.fail(`opcode ${opcode.toString(16)} cannot be run`))(this);
      }
    }
    return this.stack.pop() ?? 0;
  }

  /**
   * @param {string} problem
   * @returns {never}
   */
  fail(problem) {
    throw new BytecodeError(problem, this.offset);
  }

  /** @param {Value} value */
  push(value) {
    if (this.stack.push(value) > STACK_LIMIT) throw new LimitError("the stack overflows");
  }

  /** @param {Value} value */
  pushReturn(value) {
    if (this.returns.push(value) > STACK_LIMIT) throw new LimitError("the stack overflows");
  }

  pop() {
    return this.stack.length > 0 ? this.stack.pop() : this.fail("the stack is empty");
  }

  popReturn() {
    return this.returns.length > 0 ? this.returns.pop() : this.fail("the return stack is empty");
  }

  /** @param {number} count */
  popMany(count) {
    return count >= 0 && count <= this.stack.length
      ? this.stack.splice(this.stack.length - count)
      : this.fail("the stack is too short");
  }

  duplicate() {
    const value = this.pop();
    this.push(value);
    this.push(value);
  }

  /** @type {(value: Value) => number} */
  integer(value) {
    return Number.isInteger(value) ? value : this.fail("an integer is expected");
  }

  popInt() {
    return this.integer(this.pop());
  }

  popReturnInt() {
    return this.integer(this.popReturn());
  }

  popProcedure() {
    return this.program.file.procedures[this.popInt()] ?? this.fail("there is no such procedure");
  }

  popGlobal() {
    return this.program.globals[this.popInt()] ?? this.fail("there is no such global");
  }

  popExternal() {
    const name = this.pop();
    return this.program.externals.has(name) ? name : this.fail("there is no such imported or exported variable");
  }

  popLocal() {
    const index = this.base + this.popInt();
    return index >= 0 && index < this.stack.length ? index : this.fail("there is no such local");
  }

  /**
   * The host knows a procedure by its name, as it does from JavaScript.
   * @param {string} parameters
   */
  popArguments(parameters) {
    const values = this.popMany(parameters === "*" ? this.popInt() : parameters.length);
    const { procedures } = this.program.file;
    return values.map((value, index) =>
      parameters[index] === "p" && Number.isInteger(value) && value > 0 ? (procedures[value]?.name ?? value) : value,
    );
  }

  /** @param {number} argumentCount */
  enter(argumentCount) {
    this.pushReturn(this.base);
    this.base = this.stack.length - argumentCount;
  }

  /** @param {string} name */
  callImported(name) {
    return this.script[ssl.findProcedure(this.script, name)](...this.popMany(this.popInt()));
  }

  /** @param {Value} callee */
  findProcedure(callee) {
    const name = ssl.findProcedure(this.script, callee);
    this.push(this.program.file.procedures.findIndex((procedure) => procedure.name === name));
  }

  /**
   * @param {number} count
   * @param {string} name
   */
  checkArgumentCount(count, name) {
    ssl.findProcedure(this.script, name, count);
  }

  /**
   * @param {string} name
   * @param {Value} seconds
   */
  callAfter(name, seconds) {
    ssl.$callAfter(this.script, seconds, name);
  }

  /**
   * @param {string} name
   * @param {number} address
   */
  callWhen(name, address) {
    ssl.$callWhen(this.script, () => evaluate(this.program, this.script, address), name);
  }
}

/**
 * The value of a condition's code.
 * @type {(program: Program, script: Script, address: number) => Value}
 */
export const evaluate = (program, script, address) => ssl.drive(new Machine(program, script, address).run());
