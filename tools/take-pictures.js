// Follows the guides on the sample, and saves their pictures in docs/pictures/: `node tools/take-pictures.js`.
// It runs the debug build, and needs Chromium and ffmpeg.

import { execFileSync } from "node:child_process";
import { test } from "node:test";

// The tests' helpers have no type annotations, so they are imported in a way that the type checker does not follow.
const helper = (/** @type {string} */ name) => import(`../tests/web/${name}.js`);
const { changeConversation, openArtifact, openClient, startMod } = await helper("manual/guides");
const { oneBrowser } = await helper("support/browser");
const { repository } = await helper("support/project");

const TO_256_COLORS = "split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse=dither=none";

const openPage = oneBrowser();

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
async function save(page, name) {
  // A map paints its art over several frames.
  await page.waitForTimeout(4000);
  const input = await page.screenshot();
  const file = repository(`docs/pictures/${name}.png`);
  execFileSync("ffmpeg", ["-v", "error", "-y", "-i", "-", "-vf", TO_256_COLORS, "-update", "1", file], { input });
}

test("take the pictures", async (context) => {
  const project = startMod(context);
  const daemon = await project.serve();
  const page = await openPage(context, `${daemon}/#/maps/camp.map`, { viewport: { width: 1200, height: 700 } });
  await save(page, "viewer");
  await changeConversation(project, page, daemon);
  await save(page, "conversation");
  await page.setViewportSize({ width: 816, height: 540 });
  await openClient(context, page, daemon);
  await save(page, "client");
  await page.setViewportSize({ width: 1100, height: 540 });
  await openArtifact(context, project, page);
  await save(page, "artifact");
});

test("draw a change to a map", (context) => {
  const [BARREL, CRITTER, SQUARE] = [72, 101, 5050];
  const project = startMod(context);
  const map = project.inspect("maps/camp.map");
  const ground = map.elevations[0];
  /** @type {{ id: number, tile: number }[]} */
  const objects = ground.objects;
  ground.objects = objects
    .filter(({ id }) => id !== BARREL)
    .map((object) => (object.id === CRITTER ? { ...object, tile: object.tile + 2 } : object));
  ground.floor[SQUARE] = ground.floor.find((/** @type {number} */ art) => art > 1 && art !== ground.floor[SQUARE]);
  project.write("new/camp.map.json", JSON.stringify(map));
  project.run("diff", "maps/camp.map", "new/camp.map.json", "--picture", repository("docs/pictures/change.png"));
});
