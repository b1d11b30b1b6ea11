// Things are found by the names that their pages show, and lead to one another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { game, wall } from "../client/files.js";
import { NEEDS_BROWSER } from "../support/browser.js";
import { Project } from "../support/project.js";
import { typeOver, untilParams, untilText, viewerInOneBrowser, visit } from "./viewer.js";

const open = viewerInOneBrowser();

/** Changes a binary file of the project through its editable form. */
function rewrite(project, file, change) {
  const json = project.inspect(file);
  change(json);
  project.write("changed.json", JSON.stringify(json));
  const { status, stderr } = project.run("encode", "changed.json", "-o", file);
  assert.equal(status, 0, stderr);
}

test(
  "a map is searched by pid, prototype and spatial script, and names outlast a reload",
  NEEDS_BROWSER,
  async (context) => {
    const project = Project.sample(context);
    rewrite(project, "sample/maps/camp.map", ({ scripts }) => {
      const place = { tile: 20104, elevation: 0, radius: 3 };
      scripts.push({
        sid: 0x0100_0000,
        type: "spatial",
        script_index: 3,
        flags: 0,
        owner_id: 0,
        local_var_count: 0,
        ...place,
      });
    });
    const page = await open(context, await project.serve(), "maps/camp.map");
    const [inspector, box] = [page.getByLabel("Inspector"), page.getByLabel("Find by name")];
    const row = (name) => inspector.getByRole("button", { name });
    await typeOver(box, "spatial");
    await row(/^Spatial script campfire.int hex 20104 · elevation 0$/).click();
    await inspector.getByRole("link", { name: "scripts/campfire.int" }).click();
    await page.getByLabel("JavaScript").waitFor();
    await page.goBack();
    await row("Close").click();
    assert.equal(await box.inputValue(), "spatial");

    for (const query of ["2", "0x2", "items/00000002.pro"]) {
      await typeOver(box, "nothing has this name");
      await untilText(inspector, "0 results");
      await typeOver(box, query);
      await row(/has Brass Key/).waitFor();
    }
    await row(/has Brass Key/).click();
    await page.waitForURL(/object=\d+/);
    await page.reload();
    await inspector.locator(".inventory").getByText("Brass Key").waitFor();
    await inspector.getByRole("heading", { name: "Maren" }).waitFor();
  },
);

test("a map's search puts names before art, and lists all that it finds", NEEDS_BROWSER, async (context) => {
  const unnamed = Array.from({ length: 200 }, (_, at) => wall(0, { tile: 100 + at, pid: 0x0300_0009 }));
  const project = new Project(context, {
    ...game([...unnamed, wall(1, { tile: 20100 }), wall(1, { tile: 20101, pid: 0x0300_0002 })]),
    // The second prototype is in no layer, as the base game's are under a mod.
    "mod/proto/walls/walls.lst": "00000007.pro\n00000008.pro\n",
    "mod/text/english/game/pro_wall.msg": "{100}{}{Sacred wall}{200}{}{Shredded tent}",
  });
  const page = await open(context, await project.serve(), "maps/town.map");
  const finder = page.getByRole("search");
  await typeOver(page.getByLabel("Find by name"), "red");
  await untilText(finder, "202 results");
  assert.deepEqual((await finder.locator(".name").allTextContents()).slice(0, 3), [
    "Sacred wall",
    "Shredded tent",
    "red.frm",
  ]);
  await finder.locator(".virtual").evaluate((list) => (list.scrollTop = list.scrollHeight));
  await finder.getByRole("button", { name: "hex 299 " }).click();
  await untilParams(page, { object: 199 });
});

test("search agrees with a prototype's page, and knows sources and animations", NEEDS_BROWSER, async (context) => {
  const project = Project.sample(context);
  // A critter that has a script is named by that, and not by its own message.
  rewrite(project, "sample/proto/critters/00000001.pro", (proto) => (proto.script_id = 0x0400_0000));
  project.write("sample/text/english/game/scrname.msg", "{101}{}{Old Tobias}");
  const page = await open(context, await project.serve(), "");
  const find = async (query) => {
    await typeOver(page.getByLabel("Search assets"), query);
    await untilText(page, "1 result");
    await page.keyboard.press("Enter");
  };
  await find("kind:proto tobias");
  await page.getByRole("heading", { name: "Old Tobias" }).waitFor();
  await find("scripts_src\\Keeper.ssl");
  await untilText(page.locator("h1"), "keeper.int");

  await visit(page, "art/critters/walkerab.frm");
  for (const name of ["Old Tobias", "camp.map"]) await page.locator(".panel").getByRole("link", { name }).waitFor();
});
