// Small pictures of assets.

import { fill, h, penOf } from "./dom.js";
import { seal } from "./patch.js";
import { kindDot } from "./widgets.js";

/** @typedef {import("../../client/index.js").Client} Client */
/** @typedef {import("../../client/index.js").Sprite} Sprite */
/** @typedef {import("../../client/index.js").Frame} Frame */

/** The direction in which a critter faces the viewer. */
export const SOUTH_EAST = 2;

/**
 * @param {Sprite} sprite
 * @param {Frame} frame
 * @param {number} [time]
 * @param {HTMLCanvasElement} [canvas] A canvas to use again, in place of a new one.
 */
export function frameCanvas(sprite, frame, time = 0, canvas = h("canvas")) {
  Object.assign(canvas, { width: Math.max(frame.width, 1), height: Math.max(frame.height, 1) });
  if (frame.width * frame.height > 0)
    penOf(canvas).putImageData(new ImageData(sprite.rgba(frame, time), frame.width), 0, 0);
  return canvas;
}

/**
 * A box that fills with the asset's picture, if it has one.
 * @param {Client} client
 * @param {string | null | undefined} key
 */
export function thumbnail(client, key) {
  const box = h("span", { class: "thumbnail" });
  const entry = key ? client.entry(key) : undefined;
  const showKind = () => fill(box, kindDot(entry?.kind ?? "none"));
  // A box whose picture failed to load matches no other, so the next redraw tries again.
  const giveUp = () => seal(showKind());
  // It waits for a frame, so that what is scrolled straight past is never fetched.
  requestAnimationFrame(() => {
    if (box.isConnected) picture(client, key).then((found) => (found ? fill(box, found) : showKind()), giveUp);
    else giveUp();
  });
  const art = entry?.kind === "proto" ? entry.imports.map((used) => client.entry(used)?.file) : [];
  return seal(box, ["thumbnail", entry?.file, key, ...art].join());
}

/**
 * @param {Client} client
 * @param {string | null | undefined} key
 * @returns {Promise<HTMLElement | undefined>}
 */
async function picture(client, key) {
  const entry = key ? client.entry(key) : undefined;
  if (!key || !entry) return undefined;
  if (entry.kind === "sprite") {
    const sprite = await client.sprite(key);
    return frameCanvas(sprite, sprite.frame(SOUTH_EAST));
  }
  if (entry.kind === "proto") {
    const [{ inventory_art, art }] = Object.values(await client.load(key));
    return (await picture(client, inventory_art)) ?? picture(client, art);
  }
  const image = [entry.file, ...entry.assets].find((path) => path.endsWith(".png"));
  if (!image) return undefined;
  const element = h("img", { src: client.url(image), alt: "" });
  await element.decode();
  return element;
}
