// A picture or a mask.

import { follow, numberParam } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { segments, spacer, toolbar } from "../ui/widgets.js";
import { ZOOMS } from "./sprite-stage.js";

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, params, root } = context;
  const facts = h("span", { class: "faint" });
  const image = h("img", { alt: key, onload: layOut });

  function layOut() {
    const zoom = numberParam(context, "zoom");
    image.style.width = zoom ? `${image.naturalWidth * zoom}px` : "";
    image.className = zoom ? "" : "fitted";
    const legend = client.entry(key)?.kind === "mask" && " · white is blocked";
    fill(facts, `${image.naturalWidth} × ${image.naturalHeight}`, legend);
  }

  function update() {
    const url = client.url(client.entry(key)?.file ?? "");
    // An image that failed to load has no width, and gets another try.
    if (image.src !== url || (image.complete && image.naturalWidth === 0)) image.src = url;
  }

  const zooms = segments("Zoom", ZOOMS, numberParam(context, "zoom") ?? 0, (zoom) => (params.set({ zoom }), layOut()));
  follow(context, update);
  fill(root, toolbar(zooms.element, spacer(), facts), h("div", { class: "stage picture-frame" }, image));
}
