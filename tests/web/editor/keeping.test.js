// The map editor loses no work, and its status and banner are true.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { hexCenter } from "../../../web/client/index.js";
import { NEEDS_BROWSER, describeInBrowser } from "../support/browser.js";
import { downloaded, focused, saveAnotherFile, untilParams, untilText, untilValue } from "../viewer/viewer.js";
import { CHEST, FILE, KEEPER, KEY, MIDDLE, above, open } from "./editor.js";

const tab = (page, name) => page.getByLabel("Views").getByRole("link", { name }).click();

describeInBrowser("typing in the map editor", () => {
  test("Tab, a click on the next box and another file's save leave the typing alone", async (context) => {
    const { project, page, selectKeeper, type, save, savedKeeper } = await open(context);
    await selectKeeper();
    const labels = await page
      .locator(".workbench input[type=number]")
      .evaluateAll((all) => all.map((one) => one.ariaLabel));
    const next = labels[labels.indexOf("hit points") + 1];
    await type("hit points", "41");
    await page.keyboard.press("Tab");
    await page.getByRole("button", { name: "Undo", disabled: false }).waitFor();
    await page.keyboard.press("Backspace");
    assert.equal(await focused(page), next);
    await page.keyboard.type("7");

    await type("hit points", "12");
    await saveAnotherFile(page, project, "sample");
    await page.keyboard.type("3");
    await type(next, "89");
    await page.keyboard.press("Backspace");
    await page.getByRole("button", { name: "Rotate" }).focus();
    await page.keyboard.press("Backspace");
    await save();
    const { data } = savedKeeper();
    assert.deepEqual([data.hit_points, data[next.replaceAll(" ", "_")]], [123, 8]);
  });

  test("a value without Enter survives a drag, and Ctrl+Z works after Enter", async (context) => {
    const { page, hexOf, drag, selectKeeper, type, save, savedKeeper, untilStatus } = await open(context);
    await selectKeeper();
    await type("hit points", "55");
    await untilStatus("Unsaved edits");
    await drag(above(hexOf(KEEPER), 30), above(MIDDLE, 30));
    await save();
    assert.deepEqual([savedKeeper().data.hit_points, savedKeeper().tile], [55, MIDDLE]);

    await type("hit points", "66");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Control+z");
    await untilValue(page, "hit points", "55");
    await untilStatus("All saved");
  });

  test("undo, redo and save work with Caps Lock and on a Russian layout", async (context) => {
    const { page, selectKeeper, untilStatus, differences } = await open(context);
    // A driver has only a US keyboard, so these are the events that the others send.
    const send = (key, code, ctrlKey) => page.locator("body").dispatchEvent("keydown", { key, code, ctrlKey });
    await selectKeeper();
    await send("у", "KeyE", false);
    await untilStatus("Unsaved edits");
    await send("Z", "KeyZ", true);
    await untilStatus("All saved");
    await send("н", "KeyY", true);
    await untilStatus("Unsaved edits");
    await send("Ы", "KeyS", true);
    await untilStatus("All saved");
    assert.equal(differences().length, 1);
  });

  test("a hex off the map is refused in words, and never counts as saved", async (context) => {
    const { page, hexOf, selectKeeper, type, untilStatus, banner, differences } = await open(context);
    await selectKeeper();
    await type("hex", "40000");
    await page.keyboard.press("Control+s");
    await banner
      .getByText(`The hex stays ${hexOf(KEEPER)}, because it must be a whole number from 0 to 39,999`)
      .waitFor();
    await untilStatus("Unsaved edits");
    await page.keyboard.press("Escape");
    await untilStatus("All saved");
    assert.deepEqual([await banner.isVisible(), differences()], [false, []]);
  });
});

describeInBrowser("the map editor's history", () => {
  test("it outlasts a save and other tabs, and unsaved work is marked everywhere", async (context) => {
    const { page, press, selectKeeper, save, untilStatus, differences } = await open(context);
    await selectKeeper();
    await press("Rotate");
    await save();
    await tab(page, "Map");
    await page.getByLabel("Inspector").waitFor();
    await tab(page, "Edit");
    await press("Undo");
    await untilStatus("Unsaved edits");

    await page.getByRole("link", { name: "vaultbake" }).click();
    await page.locator(".tiles").waitFor();
    assert.equal(await page.title(), "● vaultbake");
    assert.deepEqual(await page.locator(".sidebar [data-unsaved] .name").allTextContents(), ["maps", "camp.map"]);
    await page.getByLabel("Unsaved work").getByRole("link", { name: "camp.map" }).click();
    await press("Discard camp.map");
    await untilStatus("All saved");
    assert.deepEqual(
      [await page.title(), await page.getByLabel("Unsaved work").isVisible()],
      ["camp.map · vaultbake", false],
    );
    await press("Undo");
    await save();
    assert.deepEqual(differences(), []);
  });

  test("the Floor tool deletes nothing, and a double click places one object", async (context) => {
    const { page, press, inspect, original, onScreen, selectKeeper, save } = await open(context);
    await selectKeeper();
    for (const key of ["t", "Backspace", "Delete", "e", "p"]) await page.keyboard.press(key);
    await page.getByLabel("Find a prototype").fill("chest");
    await press("Chest");
    await page.getByRole("button", { name: "Chest", pressed: true }).waitFor();
    await page.mouse.dblclick(...(await onScreen(hexCenter(MIDDLE))));
    await save();
    const { objects } = inspect(FILE).elevations[0];
    assert.deepEqual(objects.slice(0, -1), original.elevations[0].objects);
    assert.equal(objects.at(-1).pid, CHEST);
  });

  test("in a conflict, undoing all and discarding both say what is so, and both can be taken back", async (context) => {
    const { page, press, inspect, selectKeeper, darken, untilStatus, banner } = await open(context);
    await selectKeeper();
    await press("Rotate");
    darken(3);
    await banner.getByText("will not be saved over").waitFor();
    await press("Undo");
    await untilStatus("Out of date");
    await banner.getByText("this is an older version").waitFor();
    await press("Redo");
    await press("Discard my edits");
    await untilStatus("All saved");
    assert.equal(await banner.isVisible(), false);

    await press("Undo");
    await banner.getByText("will not be saved over").waitFor();
    await Promise.all([page.waitForResponse((answer) => answer.status() === 412), press("Save")]);
    await untilStatus("Unsaved edits");
    assert.equal(inspect(FILE).darkness, 3);
  });
});

describeInBrowser("the map editor and the disk", () => {
  test("a map that is truncated, restored and then renamed keeps its edits", async (context) => {
    const { project, page, press, selectKeeper, untilStatus, banner, differences } = await open(context);
    const bytes = fs.readFileSync(project.path(FILE));
    await selectKeeper();
    await press("Rotate");
    project.write(FILE, bytes.subarray(0, 100));
    await banner.getByText("The file on disk cannot be read").waitFor();
    project.write(FILE, bytes);
    await banner.waitFor({ state: "hidden" });

    fs.renameSync(project.path(FILE), project.path("sample/maps/moved.map"));
    await banner.getByText("deleted or renamed").waitFor();
    await tab(page, "Details");
    await untilText(page, "camp.map is in no layer");
    await tab(page, "Edit");
    const mine = await downloaded(page, () => press("Download my version"));
    await press("Save");
    // The editor stays open when the map is an asset again.
    await page.getByLabel("Views").getByRole("link", { name: "Map" }).waitFor();
    await untilStatus("All saved");
    assert.deepEqual(mine, project.inspect(FILE));
    assert.equal(differences().length, 1);
    assert.equal(await banner.isVisible(), false);
  });

  test("a save whose answer is lost, and a double click on Save, are no conflict", async (context) => {
    const { page, press, selectKeeper, untilStatus, banner, savedKeeper } = await open(context);
    const { rotation } = savedKeeper();
    // The request reaches the daemon, and the page sees what it sees when a connection breaks.
    await page.evaluate(() => {
      const real = fetch;
      globalThis.fetch = async (url, options) => {
        const answer = await real(url, options);
        if (options?.method !== "PUT") return answer;
        globalThis.fetch = real;
        throw new TypeError("Failed to fetch");
      };
    });
    await selectKeeper();
    await press("Rotate");
    await press("Save");
    await untilStatus("All saved");
    await press("Rotate");
    await page.getByRole("button", { name: "Save", exact: true }).dblclick();
    await untilStatus("All saved");
    assert.deepEqual([await banner.isVisible(), savedKeeper().rotation], [false, (rotation + 2) % 6]);
  });

  /** The edit fails to save for that reason, harms nothing, and is saved once `mend` has run. */
  async function failsUntilMended({ page, press, selectKeeper, save, untilStatus, banner }, reason, mend) {
    await selectKeeper();
    await press("Rotate");
    await page.keyboard.press("Control+s");
    await banner.getByText(new RegExp(`Not saved: cannot write .*camp.map: ${reason}`)).waitFor();
    await untilStatus("Unsaved edits");
    mend();
    await save();
    assert.equal(await banner.isVisible(), false);
  }
  const needsToRun = (command, thing) => ({
    skip: spawnSync(command[0], command.slice(1)).status !== 0 && `needs ${thing}`,
  });

  // Root may write anywhere, unless it gives up that capability.
  const MORTAL = process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] : ["env"];
  const NEEDS_PERMISSIONS = needsToRun([...MORTAL, "true"], "file_permissions");
  test("a save into a folder that may not be written keeps the edits", NEEDS_PERMISSIONS, async (context) => {
    const editor = await open(context, { prepare: (project) => (project.launcher = MORTAL) });
    const folder = editor.project.path("sample/maps");
    fs.chmodSync(folder, 0o555);
    await failsUntilMended(editor, "Permission denied", () => {
      fs.chmodSync(folder, 0o755);
      assert.deepEqual(editor.differences(), []);
    });
    assert.equal(editor.differences().length, 1);
  });

  const OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"];
  const NEEDS_MOUNTS = needsToRun([...OWN_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", "."], "private_mounts");
  test("a save on a full disk leaves the old file whole", NEEDS_MOUNTS, async (context) => {
    // Only the daemon sees this small disk, which has the map and then no room for a second one.
    const fill = "mount -t tmpfs -o size=512k none patch && cp -r sample/maps patch/ && cat /dev/zero > patch/ballast";
    const prepare = (project) => {
      project.write("config.toml", 'layers = ["sample", "patch"]\n');
      fs.mkdirSync(project.path("patch"));
      project.launcher = [...OWN_MOUNTS, "sh", "-c", `(${fill}) 2> /dev/null; exec "$@"`, "sh"];
    };
    const editor = await open(context, { prepare });
    const disk = `/proc/${editor.project.daemon}/cwd/patch`;
    const before = fs.readFileSync(editor.project.path("before.map"));
    await failsUntilMended(editor, "No space left on device", () => {
      assert.deepEqual(fs.readFileSync(`${disk}/${KEY}`), before);
      assert.deepEqual(fs.readdirSync(`${disk}/maps`).sort(), ["camp.gam", "camp.map"]);
      fs.unlinkSync(`${disk}/ballast`);
    });
    assert.notDeepEqual(fs.readFileSync(`${disk}/${KEY}`), before);
  });
});

test("the editor finds and names objects, and a reload keeps the roofs", NEEDS_BROWSER, async (context) => {
  const { page, press } = await open(context);
  const tools = page.getByLabel("Tools");
  await press("Roofs");
  await page.getByLabel("Find by name").fill("brass key");
  await untilParams(page, { roofs: 1, filter: "brass key" });
  await page.reload();
  await tools.getByRole("button", { name: /has Brass Key/ }).click();
  await tools.getByRole("listitem").getByText("Brass Key").waitFor();
  assert.equal(await tools.getByRole("heading", { level: 2 }).textContent(), "Maren");
  for (const tool of ["Roof", "Select"]) await press(tool);
  assert.equal(await page.getByRole("button", { name: "Roofs", pressed: true }).count(), 1);
});
