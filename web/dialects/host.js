// How each of the runtimes calls the functions that a client supplies.

/**
 * @typedef {object} HostOptions
 * @property {Record<string, (...args: any[]) => any>} [functions] The client supplies these, by name.
 * @property {(name: string, args: any[]) => void} [trace] It is told of each call that goes to the client, supplied or not.
 */

export class Host {
  /** @type {Map<string, (...args: any[]) => any>} */
  #functions = new Map();
  #trace;
  #fold;

  /**
   * The functions that scripts have called but the client has not supplied. Each call was taken as 0.
   * @type {Set<string>}
   */
  missing = new Set();

  /**
   * @param {HostOptions} options
   * @param {(name: string) => string} [fold] Gives the same text for names that are the same.
   */
  constructor({ functions = {}, trace }, fold = (name) => name) {
    this.#trace = trace;
    this.#fold = fold;
    for (const [name, implementation] of Object.entries(functions)) this.register(name, implementation);
  }

  /**
   * @param {string} name
   * @param {(...args: any[]) => any} implementation
   */
  register(name, implementation) {
    this.#functions.set(this.#fold(name), implementation);
    this.missing.delete(this.#fold(name));
  }

  /** @param {string} name */
  find(name) {
    return this.#functions.get(this.#fold(name));
  }

  /**
   * @param {string} name
   * @param {any[]} args
   * @param {any} context It is passed after the arguments, and left out of a trace.
   */
  call(name, args, context) {
    this.#trace?.(name, args);
    const implementation = this.find(name);
    if (implementation) return implementation(...args, context);
    this.missing.add(this.#fold(name));
    return 0;
  }
}

/**
 * @param {{ version: number }} json
 * @param {string} what
 */
export function checkVersion({ version }, what) {
  if (version !== 1) throw new Error(`this runtime reads version 1 of ${what}, not ${version}`);
}
