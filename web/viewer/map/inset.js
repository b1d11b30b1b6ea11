// A second map on a page, whose camera and switches stay out of the URL.

import { h } from "../ui/dom.js";
import { toolbar } from "../ui/widgets.js";
import { MapCanvas } from "./canvas.js";

/**
 * Put its element on the page before giving the canvas a map.
 * @param {import("../shell/context.js").Context} context
 * @param {AbortSignal} signal
 * @param {string} [title]
 */
export function insetMap(context, signal, title) {
  const canvas = new MapCanvas({ ...context, signal, params: { get: () => undefined, set() {} } }, { animate: false });
  const bar = toolbar(title && h("strong", {}, title), canvas.controls);
  return {
    canvas,
    element: h("div", { class: "column inset", role: "group", "aria-label": title }, bar, canvas.element),
  };
}
