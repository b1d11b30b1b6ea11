// A palette's 256 colours, and the cycles that the engine lays over it.

import { eachFrame, fill, h } from "../ui/dom.js";
import { fields, spaced } from "../ui/fields.js";
import { section, toggle, toolbar } from "../ui/widgets.js";

/** @param {number[]} color */
const css = (color) => `#${color.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;

/** @param {import("../shell/context.js").Context} context */
export function show({ client, key, params, root, signal, watch }) {
  /** @type {import("../../client/types.js").Palette | undefined} */
  let palette;
  // Other palettes belong to still pictures, in which these entries are ordinary colours.
  let isCycling = (params.get("cycle") ?? (key.endsWith("color.pal") ? "1" : "0")) === "1";
  const [chosen, cycles] = [h("div"), h("div")];
  const swatches = Array.from({ length: 256 }, (_, index) =>
    h("button", { "aria-label": `Index ${index}`, onclick: () => (params.set({ index }), update()) }, index),
  );

  /** @type {(index: number, color: number[]) => void} */
  function paint(index, color) {
    const isLight = 0.3 * color[0] + 0.6 * color[1] + 0.1 * color[2] > 128;
    Object.assign(swatches[index].style, { background: css(color), color: isLight ? "#000a" : "#fff9" });
  }

  function update() {
    if (!palette) return;
    const index = Number(params.get("index")) & 0xff;
    const color = palette.colors[index];
    palette.colors.forEach((one, at) => paint(at, one));
    swatches.forEach((swatch, at) => (swatch.ariaPressed = String(at === index)));
    const facts = { colour: css(color), "red, green, blue": color };
    const sample = h("div", { class: "sample", style: `background: ${css(color)}` });
    fill(chosen, h("header", {}, h("h2", {}, `Index ${index}`)), sample, fields(client, facts));
    const ranges = palette.cycles.map(({ name, first, count, step_ms }) => [
      spaced(name),
      `${first}${count > 1 ? `–${first + count - 1}` : ""}, every ${step_ms} ms`,
    ]);
    fill(cycles, section("Cycles", fields(client, Object.fromEntries(ranges))));
  }

  eachFrame(signal, (time) => {
    for (const { first, count, step_ms, colors } of (isCycling && palette?.cycles) || []) {
      const back = colors.length - (Math.floor(time / step_ms) % colors.length);
      for (let index = 0; index < count; index++) paint(first + index, colors[(index + back) % colors.length]);
    }
  });
  watch(key, (loaded) => ((palette = loaded), update()));
  const cycling = toggle("Cycle", isCycling, (isOn) => (params.set({ cycle: Number((isCycling = isOn)) }), update()));
  const grid = h("div", { class: "scroll" }, h("div", { class: "swatches" }, swatches));
  fill(root, toolbar(cycling), h("div", { class: "split" }, grid, h("aside", { class: "panel" }, chosen, cycles)));
}
