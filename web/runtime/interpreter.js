// Gives `.int` bytecode the same interface as a compiled module.

import { BytecodeError, decodeWestern, FLAGS, IntFile } from "./int-file.js";
import { evaluate, Machine, STACK_LIMIT } from "./machine.js";
import { $script, ScriptError } from "./ssl.js";

/** @typedef {import("./ssl.js").Value} Value */
/** @typedef {import("./ssl.js").Script} Script */

const DEFAULT_STEP_LIMIT = 10_000_000;
/** No compiler allows these. `await` would call a script's `then`, and the runtime calls the others on a script. */
const RESERVED_NAMES = [
  "then",
  "dude_obj",
  "get_critter_stat",
  "has_trait",
  "gsay_end",
  "set_global_var",
  "set_local_var",
  "set_map_var",
];

/**
 * @param {import("./machine.js").Program} program
 * @param {import("./int-file.js").ProcedureEntry} entry
 */
function procedure(program, { body, parameters }) {
  if (parameters < 0 || parameters > STACK_LIMIT)
    throw new BytecodeError(`a procedure cannot take ${parameters} arguments`, body);
  /** @type {(this: Script, ...args: Value[]) => Generator<Value, Value, Value>} */
  const run = function* (...args) {
    const machine = new Machine(program, this, body);
    machine.stack.push(...Array.from({ length: parameters }, (_, index) => args[index] ?? 0), parameters);
    return yield* machine.run();
  };
  return Object.defineProperty(run, "length", { value: parameters });
}

/**
 * Gives what the default export of the same script's module would be.
 * @param {Uint8Array} bytes
 * @param {object} [options]
 * @param {(bytes: Uint8Array) => string} [options.decode] By default, code page 1252.
 * @param {number} [options.stepLimit] Instructions in one call from the host.
 */
export function loadBytecode(bytes, { decode = decodeWestern, stepLimit = DEFAULT_STEP_LIMIT } = {}) {
  const file = new IntFile(bytes, decode);
  const imports = file.imports();
  const [globals, externals] = [file.globalNames(imports), new Set([...imports, ...file.exports.keys()])];
  const program = { file, globals, externals, stepLimit };
  const entries = file.procedures.slice(1);
  const variables = new Set([...globals, ...externals]);
  const twin = entries.find(({ name }) => variables.has(name));
  if (twin) throw new ScriptError(`"${twin.name}" names both a procedure and a variable`);
  const reserved = [...variables, ...entries.map(({ name }) => name)].find((name) => RESERVED_NAMES.includes(name));
  if (reserved) throw new ScriptError(`the name "${reserved}" is reserved`);

  const having = (/** @type {number} */ flag) => entries.filter(({ flags }) => flags & flag);
  const defined = entries.filter(({ flags }) => !(flags & FLAGS.imported));
  /** @type {(address: number) => (this: Script) => Value} */
  const condition = (address) =>
    function () {
      return evaluate(program, this, address);
    };
  return $script({
    variables: Object.fromEntries(globals.map((name, index) => [name, file.initialGlobals[index]])),
    exports: Object.fromEntries(file.exports),
    imports,
    exportedProcedures: having(FLAGS.exported).map(({ name }) => name),
    importedProcedures: having(FLAGS.imported).map(({ name }) => name),
    delays: Object.fromEntries(having(FLAGS.timed).map(({ name, delay }) => [name, delay])),
    conditions: Object.fromEntries(having(FLAGS.conditional).map((entry) => [entry.name, condition(entry.condition)])),
    procedures: Object.fromEntries(defined.map((entry) => [entry.name, procedure(program, entry)])),
  });
}
