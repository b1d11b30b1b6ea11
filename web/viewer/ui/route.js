// The viewer's URLs have the form `#/<key>?<state of the view>`.

import { normalizeKey } from "../../client/resolve.js";

/** @typedef {Record<string, string | number | undefined>} Parameters */

/**
 * @param {string} key
 * @param {Parameters} [parameters] Those that are undefined are left out.
 */
export function href(key, parameters = {}) {
  const given = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, `${value}`]],
  );
  const query = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
  return `#/${key.split("/").map(encodeURIComponent).join("/")}${query}`;
}

export function currentRoute() {
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  // Unlike decodeURIComponent, this does not throw at a stray `%`.
  const key = new URLSearchParams(`key=${path.replace(/[+&]/g, encodeURIComponent)}`).get("key") ?? "";
  return { key: normalizeKey(key), parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** @param {string} key */
export const folderOf = (key) => key.replace(/[^/]*\/?$/, "");

/** @param {string} key */
export const nameOf = (key) => key.slice(folderOf(key).length).replace(/\/$/, "");
