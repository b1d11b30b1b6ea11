// Adding to a mod from the viewer: scripts, inventories, exits, prototypes, new maps, and the conflicts of a merge.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { hexCenter } from "../../../web/client/index.js";
import { describeInBrowser } from "../support/browser.js";
import { typeOver, untilParams, untilText, visit } from "../viewer/viewer.js";
import { BARREL, FILE, KEEPER, KEY, MIDDLE, above, open } from "./editor.js";

/** An exit cannot lead to map 0, so the camp is the second. */
const MAPS = "[Map 000]\nlookup_name=None\nmap_name=none\n\n[Map 001]\nlookup_name=Camp\nmap_name=camp\n";

async function pick(page, control, text) {
  if (control) await page.getByRole("button", { name: control, exact: true }).click();
  await page.getByRole("dialog").getByLabel("Search").fill(text);
  await page.keyboard.press("Enter");
}

async function clickInDialog(page) {
  await page.getByRole("dialog").locator('.map-canvas[aria-busy="false"]').click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

describeInBrowser("adding content", () => {
  test("a character with a script, an item, and a map with exits both ways need no number", async (context) => {
    const prepare = (project) => {
      project.write("sample/data/maps.txt", MAPS);
      for (const line of ["script tom", "critter tom --script tom", "item pear --like apple"])
        project.run("new", ...line.split(" "));
    };
    const { project, page, press, inspect, click, drag, save } = await open(context, { prepare });
    await visit(page, "?view=new");
    await page.getByLabel("name", { exact: true }).fill("cellar");
    await press("Add it");
    await page.getByText("Added MAP_CELLAR = 2").waitFor();
    await page
      .locator("footer")
      .getByText(/cellar|maps\.txt|changed/)
      .first()
      .waitFor();

    const { x, y } = hexCenter(MIDDLE);
    const layExits = async (name) => {
      await press("Exits");
      await pick(page, "destination", name);
      await clickInDialog(page);
      await page.getByRole("button", { name: "arrival" }).getByText("hex").waitFor();
      await drag(hexCenter(MIDDLE + 800), hexCenter(MIDDLE + 1200));
      await save();
    };
    await visit(page, `maps/cellar.map?view=edit&x=${x}&y=${y}`);
    await press("Place");
    await press("Tom");
    await page.getByRole("button", { name: "Tom", pressed: true }).waitFor();
    await click(hexCenter(MIDDLE));
    await press("Select");
    await pick(page, "Add an item", "pear");
    await typeOver(page.getByLabel("quantity of Pear"), "3");
    await layExits("camp");
    await visit(page, `${KEY}?view=edit&x=${x}&y=${y}`);
    await layExits("cellar");

    const [cellar, camp] = [inspect("sample/maps/cellar.map"), inspect(FILE)];
    const [tom] = cellar.elevations[0].objects;
    assert.deepEqual([tom.pid, tom.inventory[0].pid, tom.inventory[0].quantity], [0x0100_0003, 5, 3]);
    assert.deepEqual(
      cellar.scripts.map(({ sid, script_index }) => [sid, script_index]),
      [[tom.sid, 4]],
    );
    const exits = ({ elevations }) =>
      elevations[0].objects
        .filter(({ data }) => data?.map)
        .map(({ tile, data }) => [tile - MIDDLE, data.map, data.tile > 0]);
    assert.deepEqual(
      [exits(cellar), exits(camp)],
      [1, 2].map((map) => [800, 1000, 1200].map((step) => [step, map, true])),
    );
    assert.doesNotMatch(project.run("check").stderr, /cellar|camp\.map/);
  });

  test("scripts, the start, elevations and variables", async (context) => {
    const { project, page, press, inspect, hexOf, click, drag, type, save, selectKeeper } = await open(context);
    await selectKeeper();
    await pick(page, "script", "campfire");
    await press("Remove Brass Key");
    await click(above(hexOf(BARREL), 12));
    await page.getByRole("heading", { name: "Barrel" }).waitFor();
    await pick(page, "script", "door");
    await press("Spatial");
    await click(hexCenter(MIDDLE));
    await pick(page, undefined, "keeper");
    await type("radius", "5");
    await drag(hexCenter(MIDDLE), hexCenter(MIDDLE + 2));
    await press("Settings");
    await typeOver(page.getByLabel("MVAR LOGS BURNING"), "7");
    await page.getByLabel("New variable").fill("rain");
    await page.keyboard.press("Enter");
    await page.getByLabel("MVAR RAIN").waitFor();
    await press("Add elevation 2");
    await click(hexCenter(MIDDLE));
    await save();

    const { scripts, elevations, start } = inspect(FILE);
    const lineOf = (pid) =>
      scripts.find(({ sid }) => sid === elevations[0].objects.findLast((one) => one.pid === pid).sid).script_index;
    assert.deepEqual(
      [lineOf(KEEPER), lineOf(BARREL), scripts.filter(({ type }) => type === "critter").length],
      [3, 2, 1],
    );
    assert.equal(elevations[0].objects.find(({ pid }) => pid === KEEPER).inventory, undefined);
    const { tile, radius, script_index } = scripts.findLast(({ type }) => type === "spatial");
    assert.deepEqual([tile, radius, script_index], [MIDDLE + 2, 5, 1]);
    assert.deepEqual([start.tile, start.elevation, elevations[2].floor.length], [MIDDLE, 2, 10_000]);
    assert.match(project.read("sample/maps/camp.gam"), /BURNING +:=7;.*\nMVAR_RAIN +:=0;/);
  });

  test("a box skips locked layers, its copy goes on another map, and findings follow the edits", async (context) => {
    const prepare = (project) => project.run("new", "map", "cellar");
    const { page, press, inspect, hexOf, click, drag, save } = await open(context, { prepare });
    await page.getByText("Layers", { exact: true }).click();
    for (const layer of ["Scenery", "Items"]) await page.getByLabel(`Lock ${layer}`).check();
    await page.getByLabel("Show Walls").uncheck();
    await page.getByLabel("Out of reach from the start").check();
    await page.getByLabel("Ambient light").fill("40");
    await untilParams(page, { lock: "scenery,items", hide: "walls", light: 40 });
    const { x, y } = hexCenter(hexOf(KEEPER));
    await page.keyboard.down("Shift");
    await drag({ x: x - 90, y: y - 90 }, { x: x + 90, y: y + 40 });
    await page.keyboard.up("Shift");
    await page.getByRole("heading", { name: "1 object" }).waitFor();
    await page.getByLabel("Copy the floor").check();
    await page.keyboard.press("Control+c");

    await visit(page, `maps/cellar.map?view=edit&x=${hexCenter(MIDDLE).x}&y=${hexCenter(MIDDLE).y}`);
    await untilText(page.getByLabel("Findings"), "No findings");
    for (let copy = 0; copy < 2; copy++) {
      await page.keyboard.press("Control+v");
      await page.getByText("Click where the copy goes").waitFor();
      await click(hexCenter(MIDDLE));
    }
    await page.getByText("1 finding").click();
    await page.getByRole("button", { name: /two critters with pid/ }).waitFor();
    await press("Undo");
    await untilText(page.getByLabel("Findings"), "No findings");
    await save();
    const { scripts, elevations } = inspect("sample/maps/cellar.map");
    assert.deepEqual(
      elevations[0].objects.map(({ pid, sid }) => [pid, sid]),
      [[KEEPER, scripts[0].sid]],
    );
    assert.ok(elevations[0].floor.filter((tile) => tile !== 1).length > 5);
  });

  test("the editor says where it saves, keeps a source's names, and offers no ammo count", async (context) => {
    const prepare = (project) => {
      project.run("new", "item", "gun", "--type", "weapon");
      project.write(`${FILE}.json`, project.run("inspect", FILE, "--format", "json", "--names").stdout);
      fs.renameSync(project.path("sample/scripts_src"), project.path("scripts_src"));
      fs.mkdirSync(project.path("patch"));
      project.write("config.toml", 'layers = ["sample", "patch", "scripts_src"]\n');
    };
    const { project, page, save, selectKeeper } = await open(context, { prepare });
    await page.getByText(`Saves a copy as patch/${KEY}.json, which hides ${FILE}.json`).waitFor();
    await selectKeeper();
    await pick(page, "Add an item", "gun");
    await page.getByText("Gun", { exact: true }).click();
    await page.getByText("its ammo count cannot be set here").waitFor();
    await save();
    await page.getByText(`Saves to patch/${KEY}.json`).waitFor();
    const old = project.read(`${FILE}.json`).split("\n");
    const changed = project
      .read(`patch/${KEY}.json`)
      .split("\n")
      .filter((line) => !old.includes(line));
    assert.match(changed.join(), /"pid":"PID_KEY".*"pid":"PID_GUN"/);
    assert.equal(changed.length, 1);
  });

  test("what is saved at once says where, and warns of a copy", async (context) => {
    const prepare = (project) => {
      project.write("sample/data/maps.txt", MAPS);
      project.write("sample/text/english/game/map.msg", "{203}{}{Camp}\n");
      fs.mkdirSync(project.path("patch"));
      project.write("config.toml", 'layers = ["sample", "patch"]\n');
    };
    const { project, page, press, drag, inspect } = await open(context, { prepare });
    const untilCopied = async (key) => {
      await page.keyboard.press("Enter");
      await page.getByText(`Saved a copy as patch/${key}, which hides sample/${key}`).waitFor();
    };
    await press("Settings");
    await typeOver(page.getByLabel("MVAR LOGS BURNING"), "7");
    await untilCopied("maps/camp.gam");
    await typeOver(page.getByLabel("Name of elevation 0"), "Meadow");
    await untilCopied("text/english/game/map.msg");
    assert.equal(project.read("patch/text/english/game/map.msg"), "{203}{}{Meadow}\n");

    await press("Edges");
    const { x, y } = hexCenter(MIDDLE);
    await drag({ x: x + 160, y: y + 96 }, { x: x - 160, y: y - 96 });
    await page.getByRole("button", { name: "Remove area 1" }).waitFor();
    const areas = () => inspect("patch/maps/camp.edg").elevations.map((elevation) => elevation.areas);
    const [[{ left, bottom }], untouched] = areas();
    assert.ok(Math.abs(hexCenter(left).x - (x - 160)) <= 16 && Math.abs(hexCenter(bottom).y - (y + 96)) <= 12);
    await press("Remove area 1");
    await page.getByText("The view may go anywhere").waitFor();
    assert.deepEqual(areas()[0], untouched);

    await visit(page, "proto/items/00000004.pro?view=edit");
    await typeOver(page.getByLabel("name", { exact: true }), "Quince");
    await untilCopied("text/english/game/pro_item.msg");
  });

  test("the form for a prototype has words and pickers", async (context) => {
    const { project, page, inspect, save } = await open(context);
    const file = "proto/items/00000004.pro";
    await visit(page, `${file}?view=edit`);
    await page.getByLabel("material").selectOption("glass");
    await page.getByLabel("two handed").check();
    await page.getByLabel("primary attack").selectOption("throw");
    await pick(page, "art", "key");
    await pick(page, "script", "door");
    await typeOver(page.getByLabel("cost"), "40");
    await typeOver(page.getByLabel("name", { exact: true }), "Quince");
    await save();
    const { material, extended_flags, fid, script_id, cost } = inspect(`sample/${file}`);
    assert.deepEqual([material, extended_flags & 0x20f, fid, script_id, cost], [0, 0x205, 1, 0x0300_0002, 40]);
    await page.locator(".sidebar").getByText("Quince").waitFor();
    assert.match(project.read("sample/text/english/game/pro_item.msg"), /\{400\}\{\}\{Quince\}\n\{401\}/);
  });

  test("both sides of a git conflict are shown, and either can be chosen", async (context) => {
    const prepare = (project) => {
      const git = (...args) =>
        spawnSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], { cwd: project.folder });
      const commit = (darkness, tile) => {
        const map = { ...project.inspect(FILE), darkness };
        map.elevations[0].objects.find(({ pid }) => pid === KEEPER).tile = tile;
        project.write("edit.json", JSON.stringify(map));
        project.run("encode", "edit.json", "-o", FILE);
        git("commit", "-am", "Edit");
      };
      git("init", "-b", "main");
      project.run("merge", "--setup");
      git("add", "-A");
      git("commit", "-m", "Start");
      git("checkout", "-b", "other");
      commit(2, MIDDLE + 2);
      git("checkout", "main");
      commit(3, MIDDLE);
      assert.equal(git("merge", "other").status, 1);
    };
    const { page, inspect, savedKeeper } = await open(context, { prepare });
    await page.getByLabel("In conflict").getByRole("link", { name: "camp.map" }).click();
    await page.getByRole("group", { name: "Theirs" }).locator('[aria-busy="false"]').waitFor();
    const take = async (name) => {
      await page.getByRole("button", { name, pressed: false }).click();
      await page.getByRole("button", { name, pressed: true }).waitFor();
      return [inspect(FILE).darkness, savedKeeper().tile];
    };
    assert.deepEqual(await take(`They moved it to hex ${MIDDLE + 2}`), [3, MIDDLE + 2]);
    assert.deepEqual(await take("They set it to 2"), [2, MIDDLE + 2]);
    assert.deepEqual(await take(`We moved it to hex ${MIDDLE}`), [2, MIDDLE]);
  });
});
