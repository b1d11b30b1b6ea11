// An error or a warning, with a link to its asset.

import { h } from "./dom.js";
import { link } from "./widgets.js";

/** @typedef {import("../../client/index.js").Client} Client */
/** @typedef {import("../../client/index.js").Diagnostic} Diagnostic */

/**
 * The key that a diagnostic's file is published under, as far as its name says.
 * @param {Diagnostic} diagnostic
 */
export const keyOf = ({ file }) =>
  file
    ?.toLowerCase()
    .replace(/^(?:.*\/)?([^/]*)\.(ssl|js)$/, "scripts/$1.int")
    .replace(/\.fr[1-5]$/, ".fr0")
    .replace(/\.(loom|config)$/, ".ccf")
    .replace(/\.sock$/, ".scr")
    .replace(/\.cblk$/, ".blocks");

/**
 * @param {Client} client
 * @param {Diagnostic} diagnostic
 */
export function diagnosticCard(client, diagnostic) {
  const { severity, code, message, file, line, column, offset, notes } = diagnostic;
  const place = file && file + (line ? `:${line}:${column}` : offset === undefined ? "" : `, offset ${offset}`);
  const key = keyOf(diagnostic);
  return h(
    "div",
    { class: `diagnostic ${severity}` },
    h("div", { class: "message" }, message),
    h(
      "div",
      { class: "place" },
      key && client.has(key) ? link(client, key, place, { line }) : place,
      h("code", {}, code),
    ),
    notes.map((note) => h("div", { class: "faint" }, note)),
  );
}
