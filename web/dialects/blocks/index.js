// The runtime for command blocks: one entry point that finds each command's handler by name.

import { ScriptError } from "../../runtime/ssl.js";
import { Host, checkVersion } from "../host.js";
import { Limits } from "../limits.js";
import { parseCommand } from "./command.js";

export { ScriptError };

/**
 * @typedef {{ name: string, parameters: string[], line: number }} Command
 * @typedef {{ version: number, blocks: Record<string, Record<string, Command[]>> }} BlocksFile
 * @typedef {(parameters: string[], blocks: Blocks) => number | boolean | void} Handler
 */

/** A message names at most this many of the innermost blocks. */
const CHAIN_SHOWN = 8;

/** A handler failed, or a limit was reached. */
export class BlockError extends ScriptError {
  /**
   * @param {unknown} cause
   * @param {string[]} chain The blocks that were running, outermost first, each with its line.
   */
  constructor(cause, chain) {
    const shown = chain.length > CHAIN_SHOWN ? ["...", ...chain.slice(-CHAIN_SHOWN)] : chain;
    super(`in ${shown.join(" -> ")}: ${cause instanceof Error ? cause.message : cause}`);
    this.cause = cause;
    this.chain = chain;
  }
}

/**
 * @param {string} text
 * @param {Blocks} blocks
 */
function flagNumber(text, blocks) {
  const number = /^\+?\d+$|\)$/.test(text) ? blocks.evaluate(text) : -1;
  if (number < 0) throw new ScriptError(`\`${text}\` is not the number of a flag`);
  return number;
}

/**
 * Each command has its name, the least and most parameters that it takes, and its handler.
 * @type {[string, number, number, Handler][]}
 */
const BUILT_IN = [
  ["SetFlag", 1, 1, ([flag], blocks) => Boolean(blocks.flags.add(flagNumber(flag, blocks)))],
  ["ClearFlag", 1, 1, ([flag], blocks) => void blocks.flags.delete(flagNumber(flag, blocks))],
  ["GetFlag", 1, 1, ([flag], blocks) => blocks.flags.has(flagNumber(flag, blocks))],
  ["Not", 1, 1, ([test], blocks) => blocks.evaluate(test) === 0],
  ["If", 2, 3, ([test, then, otherwise = ""], blocks) => blocks.evaluate(blocks.evaluate(test) ? then : otherwise)],
  ["Call", 2, 2, ([type, name], blocks) => blocks.run(type, name)],
  [
    "While",
    2,
    2,
    ([test, body], blocks) => {
      let value = 0;
      while (blocks.evaluate(test)) value = blocks.evaluate(body);
      return value;
    },
  ],
];

/**
 * The name of a tile's block: its x, then its y, two digits each.
 * @param {number} x
 * @param {number} y
 */
export const tileName = (x, y) => [x, y].map((number) => String(number).padStart(2, "0")).join("");

export class Blocks {
  /**
   * The numbers of the flags that are set.
   * @type {Set<number>}
   */
  flags = new Set();
  /** @type {Map<string, Map<string, Command[]>>} */
  #index = new Map();
  #host;
  #limits;
  /** @type {{ type: string, name: string, line: number }[]} */
  #running = [];

  /**
   * @param {BlocksFile[]} files
   * @param {import("../host.js").HostOptions & { stepLimit?: number }} options `functions` are the handlers.
   */
  constructor(files = [], { functions = {}, trace, stepLimit } = {}) {
    this.#host = new Host({ trace }, (name) => name.toLowerCase());
    this.#limits = new Limits(stepLimit);
    for (const [name, least, most, handler] of BUILT_IN) {
      this.register(name, (parameters, blocks) => {
        if (parameters.length >= least && parameters.length <= most) return handler(parameters, blocks);
        throw new ScriptError(`\`${name}\` cannot take ${parameters.length} parameters`);
      });
    }
    for (const [name, handler] of Object.entries(functions)) this.register(name, handler);
    for (const file of files) this.load(file);
  }

  /** The commands, in lower case, that were used but have no handler. */
  get missing() {
    return this.#host.missing;
  }

  /**
   * Adds a file's blocks, in place of any with the same type and name.
   * @param {BlocksFile} file
   */
  load(file) {
    checkVersion(file, "command blocks");
    for (const [type, named] of Object.entries(file.blocks)) {
      this.#index.set(type, new Map([...(this.#index.get(type) ?? []), ...Object.entries(named)]));
    }
  }

  /**
   * @param {string} name It may be in any letter case.
   * @param {Handler} handler
   */
  register(name, handler) {
    this.#host.register(name, handler);
  }

  /**
   * @param {string} type
   * @param {string} name
   */
  has(type, name) {
    return this.#index.get(type)?.has(name) ?? false;
  }

  /**
   * Raises an event. Returns the value of the block's last command, or 0 if there is none or no such block.
   * @param {string} type
   * @param {string} name
   * @returns {number}
   */
  run(type, name) {
    const frame = { type, name, line: 0 };
    this.#running.push(frame);
    try {
      return this.#limits.step(name, () => {
        let value = 0;
        for (const command of this.#index.get(type)?.get(name) ?? []) {
          frame.line = command.line;
          value = this.execute(command.name, command.parameters);
        }
        return value;
      });
    } catch (error) {
      const chain = () => this.#running.map((frame) => `${frame.type} ${frame.name} (line ${frame.line})`);
      throw error instanceof BlockError ? error : new BlockError(error, chain());
    } finally {
      this.#running.pop();
    }
  }

  /**
   * The entry point, for scripts and for the client alike. Returns what the handler does.
   * @param {string} name
   * @param {string[]} parameters
   * @returns {number}
   */
  execute(name, parameters = []) {
    return this.#limits.step(name, () => Number(this.#host.call(name, [[...parameters]], this) ?? 0));
  }

  /**
   * The value of a parameter that is a number or a command. Empty text is 0.
   * @param {string} text
   * @returns {number}
   */
  evaluate(text) {
    if (/^([+-]?\d+)?$/.test(text)) return this.#limits.step(text, () => Number(text));
    const { name, parameters } = parseCommand(text);
    return this.execute(name, parameters);
  }
}
