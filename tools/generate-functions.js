// Gives the compiler's table of engine functions to the runtime, as a module. Importing the JSON itself would
// need import attributes, which older browsers and bundlers refuse.

import fs from "node:fs";

const DATA = "crates/ssl/src/engine-functions.json";

/** @typedef {{ opcode: string, name: string, parameters: string, use: string, traits: string[] }} Row */

/** @param {Row} row */
function literal({ opcode, name, parameters, use, traits }) {
  return `{ opcode: 0x${opcode}, ${JSON.stringify({ name, parameters, returns: use !== "action", traits }).slice(1)}`;
}

/** The text of web/runtime/functions.js, before it is formatted. */
export function functionsModule() {
  /** @type {{ functions: Row[], metarules: string[] }} */
  const { functions, metarules } = JSON.parse(fs.readFileSync(new URL(`../${DATA}`, import.meta.url), "utf8"));
  return `// Generated from ${DATA} by \`node tools/generate-types.js\`. Do not edit.

/**
 * @typedef {object} EngineFunction
 * @property {number} opcode
 * @property {string} name
 * @property {string} parameters Each letter is an argument: \`v\` is a value and \`p\` a procedure. \`*\` is any number.
 * @property {boolean} returns Whether it leaves a value.
 * @property {string[]} traits It \`blocks\` if it may pause the script. A \`query\` or \`pure\` one changes nothing.
 */

/** @type {EngineFunction[]} */
export const FUNCTIONS = [${functions.map(literal)}];

/** The names that \`sfall_funcN\` takes. */
export const METARULES = ${JSON.stringify(metarules)};
`;
}
