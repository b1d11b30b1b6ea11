// The map editor on the sample, driven by mouse and keyboard against the daemon.

import assert from "node:assert/strict";
import fs from "node:fs";
import { hexCenter, squareCorner } from "../../../web/client/index.js";
import { Project } from "../support/project.js";
import { twoFrames, typeOver, untilText, viewerInOneBrowser } from "../viewer/viewer.js";

const openViewer = viewerInOneBrowser();
export const KEY = "maps/camp.map";
export const FILE = `sample/${KEY}`;
export const [KEEPER, BARREL, CHEST] = [0x0100_0002, 0x0200_0003, 1];
export const GRASS = 2;
/** An empty hex of the meadow. The camera looks at it. */
export const MIDDLE = 20104;

export async function open(context, { flags = ["--edit"], prepare } = {}) {
  const project = Project.sample(context);
  fs.copyFileSync(project.path(FILE), project.path("before.map"));
  prepare?.(project);
  const camera = hexCenter(MIDDLE);
  const route = `${KEY}?view=edit&cycle=0&x=${camera.x}&y=${camera.y}`;
  const page = await openViewer(context, await project.serve(...flags), route);

  const drawn = async () => {
    await twoFrames(page);
    await page.locator('.map-canvas[aria-busy="false"]').waitFor();
  };
  const onScreen = async ({ x, y }) => {
    await drawn();
    const box = await page.locator(".map-canvas").boundingBox();
    return [box.x + box.width / 2 + x - camera.x, box.y + box.height / 2 + y - camera.y];
  };
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const inspect = (file) => project.inspect(file);
  const original = inspect("before.map");
  const editor = {
    project,
    onScreen,
    page,
    press,
    inspect,
    original,
    hexOf: (pid) => original.elevations[0].objects.findLast((object) => object.pid === pid).tile,
    click: async (point) => page.mouse.click(...(await onScreen(point))),
    async drag(from, to) {
      await page.mouse.move(...(await onScreen(from)));
      await page.mouse.down();
      await page.mouse.move(...(await onScreen(to)), { steps: 2 });
      await page.mouse.up();
    },
    async save() {
      await press("Save");
      await page.getByText("All saved").waitFor();
    },
    differences(file = FILE) {
      const lines = project.run("diff", "before.map", file).stdout.trim().split("\n");
      return lines.filter((line) => line !== "no differences");
    },
    async selectKeeper() {
      await editor.click(above(editor.hexOf(KEEPER), 30));
      await page.getByRole("heading", { name: "Maren" }).waitFor();
    },
    type: (label, text) => typeOver(page.getByLabel(label, { exact: true }), text),
    savedKeeper: (file = FILE) => inspect(file).elevations[0].objects.find(({ pid }) => pid === KEEPER),
    untilStatus: (text) => untilText(page.locator(".saving"), text),
    banner: page.locator(".view .banner"),
    /** Changes the map on disk, as another program would. */
    darken(darkness) {
      project.write("other.json", JSON.stringify({ ...original, darkness }));
      assert.equal(project.run("encode", "other.json", "-o", "other.map").status, 0);
      fs.renameSync(project.path("other.map"), project.path(FILE));
    },
  };
  return editor;
}

export const above = (hex, pixels) => ({ ...hexCenter(hex), y: hexCenter(hex).y - pixels });
export const middleOf = (square, height = 0) => ({
  x: squareCorner(square).x + 40,
  y: squareCorner(square).y + 18 - height,
});
