// A reference in words, with a link to its very line, hex or row.

import { hexCenter } from "../../client/geometry.js";
import { hex as asBits, spaced } from "../ui/fields.js";
import { folderOf, nameOf } from "../ui/route.js";
import { count } from "../ui/widgets.js";
import { numberOf } from "./things.js";

/** @typedef {import("../shell/context.js").Shared} Shared */
/** @typedef {import("../shell/references.js").Reference} Reference */
/** @typedef {import("../shell/references.js").Answer} Answer */
/** @typedef {import("../ui/route.js").Parameters} Parameters */

/** @type {[RegExp, string][]} A line of `worldmap.txt` shows in this view, by the way that it starts. */
const WORLD_LINES = [
  [/^type_/i, "groups"],
  [/^(enc_|maps)/i, "encounters"],
  [/^map_/i, "terrains"],
];

/** @type {(reference: Reference, thing: string) => Parameters} */
function onMap({ elevation, hex }, thing) {
  if (hex === undefined) return {};
  // The map's search lists all the objects that have a pid, a prototype or a script, and not only the first.
  const filter = thing.startsWith("pid:") ? numberOf(thing) : /\.(pro|int)$/.test(thing) ? thing : hex;
  return { elevation, ...(hex >= 0 && { ...hexCenter(hex), filter }) };
}

/** @type {(shared: Shared, key: string, reference: Reference, thing: string) => Parameters} */
function parametersOf({ client }, key, reference, thing) {
  const { role, file, line, text, procedure } = reference;
  switch (client.entry(key)?.kind) {
    case "script":
      if (line === undefined) return { procedure };
      return { view: "script", source: /\.ssl$/i.test(file) ? undefined : file.toLowerCase(), line };
    case "map":
      return onMap(reference, thing);
    case "text":
      return { row: /\{\s*(\d+)\s*\}/.exec(text ?? "")?.[1].replace(/^0+(?=\d)/, "") };
    case "vars":
      return numberOf(thing) === undefined ? { filter: /\w+/.exec(text ?? "")?.[0] } : { row: numberOf(thing) };
    case "list":
      return { row: line && (folderOf(key).startsWith("art/") ? line - 1 : line) };
    case "proto":
      return {};
    case "world-map": {
      const [, view] = WORLD_LINES.find(([start]) => start.test(text ?? "")) ?? [];
      return view ? { view, with: thing } : {};
    }
    default:
      // Any other user is one of the world's tables, whose published rows have no line numbers.
      return role === "define" ? { row: numberOf(thing) } : { with: thing };
  }
}

/** @type {(shared: Shared, reference: Reference, thing: string, label?: string) => import("../ui/words.js").Words[0]} */
export function placeMention(shared, reference, thing, label) {
  const { key, file, line } = reference;
  const place = line === undefined ? file : `${file}:${line}`;
  if (!key) return nameOf(place);
  const own = line === undefined ? shared.catalog.titleOf(key) : nameOf(place);
  const isInHeader = /\.h$/i.test(file);
  // Every language has a file of this name.
  const language = /^text\/([^/]+)\//.exec(key)?.[1];
  return {
    label: label ?? (isInHeader ? `${own} in ${nameOf(key)}` : language ? `${own}, ${language}` : own),
    key,
    parameters: parametersOf(shared, key, reference, thing),
    title: place,
    isMissing: !shared.client.has(key),
  };
}

/** @param {Reference} reference */
export function actionText({ action, value = 0 }) {
  return action ? `${action.replace("-", " ")} ${action.endsWith("bits") ? asBits(value) : value}` : "";
}

/** @param {Reference} reference It gives the source's line, or says where in a binary file the use is. */
export function contextText({ text, elevation, hex, times = 1, field, procedure }) {
  if (hex !== undefined)
    return `${times > 1 ? `${count(times, "object")}, the first on ` : ""}hex ${hex}, elevation ${elevation}`;
  return text ?? (procedure ? `in ${procedure}` : spaced(field ?? ""));
}

/** @param {Answer} answer It says why the list may be short of some uses. */
export const doubtsAbout = ({ unresolved, unread }) =>
  [
    unresolved > 0 && `${count(unresolved, "use")} with a computed number may also mean this.`,
    unread > 0 && `The uses in ${count(unread, "asset")} are unknown, because of an error or JavaScript.`,
  ]
    .filter(Boolean)
    .join(" ");
