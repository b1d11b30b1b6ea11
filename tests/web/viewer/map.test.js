import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BLUE,
  COLORS,
  GRAY,
  GREEN,
  RED,
  SLIME_TWIN,
  WHITE,
  frame,
  frm,
  game,
  map,
  still,
  wall,
} from "../client/files.js";
import { NEEDS_BROWSER } from "../support/browser.js";
import { Project } from "../support/project.js";
import { untilParams, untilPixel, untilText, viewerInOneBrowser, visit, withoutReload } from "./viewer.js";

const open = viewerInOneBrowser();
const PICTURE = "canvas.picture";
/** The centre of hex 20100. Each test looks at it, and gives places from it. */
const AT_START = "maps/town.map?x=4016&y=1810";

async function openMap(context, files, route = AT_START) {
  const project = new Project(context, files);
  const page = await open(context, await project.serve(), route);
  await page.locator('.map-canvas[aria-busy="false"]').waitFor();
  const box = await page.locator(PICTURE).boundingBox();
  const [left, top] = [Math.round(box.width / 2), Math.round(box.height / 2)];
  const read = (canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
  return {
    project,
    page,
    pixel: (x, y) => page.locator(PICTURE).evaluate(read, [left + x, top + y]),
    until: (x, y, color) => untilPixel(page, left + x, top + y, color, PICTURE),
    onPage: (x, y) => [box.x + left + x, box.y + top + y],
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
  };
}

const opaque = (index) => [...COLORS[index], 255];
const NOTHING = [0, 0, 0, 0];

test("tiles and objects are at the engine's pixels, in its order", NEEDS_BROWSER, async (context) => {
  const objects = [
    wall(1, { tile: 20300, x: -10, y: -2 }),
    wall(0, { tile: 20100 }),
    wall(1, { tile: 20500, x: -37, y: -24, flags: 8 }),
    wall(1, { tile: 20100, x: -100, flags: 1 }),
    wall(3, { tile: 20100, x: 100 }),
    wall(4, { tile: 20100, x: 200, frame: 1, rotation: 3 }),
    wall(5, { tile: 20100, x: -40, y: 20, flags: 0x4000 }),
  ];
  const turning = (direction) => [frame(2, 2, RED, [5, 5]), frame(4, 4, direction === 3 ? GREEN : RED, [7, 7])];
  const { pixel, until, press } = await openMap(context, {
    ...game(objects),
    "mod/art/walls/walls.lst": "red.frm\nblue.frm\nslime.frm\nabsent.frm\nturning.frm\nsmoke.frm\n",
    "mod/art/walls/turning.frm": frm([0, 1, 2, 3, 4, 5].map(turning), { shift: [10, 20] }),
    "mod/art/walls/smoke.frm": still(4, 4, GRAY),
  });
  const expected = [
    [
      "the floor's corners",
      [-64, -10, opaque(GRAY)],
      [-65, -10, NOTHING],
      [-64, -11, NOTHING],
      [15, 25, opaque(GRAY)],
      [16, 25, NOTHING],
    ],
    [
      "an object's corners",
      [-5, -19, opaque(RED)],
      [-5, -20, NOTHING],
      [5, -19, opaque(RED)],
      [6, -19, NOTHING],
      [0, 1, opaque(GRAY)],
    ],
    ["a later hex is in front", [1, -9, opaque(BLUE)], [0, -9, opaque(RED)]],
    ["a flat object is behind", [-6, -5, opaque(BLUE)], [-5, -5, opaque(RED)]],
    ["a hidden object", [-100, -5, NOTHING]],
    [
      "a still has its shift and no steps",
      [208, 17, opaque(GREEN)],
      [207, 17, NOTHING],
      [211, 20, opaque(GREEN)],
      [211, 21, NOTHING],
    ],
    ["four sevenths of red over grey", [-40, 20, [196, 54, 54, 255]]],
  ];
  for (const [what, ...pixels] of expected) {
    for (const [x, y, color] of pixels) assert.deepEqual(await pixel(x, y), color, `${what}: ${x}, ${y}`);
  }
  const [red, green, blue, alpha] = await pixel(100, -4);
  assert.ok(alpha === 255 && Math.max(red, green, blue) < 100, "missing art has a dim placeholder");

  await until(-64, -106, null);
  await press("Roofs");
  await until(-64, -106, COLORS[WHITE]);
  await press("1");
  await until(0, -5, COLORS[WHITE]);
  await until(-64, -106, null);
});

test("colours cycle by index, and scenery plays unless told not to", NEEDS_BROWSER, async (context) => {
  const { page, pixel, until, press, onPage } = await openMap(context, {
    ...game([wall(2, { tile: 20100 }), { pid: 0x0200_0001, fid: 0x0200_0000, tile: 20100, x: 100 }]),
    "mod/art/scenery/scenery.lst": "lamp.frm\n",
    "mod/art/scenery/lamp.frm": frm([[frame(4, 4, RED), frame(4, 4, BLUE, [10, 0])]], { fps: 4 }),
  });
  await until(-3, -3, [40, 128, 24]);
  await until(110, 0, COLORS[BLUE]);
  await until(-3, -3, [8, 112, 4]);
  assert.deepEqual(await pixel(3, -3), opaque(SLIME_TWIN));
  await press("Animate");
  await press("Cycle");
  await until(100, 0, COLORS[RED]);
  await until(-3, -3, COLORS[SLIME_TWIN]);

  const marks = page.locator(".map-canvas canvas").last();
  const isBlank = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(0, 0, 64, 64)
      .data.every((byte) => byte === 0);
  assert.equal(await marks.evaluate(isBlank), true);
  await press("Grid");
  await page.mouse.move(...onPage(32, 0));
  await untilText(page, "hex 20299 · square 5049");
  await page.waitForFunction(`!(${isBlank})(document.querySelectorAll(".map-canvas canvas")[1])`);
});

test("a save changes the picture and keeps the camera and the selection", NEEDS_BROWSER, async (context) => {
  const { project, page, until, onPage, press } = await openMap(context, game());
  await page.mouse.move(...onPage(200, 100));
  await page.mouse.down();
  await page.mouse.move(...onPage(250, 130));
  await page.mouse.up();
  await press("100%");
  await page.getByRole("button", { name: "Zoom in" }).click();
  await untilParams(page, { x: 3966, y: 1780, zoom: 2 });
  // The hex's centre is now at (100, 60).
  await until(90, 22, COLORS[RED]);
  await page.mouse.click(...onPage(100, 40));
  await untilText(page, "Brick wall");

  await withoutReload(page, async () => {
    project.write("mod/art/walls/red.frm", still(11, 30, GREEN));
    await until(90, 2, COLORS[GREEN]);
    project.write(
      "mod/maps/town.map",
      map([{ objects: [wall(1, { tile: 1, pid: 0x0300_0002 }), wall(1, { tile: 20300 })] }]),
    );
    await until(132, 84, COLORS[BLUE]);
    await until(90, 22, null);
    await untilText(page.getByLabel("Inspector"), "20300");
    project.write("mod/text/english/game/pro_wall.msg", "{100}{}{Stone wall}");
    await untilText(page, "Stone wall");
  });

  await untilParams(page, { x: 3966, y: 1780, zoom: 2, object: 1 });
  await page.reload();
  await until(132, 84, COLORS[BLUE]);
  await untilText(page, "Stone wall");
});

test("art that appears replaces its placeholder, also far zoomed out", NEEDS_BROWSER, async (context) => {
  const { project, page, until, onPage } = await openMap(context, game([wall(3, { tile: 20100 })]));
  await page.mouse.move(...onPage(0, 0));
  await page.mouse.wheel(0, 800);
  await untilParams(page, { zoom: 0.25 });
  project.write("mod/art/walls/absent.frm", still(200, 200, GREEN));
  await until(20, -45, COLORS[GREEN]);
  await until(30, -45, null);
});

test("art that is opened while the daemon is down loads when it is back", NEEDS_BROWSER, async (context) => {
  const upstairs = { objects: [wall(1, { tile: 20100 })] };
  const files = { ...game(), "mod/maps/town.map": map([{ objects: [wall(0, { tile: 20100 })] }, upstairs]) };
  const { project, page, pixel, until, press } = await openMap(context, {
    ...files,
    // Animations have pages of their own, so these do not arrive with the red wall.
    "mod/art/walls/blue.frm": frm([[frame(11, 20, BLUE), frame(11, 20, BLUE)]]),
    "mod/art/walls/far.frm": frm([[frame(7, 9, GREEN), frame(7, 9, GREEN)]]),
  });
  const { origin } = new URL(page.url());
  await page.waitForFunction(() =>
    performance.getEntriesByType("resource").some(({ name }) => name.endsWith("folder.js")),
  );
  await project.stop();
  await page.getByText("Waiting for the daemon").waitFor();
  await press("1");
  await until(0, -5, null);
  await page.locator('.map-canvas[aria-busy="false"]').waitFor();
  assert.deepEqual(await pixel(0, -5), NOTHING, "a block would mean that no layer has it");
  await project.serveAt(origin);
  await until(0, -5, COLORS[BLUE]);

  await project.stop();
  await visit(page, "art/walls/far.frm");
  await page.getByText("This view is not up to date").waitFor();
  await project.serveAt(origin);
  await untilText(page, "7 × 9");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a click on the sample shows prototype, inventory and script", NEEDS_BROWSER, async (context) => {
  const page = await open(context, await Project.sample(context).serve(), "maps/camp.map");
  const inspector = page.getByLabel("Inspector");
  await inspector.getByRole("button", { name: "Run map_enter_p_proc" }).click();
  await untilText(inspector, "You reach Ember Rest as the shadows grow long.");

  await inspector.getByRole("button", { name: "keeper.int" }).click();
  await inspector.getByRole("button", { name: "Close" }).click();
  const { x, y, width, height } = await page.locator(PICTURE).boundingBox();
  await page.locator('.map-canvas[aria-busy="false"]').waitFor();
  await page.mouse.click(x + width / 2, y + height / 2 - 25);
  await inspector.getByRole("link", { name: /^proto\/critters\// }).waitFor();
  assert.match(await inspector.locator(".inventory").innerText(), /key/i);
  await inspector.getByRole("link", { name: "Talk" }).click();
  await page.getByText("I am Maren").waitFor();
});

test("the hiding flag hides a floor, and no roof", NEEDS_BROWSER, async (context) => {
  const files = { ...game(), "mod/maps/town.map": map([{ floor: { 5050: 0x1002 }, roof: { 5050: 0x1003 } }]) };
  const { pixel, until } = await openMap(context, files, `${AT_START}&roofs=1`);
  await until(-64, -106, COLORS[WHITE]);
  assert.deepEqual(await pixel(-64, -10), NOTHING);
});
