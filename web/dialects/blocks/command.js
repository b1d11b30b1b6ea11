// Reads a command that arrives as another's parameter, by the rules that the compiler has for a line.

import { ScriptError } from "../../runtime/ssl.js";

/** @param {string} parameter */
function unquote(parameter) {
  const inside = parameter.slice(1, -1);
  const isOneString = parameter.length > 1 && parameter.startsWith('"') && parameter.endsWith('"');
  return isOneString && !inside.replaceAll('""', "").includes('"') ? inside.replaceAll('""', '"') : parameter;
}

/**
 * @param {string} text It is written as `Name (parameters)`.
 * @returns {{ name: string, parameters: string[] }}
 */
export function parseCommand(text) {
  const [, name, list] = /^(\w+)\s*(\(.*)?$/s.exec(text.trim()) ?? [];
  if (name === undefined) throw new ScriptError(`\`${text}\` is not a command`);
  if (list === undefined) return { name, parameters: [] };
  const parts = [];
  let [start, depth, isQuoted] = [1, 0, false];
  for (let at = 0; at < list.length; at++) {
    if (list[at] === '"') isQuoted = !isQuoted;
    if (isQuoted) continue;
    if (list[at] === "(") depth++;
    if (depth === 1 && (list[at] === "," || list[at] === ")")) {
      parts.push(list.slice(start, at).trim());
      start = at + 1;
    }
    if (list[at] === ")" && --depth === 0) break;
  }
  if (depth > 0 || start < list.length) throw new ScriptError(`\`${text}\` has unbalanced parentheses or quotes`);
  return { name, parameters: parts.length === 1 && parts[0] === "" ? [] : parts.map(unquote) };
}
