// Reads the tables of an `.int` file, and what its start-up code declares.

import { $float, $neg, ScriptError } from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */

const TABLE_START = 42;
const ENTRY_SIZE = 24;
/** Where the start-up code keeps the address of the code that sets up variables. */
const SETUP_POINTER = 12;
/** Texts may share bytes, but if all did, a small file could decode to gigabytes. */
const MOST_OVERLAP = 4;

export const FLAGS = { timed: 1, conditional: 2, imported: 4, exported: 8 };
const PUSH = { int: 0xc001, float: 0xa001, string: 0x9001 };
const OP = {
  startCritical: 0x8002,
  endCritical: 0x8003,
  jump: 0x8004,
  fetchExternal: 0x8014,
  storeExternal: 0x8015,
  exportVariable: 0x8016,
  exportProcedure: 0x8017,
  markGlobals: 0x802c,
  negate: 0x8046,
};

/**
 * @typedef {object} ProcedureEntry
 * @property {string} name In lower case.
 * @property {number} flags
 * @property {number} delay
 * @property {number} condition Its address.
 * @property {number} body Its address.
 * @property {number} parameters
 */

/**
 * Code page 1252. Without `stream`, Node 20 reads it as Latin-1.
 * @param {Uint8Array} bytes
 */
export const decodeWestern = (bytes) => new TextDecoder("cp1252").decode(bytes, { stream: true });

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
  /** @type {Record<number, string>} By offset in their table. */
  #names = {};
  /** @type {Record<number, string>} */
  #strings = {};
  #bytesDecoded = 0;

  /**
   * @param {Uint8Array} bytes
   * @param {(bytes: Uint8Array) => string} decode Turns the game's code page into text.
   */
  constructor(bytes, decode) {
    this.bytes = bytes;
    this.decode = decode;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    if (this.opcode(0) !== OP.startCritical) throw new BytecodeError("this is not a compiled script", 0);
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
    this.#bytesDecoded += end - start;
    if (this.#bytesDecoded > MOST_OVERLAP * this.bytes.length) throw new BytecodeError("its texts overlap", start);
    return this.decode(this.bytes.subarray(start, end));
  }

  /** @param {number} offset In the table of names. */
  name(offset) {
    return (this.#names[offset] ??= this.#text(this.namesStart + offset).toLowerCase());
  }

  /** @param {number} offset In the table of strings. */
  string(offset) {
    return (this.#strings[offset] ??= this.#text(this.stringsStart + offset));
  }

  /**
   * Whether what is pushed at `offset` is really a name, which only the next instruction tells.
   * @param {number} offset
   */
  pushesName(offset) {
    const next = this.opcode(offset + 6);
    return next >= OP.fetchExternal && next <= OP.exportVariable;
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
    const popName = () => {
      const name = stack.pop();
      if (typeof name !== "string") throw new BytecodeError("the set-up code exports a variable with no name", offset);
      return name;
    };
    for (;;) {
      const [opcode, value] = [this.opcode(offset), this.pushed(offset)];
      if (value !== undefined) stack.push(value);
      else if (opcode === OP.exportVariable) this.exports.set(popName(), 0);
      else if (opcode === OP.storeExternal) this.exports.set(popName(), stack.pop() ?? 0);
      else if (opcode === OP.negate) stack.push($neg(stack.pop()));
      else if (opcode === OP.exportProcedure || opcode === OP.jump) stack.splice(-2);
      else if (opcode !== OP.markGlobals && opcode !== OP.endCritical)
        throw new BytecodeError("the set-up code has an unexpected instruction", offset);
      offset += value === undefined ? 2 : 6;
      if (opcode === OP.jump) return offset;
    }
  }

  /** The variables that the code reads or writes but does not export. */
  imports() {
    /** @type {Set<string>} */
    const names = new Set();
    // Reading starts afresh at each procedure, so that data between them cannot hide one.
    const bodies = this.procedures.map(({ body }) => body).filter((body) => body > this.codeStart);
    const starts = [this.codeStart, ...bodies].sort((a, b) => a - b);
    starts.forEach((start, index) => {
      const end = Math.min(starts[index + 1] ?? Infinity, this.bytes.length);
      for (let offset = start; offset + 8 <= end;) {
        const opcode = this.opcode(offset);
        if ((opcode === PUSH.string || opcode === PUSH.int) && this.pushesName(offset))
          names.add(this.name(this.word(offset + 2)));
        offset += (opcode & 0x3ff) === 1 ? 6 : 2;
      }
    });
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
