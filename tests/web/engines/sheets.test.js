// Pixi and Phaser load our sheets as they are, and draw each frame where the game would.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { frame, frm } from "../client/files.js";
import { staticHost } from "../client/static-host.js";
import { describeInBrowser, oneBrowser } from "../support/browser.js";
import { CORPUS, NEEDS_CORPUS, Project, repository } from "../support/project.js";
import { expectedFrames } from "./expected.js";

const openPage = oneBrowser();

/** Makes frames of many sizes that have holes and wander about. No two are alike. */
const restless = (count, seed = 0) =>
  Array.from({ length: count }, (_, index) => {
    const paint = (x, y) => ((x + y) % 7 === 3 ? 0 : 1 + ((x * 5 + y * 3 + index * 11 + seed) % 220));
    return frame(21 + ((index * 7 + seed) % 20), 30 + ((index * 5) % 13), paint, [(index % 5) - 2, 1 - (index % 3)]);
  });
const sixWays = (count) => [0, 1, 2, 3, 4, 5].map((direction) => restless(count, direction));

const MADE = {
  "art/misc/restless.frm": frm([restless(5)], { shift: [-13, 29] }),
  "art/misc/gap.frm": frm([[...restless(1), frame(0, 0, 0), ...restless(1, 4)]]),
  "art/misc/odd name+1@2x.frm": frm([restless(2)]),
  "art/misc/no#1%.frm": frm([restless(2)]),
  "art/misc/long.frm": frm([restless(70)], { shift: [3, 7] }),
  "art/critters/pagedab.frm": frm(sixWays(9)),
};
const FROM_SAMPLE = ["critters/walkerab", "scenery/door", "walls/window", "scenery/barrel", "tiles/grass"];

/** `sprites` gives the source files of each key. */
async function compare(context, engine, project, sprites, palette, size) {
  const site = await staticHost(context, repository());
  const daemon = await project.serve();
  const page = await openPage(context, `${site}/tests/web/engines/blank.html`);
  const complaints = [];
  page.on("console", (message) => {
    if (/warn|error/.test(message.type()) && !/GL Driver|WebGL/.test(message.text())) complaints.push(message.text());
  });
  const play = await page.evaluateHandle(
    async ([name, size]) => (await import("./players.js"))[name](size),
    [engine, size],
  );
  for (const [key, files] of Object.entries(sprites)) {
    await context.test(key, async () => {
      const url = `${daemon}/${project.assets()[key].file.split("/").map(encodeURIComponent).join("/")}`;
      const drawn = await play.evaluate((play, [key, url]) => play(key, url), [key, url]);
      const expected = expectedFrames(files, palette, { isTile: key.startsWith("art/tiles/") });
      assert.deepEqual(drawn.length === 1 ? Array(6).fill(drawn[0]) : drawn, expected);
    });
  }
  assert.deepEqual(complaints, []);
}

describeInBrowser("stock engines", () => {
  for (const engine of ["pixi", "phaser"]) {
    test(`${engine} draws sheets of one page, of several, and shared ones`, async (context) => {
      const project = Project.sample(context);
      project.write("config.toml", 'layers = ["sample"]\n[atlas]\nmax_size = 256\n');
      for (const [key, bytes] of Object.entries(MADE)) project.write(`sample/${key}`, bytes);
      const keys = [...Object.keys(MADE), ...FROM_SAMPLE.map((stem) => `art/${stem}.frm`)];
      const sprites = Object.fromEntries(keys.map((key) => [key, [project.path("sample", key)]]));
      await compare(context, engine, project, sprites, project.path("sample/color.pal"), 256);

      const pages = (key) => project.assets()[key].assets.filter((file) => file.endsWith(".png")).length;
      assert.ok(pages("art/misc/long.frm") > 1, "one animation spans pages");
      assert.ok(pages("art/critters/pagedab.frm") > 1, "directions lie on different pages");
      assert.match(project.assets()["art/walls/window.frm"].file, /shared/);
    });

    test(`${engine} draws a mod's split set and its longest animation`, NEEDS_CORPUS, async (context) => {
      const base = (name) => path.join(CORPUS, "fo1in2/mods/fo1_base", name);
      const sprites = {
        "art/critters/harobbbp.fr0": [0, 1, 2, 3, 4, 5].map((part) => base(`art/critters/HAROBBBP.FR${part}`)),
        "art/intrface/days.frm": [base("art/intrface/days.FRM")],
      };
      const project = new Project(context, { "config.toml": 'layers = ["mod"]\n[atlas]\nmax_size = 256\n' });
      for (const file of [base("color.pal"), ...Object.values(sprites).flat()]) {
        project.write(path.join("mod", path.relative(base(""), file)), fs.readFileSync(file));
      }
      await compare(context, engine, project, sprites, base("color.pal"), 256);
    });
  }
});
