// Text with links in it, as plain data, so that a table can compare it and search it.

import { h } from "./dom.js";
import { href } from "./route.js";

/**
 * @typedef {object} Mention
 * @property {string} label
 * @property {string} key
 * @property {import("./route.js").Parameters} [parameters]
 * @property {string} [title] It gives the number behind the label, or says why the link is grey.
 * @property {string} [thing] The index knows it in this form, such as `gvar:12`.
 * @property {boolean} [isMissing]
 */

/** @typedef {(string | Mention)[]} Words */

/** @param {Mention} mention */
const mentionLink = ({ label, key, parameters, title, isMissing }) =>
  h("a", { href: href(key, parameters), class: isMissing && "missing", title }, label);

/** @param {Words} words */
export const written = (words) =>
  h(
    "span",
    { class: "words" },
    words.map((word) => (typeof word === "string" ? word : mentionLink(word))),
  );

/** @param {Words} words */
export const plainText = (words) => words.map((word) => (typeof word === "string" ? word : word.label)).join("");

/** @type {(items: Words[], separator: string) => Words} */
export const joined = (items, separator) => items.flatMap((item, at) => (at > 0 ? [separator, ...item] : item));
