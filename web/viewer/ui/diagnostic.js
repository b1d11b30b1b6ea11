// An error or a warning, with a link to its asset.

import { h } from "./dom.js";
import { href } from "./route.js";

/** @typedef {import("../../client/index.js").Diagnostic} Diagnostic */

/**
 * The key that a source file is published under, as far as its name says.
 * @param {string} file
 */
export const keyOfSource = (file) =>
  file
    .toLowerCase()
    .replace(/^(?:.*\/)?([^/]*)\.(ssl|js)$/, "scripts/$1.int")
    .replace(/\.(map|pro|frm)(\.json|\.png|\/.*)$/, ".$1")
    .replace(/\.fr[1-5]$/, ".fr0")
    .replace(/\.(loom|config)$/, ".ccf")
    .replace(/\.sock$/, ".scr")
    .replace(/\.cblk$/, ".blocks");

/** @param {Diagnostic} diagnostic */
export const keyOf = ({ file }) => (file ? keyOfSource(file).replaceAll("\\", "/") : undefined);

/** @param {Diagnostic} diagnostic */
export function diagnosticCard(diagnostic) {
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
      // A file that is no asset has a page too, which says what it keeps from building.
      key && h("a", { href: href(key, { line }) }, place),
      h("code", {}, code),
    ),
    notes.map((note) => h("div", { class: "faint" }, note)),
  );
}
