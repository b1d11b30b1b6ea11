// Opens every elevation of every map in the viewer: `node benches/web/open-maps.js LAYER...`.
/* global requestAnimationFrame */

import { DRAWN, withViewer } from "./viewer.js";

const hasPixels = (canvas) =>
  canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
const twoFrames = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

await withViewer({ width: 900, height: 500 }, async ({ page, url, client }) => {
  const failures = [];
  let [current, elevations] = ["", 0];
  page.on("pageerror", (error) => failures.push(`${current}: ${error.stack}`));
  page.on("console", (message) => message.type() === "error" && failures.push(`${current}: ${message.text()}`));
  for (const key of client.keys("map")) {
    current = key;
    await page.goto(`${url}/#/${key}?animate=0&cycle=0`);
    await page.locator("h1 strong").getByText(key.split("/").pop(), { exact: true }).waitFor();
    await page.locator(DRAWN).waitFor();
    for (const [level, { floor, objects }] of (await client.load(key)).elevations.entries()) {
      if (objects.length === 0 && !floor?.some((tile) => tile !== 1)) continue;
      await page.keyboard.type(`${level}f`);
      await page.evaluate(twoFrames);
      await page.locator(DRAWN).waitFor();
      if (!(await page.locator("canvas.picture").evaluate(hasPixels)))
        failures.push(`${key}: elevation ${level} is blank`);
      elevations++;
    }
  }
  console.log(
    [...failures, `${client.keys("map").length} maps, ${elevations} elevations, ${failures.length} failures`].join(
      "\n",
    ),
  );
  process.exitCode = failures.length > 0 ? 1 : 0;
});
