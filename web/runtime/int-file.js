// Reads the tables of an `.int` file, and what its start-up code declares.

import { $float, $neg, ScriptError } from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */

const TABLE_START = 42;
const ENTRY_SIZE = 24;
/** Where the start-up code keeps the address of the code that sets up variables. */
const SETUP_POINTER = 12;

export const FLAGS = { timed: 1, conditional: 2, imported: 4, exported: 8 };
export const PUSH = { int: 0xc001, float: 0xa001, string: 0x9001 };

/**
 * @typedef {object} ProcedureEntry
 * @property {string} name In lower case.
 * @property {number} flags
 * @property {number} delay
 * @property {number} condition Its address.
 * @property {number} body Its address.
 * @property {number} parameters
 */

/** Damaged bytecode. */
export class BytecodeError extends ScriptError {
  /**
   * @param {string} problem
   * @param {number} offset
   */
  constructor(problem, offset) {
    super(`${problem}, at offset ${offset}`);
  }
}

export class IntFile {
  /** @type {ProcedureEntry[]} */
  procedures = [];
  /** @type {Value[]} */
  initialGlobals = [];
  /** @type {Map<string, Value>} */
  exports = new Map();

  /**
   * @param {Uint8Array} bytes
   * @param {(bytes: Uint8Array) => string} decode Turns the game's code page into text.
   */
  constructor(bytes, decode) {
    this.bytes = bytes;
    this.decode = decode;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    if (this.opcode(0) !== 0x8002) throw new BytecodeError("this is not a compiled script", 0);
    const count = this.word(TABLE_START);
    if (count < 1 || count > bytes.length / ENTRY_SIZE)
      throw new BytecodeError(`${count} procedures cannot fit`, TABLE_START);
    this.namesStart = TABLE_START + 4 + count * ENTRY_SIZE;
    this.stringsStart = this.namesStart + this.word(this.namesStart) + 8;
    for (let index = 0; index < count; index++) {
      const [name, flags, delay, condition, body, parameters] = [0, 4, 8, 12, 16, 20].map((field) =>
        this.word(TABLE_START + 4 + index * ENTRY_SIZE + field),
      );
      this.procedures.push({ name: this.name(name), flags, delay, condition, body, parameters });
    }
    this.codeStart = this.#readSetup(this.word(SETUP_POINTER));
  }

  /**
   * @param {number} offset
   * @param {number} size
   */
  #check(offset, size) {
    if (!(offset >= 0 && offset + size <= this.bytes.length))
      throw new BytecodeError("the file ends too early", offset);
    return offset;
  }

  /** @param {number} offset */
  opcode(offset) {
    return this.view.getUint16(this.#check(offset, 2));
  }

  /** @param {number} offset */
  word(offset) {
    return this.view.getInt32(this.#check(offset, 4));
  }

  /** @param {number} offset */
  float(offset) {
    return $float(this.view.getFloat32(this.#check(offset, 4)));
  }

  /** @param {number} start */
  #text(start) {
    const end = this.bytes.indexOf(0, this.#check(start, 1));
    if (end < 0) throw new BytecodeError("a string has no end", start);
    return this.decode(this.bytes.subarray(start, end));
  }

  /** @param {number} offset In the table of names. */
  name(offset) {
    return this.#text(this.namesStart + offset).toLowerCase();
  }

  /** @param {number} offset In the table of strings. */
  string(offset) {
    return this.#text(this.stringsStart + offset);
  }

  /**
   * Whether what is pushed at `offset` is really a name, which only the next instruction tells.
   * @param {number} offset
   */
  pushesName(offset) {
    const next = this.opcode(offset + 6);
    return next >= 0x8014 && next <= 0x8016;
  }

  /**
   * The value that the instruction at `offset` pushes, if it is a push.
   * @param {number} offset
   * @returns {Value | undefined}
   */
  pushed(offset) {
    switch (this.opcode(offset)) {
      case PUSH.int:
        return this.pushesName(offset) ? this.name(this.word(offset + 2)) : this.word(offset + 2);
      case PUSH.float:
        return this.float(offset + 2);
      case PUSH.string:
        return this.pushesName(offset) ? this.name(this.word(offset + 2)) : this.string(this.word(offset + 2));
      default:
        return undefined;
    }
  }

  /**
   * Follows the set-up code to its jump to `start`, and returns the address after that.
   * @param {number} offset
   */
  #readSetup(offset) {
    const stack = this.initialGlobals;
    for (;;) {
      const [opcode, value] = [this.opcode(offset), this.pushed(offset)];
      if (value !== undefined) stack.push(value);
      else if (opcode === 0x8016) this.exports.set(stack.pop(), 0);
      else if (opcode === 0x8015) this.exports.set(stack.pop(), stack.pop());
      else if (opcode === 0x8046) stack.push($neg(stack.pop()));
      else if (opcode === 0x8017 || opcode === 0x8004) stack.splice(-2);
      else if (opcode !== 0x802c && opcode !== 0x8003)
        throw new BytecodeError("the set-up code has an unexpected instruction", offset);
      offset += value === undefined ? 2 : 6;
      if (opcode === 0x8004) return offset;
    }
  }

  /** The variables that the code reads or writes but does not export. */
  imports() {
    /** @type {Set<string>} */
    const names = new Set();
    for (let offset = this.codeStart; offset + 8 <= this.bytes.length;) {
      const opcode = this.opcode(offset);
      if ((opcode === PUSH.string || opcode === PUSH.int) && this.pushesName(offset))
        names.add(this.name(this.word(offset + 2)));
      offset += (opcode & 0x3ff) === 1 ? 6 : 2;
    }
    return [...names].filter((name) => !this.exports.has(name));
  }

  /**
   * The globals' own names if the table tells them apart from unused imports, else `var_0` and so on.
   * @param {string[]} imports
   */
  globalNames(imports) {
    const others = new Set([...this.procedures.map(({ name }) => name), ...this.exports.keys(), ...imports]);
    const names = [];
    for (
      let offset = 4;
      this.namesStart + offset < this.stringsStart - 4;
      offset += 2 + this.opcode(this.namesStart + offset)
    ) {
      names.push(this.name(offset + 2));
    }
    const left = [...new Set(names)].filter((name) => !others.has(name));
    return this.initialGlobals.map((_, index) =>
      left.length === this.initialGlobals.length ? left[index] : `var_${index}`,
    );
  }
}
