// Fonts and Tiled maps, in the engines that the manual names.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { NEEDS_BROWSER, oneBrowser } from "../support/browser.js";
import { Project, repository } from "../support/project.js";

const openPage = oneBrowser();

/** An AAF font 3 high, with a letter gap of 1, whose `A` is 2 x 1 and whose `é` is 5 x 2. */
function font() {
  const bytes = Buffer.concat([Buffer.alloc(2060), Buffer.alloc(12, 7)]);
  bytes.write("AAFF\0\x03\0\x01\0\x04", "latin1");
  bytes.set([0, 2, 0, 1], 12 + 8 * 0x41);
  bytes.set([0, 5, 0, 2, 0, 0, 0, 2], 12 + 8 * 0xe9);
  return bytes;
}

test("Pixi and Phaser load a font, and Phaser a Tiled map", NEEDS_BROWSER, async (context) => {
  const project = new Project(context, { "config.toml": 'layers = ["game"]\nexport.tiled = true\n' });
  fs.cpSync(repository("sample"), project.path("game"), { recursive: true });
  project.write("game/font1.aaf", font());
  const url = await project.serve("--only", "font,map,tiled");
  const page = await openPage(context, `${url}/manifest.json`);
  for (const script of ["pixi.js/dist/pixi.min.js", "phaser/dist/phaser.min.js"]) {
    await page.addScriptTag({ path: repository("node_modules", script) });
  }

  const seen = await page.evaluate(async (assets) => {
    const { PIXI, Phaser } = globalThis;
    const [png, fnt] = assets["font1.aaf"].assets.map((file) => `/${file}`);
    const { xAdvance, yOffset, texture } = (await PIXI.Assets.load(fnt)).chars["é"];
    const scene = await new Promise((resolve) => {
      function preload() {
        this.load.bitmapFont("font", png, fnt).tilemapTiledJSON("map", `/${assets["maps/camp.tmj"].file}`);
      }
      function create() {
        resolve(this);
      }
      new Phaser.Game({ type: Phaser.CANVAS, banner: false, audio: { noAudio: true }, scene: { preload, create } });
    });
    const glyph = scene.cache.bitmapFont.get("font").data.chars[0xe9];
    const map = scene.make.tilemap({ key: "map" });
    const floor = map.getLayer("elevation 0/floor").data.flat();
    return {
      pixi: [xAdvance, yOffset, texture.width],
      phaser: [glyph.xAdvance, glyph.yOffset, glyph.width],
      squares: floor.filter((tile) => tile.index > 0).length,
      objects: map.getObjectLayer("elevation 0/objects").objects.length,
    };
  }, project.assets());

  const { floor, objects } = project.json("maps/camp.map").elevations[0];
  const squares = floor.filter((tile) => tile !== 1).length;
  assert.deepEqual(seen, { pixi: [6, 1, 5], phaser: [6, 1, 5], squares, objects: objects.length });
});
