// `vaultbake render` against the pixels that the client library gives in a browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { NEEDS_BROWSER, oneBrowser } from "../support/browser.js";
import { Project } from "../support/project.js";
import { routeWebFromDisk } from "../viewer/viewer.js";

const openPage = oneBrowser();
const [KEY, AROUND, WIDTH, HEIGHT] = ["maps/camp.map", 19_899, 760, 520];

/** Runs in the page. It draws with one renderer throughout, so that what is repainted after a change is tested too. */
async function compare({ key, around, width, height, settings, change, png }) {
  const { MapRenderer, connect, hexCenter } = await import("/@web/client/index.js");
  globalThis.canvas ??= new OffscreenCanvas(width, height);
  if (!globalThis.renderer) {
    const client = await connect(location.origin, { live: false });
    globalThis.renderer = Object.assign(new MapRenderer(client, globalThis.canvas), {
      map: await client.load(key),
      cycle: false,
    });
  }
  const { renderer, canvas } = globalThis;
  if (change) Object.assign(renderer.map.elevations[0].objects[change.index], change.fields);
  Object.assign(renderer, settings, { camera: { ...hexCenter(around), zoom: 1 } });
  do {
    await new Promise((done) => setTimeout(done));
    renderer.draw();
  } while (!renderer.complete);
  const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const [ours, theirs] = [canvas.getContext("2d"), pen].map(
    (one) => new Uint32Array(one.getImageData(0, 0, width, height).data.buffer),
  );
  return { differing: ours.filter((pixel, at) => pixel !== theirs[at]).length, colors: new Set(ours).size };
}

test("a map has the browser's pixels, by day and by night", NEEDS_BROWSER, async (context) => {
  const project = Project.sample(context);
  const map = project.inspect(`sample/${KEY}`);
  const [{ objects, floor, roof }] = map.elevations;
  const barrel = objects.find(({ pid }) => pid === 0x0200_0003);
  const tints = [0x4000, 0x1_0000, 0x2_0000, 0x4_0000, 0x8_0000];
  objects.push(
    ...tints.map((flags, at) => ({ ...barrel, tile: 20_498 + 2 * at, flags })),
    // Each type of object, and of tile, has a placeholder for art that is in no layer.
    ...[0, 1, 2, 3, 5].map((type) => ({ ...barrel, tile: 20_898 + type, fid: (type << 24) | 0xfff, x: type })),
    { ...barrel, tile: 19_296, flags: 0x20, light_radius: 8, light_intensity: 60_000 },
  );
  [floor[5152], roof[5152]] = [4000, 4000];
  const wall = project.inspect("sample/proto/walls/00000001.pro");
  project.write("sample/proto/walls/00000001.pro.json", JSON.stringify({ ...wall, extended_flags: ["east_west"] }));
  project.write(`sample/${KEY}.json`, JSON.stringify(map));
  const url = await project.serve();
  const page = await openPage(context, `${url}/manifest.json`);
  await routeWebFromDisk(page, url);

  const moveLamp = { index: objects.length - 1, fields: { tile: 20_097 } };
  for (const [light, roofs, change] of [
    [100, true],
    [25, false],
    [60, true],
    [60, true, moveLamp],
    [100, false],
  ]) {
    if (change) Object.assign(objects[change.index], change.fields);
    project.write("drawn.map.json", JSON.stringify(map));
    const flags = ["--around", AROUND, "--size", `${WIDTH}x${HEIGHT}`, "--light", light, ...(roofs ? ["--roofs"] : [])];
    assert.equal(project.run("render", "drawn.map.json", "-o", "out.png", ...flags).status, 0);
    const png = fs.readFileSync(project.path("out.png"), "base64");
    const settings = { ambient: light / 100, roofs };
    const { differing, colors } = await page.evaluate(compare, {
      key: KEY,
      around: AROUND,
      width: WIDTH,
      height: HEIGHT,
      settings,
      change,
      png,
    });
    assert.equal(differing, 0, `at ${light}%`);
    assert.ok(colors > 100);
  }
});
