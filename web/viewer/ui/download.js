// Hands the user a file that the page has made.

import { h } from "./dom.js";

/** @type {(name: string, text: string) => void} */
export function downloadText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
