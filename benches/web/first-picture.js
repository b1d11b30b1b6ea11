// Times the viewer from opening its page to the first whole picture of the sample's map, in the sample alone and with
// the sample laid over a large mod: `node benches/web/first-picture.js LAYER...`.

import path from "node:path";
import { launch } from "../../tests/web/support/browser.js";
import { Project, repository } from "../../tests/web/support/project.js";
import { DRAWN } from "./viewer.js";

const ROUNDS = 9;
const below = process.argv.slice(2).map((layer) => path.resolve(layer));
const [browser, projects] = [await launch(), [new Project(), new Project()]];

/** Each page has a context of its own, so nothing is in the browser's cache. */
async function milliseconds(url) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
  await page.goto(`${url}/#/maps/camp.map`, { waitUntil: "commit" });
  const isDrawn = (selector) => globalThis.document.querySelector(selector) && performance.now();
  const elapsed = await (await page.waitForFunction(isDrawn, DRAWN)).jsonValue();
  await page.close();
  return elapsed;
}

try {
  const urls = [await projects[0].serve(repository("sample")), await projects[1].serve(...below, repository("sample"))];
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([await milliseconds(urls[0]), await milliseconds(urls[1])]);
  const [alone, inLarge] = rounds.sort(([a, b], [c, d]) => b / a - d / c)[ROUNDS >> 1];
  const assets = Object.keys(projects[1].assets()).length;
  console.log(`the sample: ${alone.toFixed(0)} ms; among ${assets} assets: ${inLarge.toFixed(0)} ms`);
  console.log(`${(inLarge / alone).toFixed(2)} times as long`);
} finally {
  await browser.close();
  for (const project of projects) await project.close();
}
