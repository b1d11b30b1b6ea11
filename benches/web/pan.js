// Times the frames while the viewer is dragged across the fullest elevation of any map: `node benches/web/pan.js
// LAYER...`.
/* global document, requestAnimationFrame, PointerEvent */

import os from "node:os";
import { hexCenter } from "../../web/client/index.js";
import { DRAWN, withViewer } from "./viewer.js";

const VIEWPORT = { width: 1920, height: 1080 };
const FRAMES = 200;

/** Runs in the page. It drags the map round a loop, about 30 pixels a frame, and times each frame. */
async function drag(frames) {
  const [element, intervals] = [document.querySelector(".map-canvas"), []];
  for (let frame = 0, before = await new Promise(requestAnimationFrame); frame < frames; frame++) {
    const turn = (2 * Math.PI * frame) / frames;
    const [clientX, clientY] = [900 + 1200 * Math.sin(turn), 500 + 500 * Math.sin(2 * turn)];
    element.dispatchEvent(new PointerEvent("pointermove", { isPrimary: true, clientX, clientY }));
    const now = await new Promise(requestAnimationFrame);
    intervals.push(now - before);
    before = now;
  }
  return intervals;
}

async function fullest(client) {
  let best = { size: -1 };
  for (const key of client.keys("map")) {
    const map = await client.load(key);
    for (const [elevation, { objects }] of map.elevations.entries()) {
      if (objects.length > best.size) best = { key, map, elevation, size: objects.length };
    }
  }
  return best;
}

/** A mod lacks most of the base game's art, and placeholders are cheap. This puts other art of the tree in their place. */
function filled(client, map) {
  const sprites = client.keys("sprite");
  const standIns = new Map();
  const fill = (art) => {
    // Blockers have no pixels in the game.
    if (!art || client.has(art) || /block|^art\/misc\//.test(art)) return art;
    const alike = () => sprites.filter((key) => key.split("/")[1] === art.split("/")[1]);
    if (!standIns.has(art)) standIns.set(art, alike()[standIns.size % alike().length] ?? art);
    return standIns.get(art);
  };
  const copy = structuredClone(map);
  for (const [tile, art] of Object.entries(copy.tile_art)) copy.tile_art[tile] = fill(art);
  for (const object of copy.elevations.flatMap(({ objects }) => objects)) object.art = fill(object.art);
  return copy;
}

/** Measures processor time, because other work on the machine stretches the frames but not that. */
async function processorClock(page) {
  const [ofPage, ofBrowser] = [
    await page.context().newCDPSession(page),
    await page.context().browser().newBrowserCDPSession(),
  ];
  await ofPage.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const [{ metrics }, { processInfo }] = [
      await ofPage.send("Performance.getMetrics"),
      await ofBrowser.send("SystemInfo.getProcessInfo"),
    ];
    const metric = (wanted) => metrics.find(({ name }) => name === wanted).value;
    return [
      metric("ScriptDuration"),
      metric("TaskDuration"),
      processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
    ];
  };
}

const percentiles = (times) =>
  [0.5, 0.95].map((part) => times.toSorted((a, b) => a - b)[Math.floor(times.length * part)].toFixed(1)).join(" / ");

await withViewer(VIEWPORT, async ({ page, url, client }) => {
  const { key, map, elevation, size } = await fullest(client);
  const centers = map.elevations[elevation].objects.map(({ tile }) => hexCenter(tile));
  const [x, y] = ["x", "y"].map((axis) => centers.reduce((sum, center) => sum + center[axis], 0) / size);
  const rows = [];
  for (const [art, json] of Object.entries({ "as it is": map, "filled in": filled(client, map) })) {
    await page.route(client.url(client.entry(key).file), (route) => route.fulfill({ json }));
    for (const zoom of [1, 0.25]) {
      await page.goto("about:blank");
      await page.goto(`${url}/#/${key}?${new URLSearchParams({ x, y, zoom, elevation })}`);
      await page.locator(DRAWN).waitFor();
      await page.mouse.move(900, 500);
      await page.mouse.down();
      const clock = await processorClock(page);
      const [before, intervals, after] = [await clock(), await page.evaluate(drag, FRAMES), await clock()];
      await page.mouse.up();
      const spent = after.map((seconds, index) => (((seconds - before[index]) * 1000) / FRAMES).toFixed(1)).join(" / ");
      rows.push({
        art,
        zoom,
        "frame ms: median / 95%": percentiles(intervals),
        "CPU ms a frame: script / page / browser": spent,
      });
    }
  }
  console.log(`${key}, elevation ${elevation}: ${size} objects, in a window of ${VIEWPORT.width} x ${VIEWPORT.height}`);
  console.log(`${os.availableParallelism()} cores, load average ${os.loadavg()[0].toFixed(1)}`);
  console.table(rows);
});
