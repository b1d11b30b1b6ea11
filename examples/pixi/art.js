// Loads sprite sheets, which Pixi takes as they are.

import { Assets, BufferImageSource, Texture } from "pixi.js";

/** @typedef {import("../../web/client/index.js").Point} Point */
/** @typedef {{texture: Texture, step: Point, travel: Point}} Frame */
/** @typedef {{fps: number, directions: Frame[][], repaint: ((time: number) => void)[]}} Loaded */

export class Art {
  /** @type {Map<string, Loaded>} */
  #loaded = new Map();
  #client;

  /** @param {import("../../web/client/index.js").Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** @param {string[]} keys Those that are not sprites are skipped. */
  async load(keys) {
    await Promise.all(keys.map((key) => this.#load(key)));
  }

  /** @param {string[]} changed */
  reload(changed) {
    return this.load(changed.filter((key) => this.#loaded.has(key)));
  }

  /**
   * @param {string} key
   * @param {number} [rotation]
   * @returns {Frame[]}
   */
  frames(key, rotation = 0) {
    const directions = this.#loaded.get(key)?.directions;
    return directions?.[rotation % directions.length] ?? [];
  }

  /** @param {string} key */
  fps(key) {
    return this.#loaded.get(key)?.fps ?? 10;
  }

  /** @param {number} time In milliseconds. */
  cycle(time) {
    for (const { repaint } of this.#loaded.values()) repaint.forEach((paint) => paint(time));
  }

  /** @param {string} key */
  async #load(key) {
    const entry = this.#client.entry(key);
    if (entry?.kind !== "sprite") return;
    /** @type {import("pixi.js").Spritesheet<any>} */
    const sheet = await Assets.load(this.#client.url(entry.file));
    const pages = [sheet, ...sheet.linkedSheets];
    const { fps, directions, frames, cycling } = sheet.data.meta.sprites[key];
    // A GPU texture has no palette, so the few sprites that cycle get their pixels from the client library.
    const cycled = cycling ? await this.#client.sprite(key) : undefined;

    /** @type {Loaded} */
    const loaded = { fps, directions: [], repaint: [] };
    for (let direction = 0; direction < directions; direction++) {
      let travel = { x: 0, y: 0 };
      loaded.directions[direction] = Array.from({ length: frames }, (_, index) => {
        const name = `${key}#${direction}.${index}`;
        const page = pages.find(({ textures }) => name in textures) ?? sheet;
        const { step } = page.data.frames[name];
        travel = { x: travel.x + step.x, y: travel.y + step.y };
        const texture = cycled && cyclingTexture(cycled, cycled.frame(direction, index), loaded.repaint);
        return { texture: texture ?? page.textures[name], step, travel };
      });
    }
    // A later save may have overtaken this one.
    if (this.#client.entry(key)?.file === entry.file) this.#loaded.set(key, loaded);
  }
}

/**
 * @param {import("../../web/client/index.js").Sprite} sprite
 * @param {import("../../web/client/index.js").Frame} frame
 * @param {Loaded["repaint"]} repaint
 */
function cyclingTexture(sprite, frame, repaint) {
  const { x, y, width, height } = frame;
  const resource = sprite.rgba(frame);
  const source = new BufferImageSource({ resource, width, height, format: "rgba8unorm" });
  repaint.push((time) => {
    resource.set(sprite.rgba(frame, time));
    source.update();
  });
  return new Texture({ source, defaultAnchor: { x: -x / width, y: -y / height } });
}
