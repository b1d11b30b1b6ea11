// Runs in the page. Each player loads a sheet as docs/clients/engines.md says,
// and gives the digest of every frame that it draws.

import { digest } from "./digest.js";

function readBack(canvas) {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const colorAt = (index) => data[index * 4 + 3] && data.subarray(index * 4, index * 4 + 4);
  return digest(width, height, [-width / 2, -height / 2], colorAt);
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

export async function pixi(size) {
  const { AnimatedSprite, Application, Assets } = await import("/node_modules/pixi.js/dist/pixi.min.mjs");
  const app = new Application();
  await app.init({ width: size, height: size, backgroundAlpha: 0, autoStart: false });
  return async (key, url) => {
    const sheet = await Assets.load(url);
    const { directions, frames } = sheet.data.meta.sprites[key];
    return times(directions, (direction) => {
      const sprite = sheet.linkedSheets.length
        ? AnimatedSprite.fromFrames(times(frames, (index) => `${key}#${direction}.${index}`))
        : new AnimatedSprite(sheet.animations[`${key}#${direction}`]);
      sprite.position.set(size / 2);
      app.stage.removeChildren();
      app.stage.addChild(sprite);
      return times(frames, (index) => {
        sprite.gotoAndStop(index);
        app.render();
        return readBack(app.canvas);
      });
    });
  };
}

export async function phaser(size) {
  const { Game, WEBGL } = await import("/node_modules/phaser/dist/phaser.esm.min.js");
  const config = {
    type: WEBGL,
    width: size,
    height: size,
    transparent: true,
    pixelArt: true,
    audio: { noAudio: true },
  };
  const scene = await new Promise((resolve) => {
    new Game({
      ...config,
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  return async (key, url) => {
    const sheet = await (await fetch(url)).json();
    const folder = new URL(".", url).href;
    if (sheet.textures) scene.load.multiatlas(key, url, folder);
    else scene.load.atlas(key, folder + sheet.meta.image, url);
    await new Promise((resolve) => scene.load.once("complete", resolve).start());

    const { directions, frames, fps } = sheet.meta.sprites[key];
    return times(directions, (direction) => {
      const name = `${key}#${direction}`;
      const names = scene.anims.generateFrameNames(key, { prefix: `${name}.`, end: frames - 1 });
      const animation = scene.anims.create({ key: name, frames: names, frameRate: fps });
      scene.children.removeAll(true);
      const sprite = scene.add.sprite(size / 2, size / 2, key).play(name);
      return animation.frames.map((frame) => {
        sprite.anims.pause(frame);
        scene.game.step(performance.now(), 0);
        return readBack(scene.game.canvas);
      });
    });
  };
}
