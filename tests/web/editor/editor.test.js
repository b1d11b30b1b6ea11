// The map editor's tools, and what it saves.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { hexCenter, ROOF_HEIGHT } from "../../../web/client/index.js";
import { describeInBrowser } from "../support/browser.js";
import { downloaded, typeOver } from "../viewer/viewer.js";
import { BARREL, CHEST, FILE, GRASS, KEEPER, KEY, MIDDLE, above, middleOf, open } from "./editor.js";

describeInBrowser("the map editor", () => {
  test("diff shows only the edit, and undo brings back every byte", async (context) => {
    const { project, page, hexOf, click, drag, save, differences } = await open(context);
    const from = hexOf(BARREL);
    await click(above(from, 12));
    await page.getByRole("heading", { name: "Barrel" }).waitFor();
    await drag(above(from, 12), above(MIDDLE, 12));
    await save();
    assert.equal(differences().length, 1);
    assert.match(differences()[0], new RegExp(`moved from hex ${from} to ${MIDDLE}`));

    await page.keyboard.press("Control+z");
    await page.getByText("Unsaved edits").waitFor();
    await page.keyboard.press("Control+s");
    await page.getByText("All saved").waitFor();
    assert.deepEqual(fs.readFileSync(project.path(FILE)), fs.readFileSync(project.path("before.map")));
  });

  test("places, turns, copies, deletes and paints", async (context) => {
    const { page, press, inspect, original, hexOf, click, drag, save } = await open(context);
    await click(above(hexOf(KEEPER), 30));
    await press("Rotate");
    await press("Copy");
    await click(hexCenter(MIDDLE + 600));
    await page.getByLabel("Find a prototype").fill("chest");
    await press("Chest");
    await page.getByRole("button", { name: "Chest", pressed: true }).waitFor();
    await click(hexCenter(MIDDLE + 4));
    await press("Select");
    await click(above(hexOf(KEEPER), 30));
    await press("Delete");

    await press("Floor");
    await press("grass");
    await drag(middleOf(5150), middleOf(5153));
    await press("Roof");
    await press("Erase");
    await page.keyboard.down("Shift");
    await drag(middleOf(4747, ROOF_HEIGHT), middleOf(4848, ROOF_HEIGHT));
    await page.keyboard.up("Shift");
    await press("Undo");
    await press("Redo");
    await save();

    const [map, [was]] = [inspect(FILE), original.elevations];
    const [{ objects, floor, roof }] = map.elevations;
    const changed = (now, old) => Object.fromEntries([...now.entries()].filter(([at, tile]) => tile !== old[at]));
    assert.deepEqual(changed(floor, was.floor), { 5150: GRASS, 5151: GRASS, 5152: GRASS, 5153: GRASS });
    assert.deepEqual(changed(roof, was.roof), { 4747: 1, 4748: 1, 4847: 1, 4848: 1 });
    const [copy, chest] = objects.slice(-2);
    assert.deepEqual(
      objects.slice(0, -2),
      was.objects.filter(({ pid }) => pid !== KEEPER),
    );
    assert.deepEqual([chest.pid, chest.tile], [CHEST, MIDDLE + 4]);
    assert.deepEqual([copy.pid, copy.tile, copy.rotation, copy.inventory.length], [KEEPER, MIDDLE + 600, 3, 1]);
    const critterScripts = map.scripts.filter(({ type }) => type === "critter");
    assert.deepEqual(
      critterScripts.map(({ sid, owner_id, script_index }) => [sid, owner_id, script_index]),
      [[copy.sid, copy.id, 1]],
    );
  });

  test("a file that changed on disk is followed, but never saved over", async (context) => {
    const { project, page, press, inspect, hexOf, click, save, darken, differences } = await open(context);
    const turnKeeper = async () => {
      await click(above(hexOf(KEEPER), 30));
      await press("Rotate");
    };
    await click(above(hexOf(KEEPER), 30));
    await page.getByRole("heading", { name: "Maren" }).waitFor();
    // A drag that began on the old map must not bring it back.
    await page.mouse.down();
    darken(2);
    await page.getByRole("heading", { name: "Maren" }).waitFor({ state: "detached" });
    await page.mouse.move(600, 500);
    await page.mouse.up();
    assert.equal(await page.getByRole("status").filter({ hasText: "All saved" }).count(), 1);
    await turnKeeper();
    await page.getByRole("link", { name: "Details" }).click();
    await page.getByRole("link", { name: "Edit" }).click();
    await page.getByText("Unsaved edits").waitFor();

    darken(3);
    await page.getByText("The file has changed on disk").waitFor();
    const [answer] = await Promise.all([
      page.waitForResponse((one) => one.request().method() === "PUT"),
      press("Save"),
    ]);
    assert.equal(answer.status(), 412);
    assert.equal(differences().length, 1);
    assert.equal(inspect(FILE).darkness, 3);

    const mine = await downloaded(page, () => press("Download my version"));
    project.write("mine.json", JSON.stringify(mine));
    assert.equal(project.run("encode", "mine.json", "-o", "mine.map").status, 0);
    assert.equal(differences("mine.map").length, 2, "the first darkness, and the turn");

    await press("Discard my edits");
    await page.getByText("All saved").waitFor();
    await turnKeeper();
    await save();
    assert.equal(inspect(FILE).darkness, 3);
    assert.equal(differences().length, 2);
  });

  test("a save goes to the top layer, and a refused one keeps the edits", async (context) => {
    const prepare = (project) => {
      project.write("config.toml", 'layers = ["sample", "patch"]\n');
      project.write("patch/maps", "A file, where the folder must go.");
    };
    const { project, page, press, hexOf, click, save, differences } = await open(context, { prepare });
    await click(above(hexOf(KEEPER), 30));
    await typeOver(page.getByLabel("hit points"), "12");
    await page.keyboard.press("Control+s");
    await page.getByText("Not saved: ").waitFor();
    await press("Dismiss");

    fs.rmSync(project.path("patch/maps"));
    await save();
    assert.deepEqual(differences(), []);
    assert.match(differences(`patch/${KEY}`).join(), /hit.points.*30.*12/);
  });

  test("with editing off it says how to switch it on", async (context) => {
    const { page } = await open(context, { flags: [] });
    await page.getByText("--edit").waitFor();
    assert.equal(await page.getByRole("button", { name: "Save" }).count(), 0);
  });
});
