// A record as names and values.

import { h } from "./dom.js";
import { link } from "./widgets.js";

/** @typedef {import("../../client/index.js").Client} Client */

const KEY_FIELD = /(^|_)(art|script|proto)$/;
const BITS_FIELD = /(^|_)(fid|flags)$/;
/** @type {Record<string, string | undefined>} The number in each of these fields is a row of that table. */
const TABLE_OF_FIELD = { ai_packet: "data/ai.txt", map: "data/maps.txt" };

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {number} value */
export const hex = (value) => `0x${(value >>> 0).toString(16).toUpperCase().padStart(8, "0")}`;

/**
 * Records nest, keys become links, and a node is shown as it is. Null and undefined are left out.
 * @param {Client} client
 * @param {object} record
 * @returns {HTMLElement}
 */
export function fields(client, record) {
  const given = Object.entries(record).filter(([, value]) => value !== null && value !== undefined);
  const row = (/** @type {[string, any]} */ [name, value]) =>
    h(
      "div",
      { class: isRecord(value) && "nested" },
      h("dt", {}, spaced(name)),
      h("dd", {}, shown(client, name, value)),
    );
  return h("dl", { class: "fields" }, given.map(row));
}

/**
 * Whether a value needs rows of its own.
 * @param {unknown} value
 * @returns {boolean}
 */
export const isRecord = (value) =>
  Array.isArray(value) ? value.some(isRecord) : typeof value === "object" && value !== null && !(value instanceof Node);

/**
 * @param {Client} client
 * @param {string} name
 * @param {any} value
 */
function shown(client, name, value) {
  if (value instanceof Node) return value;
  if (isRecord(value)) return fields(client, value);
  if (Array.isArray(value)) return value.join(", ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string" && KEY_FIELD.test(name)) return link(client, value);
  const table = Object.hasOwn(TABLE_OF_FIELD, name) && TABLE_OF_FIELD[name];
  if (table && value >= 0 && client.has(table)) return link(client, table, value, { row: value });
  if (value === 0 || value === -1) return h("span", { class: "faint" }, value);
  return typeof value === "number" && BITS_FIELD.test(name) ? hex(value) : String(value);
}
