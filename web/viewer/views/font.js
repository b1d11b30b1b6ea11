// A font: a line to type in, and every glyph.

import { live } from "../shell/context.js";
import { fill, h, penOf } from "../ui/dom.js";
import { count, spacer, toolbar } from "../ui/widgets.js";

/** @typedef {import("../../client/types.js").Shapes["font"]} Font */

const SAMPLE = "The quick brown fox jumps over the lazy dog. 0123456789";
const SCALE = 2;

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, params, root } = context;
  const [line, glyphs, facts] = [
    h("div", { class: "specimen" }),
    h("div", { class: "glyphs" }),
    h("span", { class: "faint" }),
  ];
  const text = h("input", { value: params.get("text") ?? SAMPLE, "aria-label": "Text", size: 60 });

  async function gather() {
    /** @type {Font} */
    const font = await client.load(key);
    const atlas = h("img", {
      src: new URL(encodeURIComponent(font.pages[0]), client.url(client.entry(key)?.file ?? "")),
    });
    await atlas.decode();
    return { font, atlas };
  }

  fill(root, toolbar(text, spacer(), facts), h("div", { class: "scroll prose" }, line, glyphs));
  return live(context, gather, ({ font, atlas }) => {
    const typeset = () => fill(line, written(font, atlas, text.value));
    text.oninput = () => (params.set({ text: text.value }), typeset());
    typeset();
    const cells = font.chars.map(({ id, code }) =>
      h("div", { title: String.fromCodePoint(id) }, written(font, atlas, String.fromCodePoint(id)), code),
    );
    fill(glyphs, cells);
    fill(facts, `${count(font.chars.length, "glyph")} · lines of ${font.common.lineHeight} pixels`);
  })();
}

/**
 * @param {Font} font
 * @param {HTMLImageElement} atlas
 * @param {string} text
 */
function written({ chars, common }, atlas, text) {
  const found = [...text].flatMap((letter) => chars.find(({ id }) => id === letter.codePointAt(0)) ?? []);
  const width = found.reduce((sum, { xadvance }) => sum + xadvance, 1);
  const canvas = h("canvas", { width, height: common.lineHeight, style: `width: ${width * SCALE}px` });
  let left = 0;
  for (const { x, y, width, height, xoffset, yoffset, xadvance } of found) {
    penOf(canvas).drawImage(atlas, x, y, width, height, left + xoffset, yoffset, width, height);
    left += xadvance;
  }
  return canvas;
}
