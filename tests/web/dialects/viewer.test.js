import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { describeInBrowser } from "../support/browser.js";
import { Project, repository } from "../support/project.js";
import {
  downloaded,
  focused,
  saveAnotherFile,
  typeOver,
  untilText,
  viewerInOneBrowser,
  visit,
} from "../viewer/viewer.js";

const openViewer = viewerInOneBrowser();
const CONFIG = `layers = ["mod"]
[sock_monkey.lists]
item = "lists/items.mes"
message = "lists/messages.mes"`;

describeInBrowser("the other script languages in the viewer", () => {
  async function open(context, route, ...flags) {
    const project = new Project(context, { "config.toml": CONFIG });
    fs.cpSync(repository("sample/dialects"), project.path("mod"), { recursive: true });
    const page = await openViewer(context, await project.serve(...flags), route);
    return {
      project,
      page,
      press: (name) => page.getByRole("button", { name, exact: true }).click(),
      choose: (menu, label) => page.getByLabel(menu, { exact: true }).selectOption({ label }),
      newest: () => page.locator(".trial-log > .turn").first().innerText(),
      saved: () => page.getByRole("status").getByText("All saved").waitFor(),
    };
  }

  test("the door is built from the menus alone, tried and saved", async (context) => {
    const { project, page, press, choose, newest, saved } = await open(context, "sock-monkey-lists", "--edit");
    await press("New script");
    await typeOver(page.getByLabel("Name"), "Gate");
    await press("Create");

    await choose("Condition", "… carries the item …");
    await choose("Condition, operand 1", "anyone in the party, followers too");
    await choose("Condition, operand 2", "Tin lantern");
    await choose("Condition, operand 2", "Brass key");
    await choose("Action", "stop, and let the game go ahead");
    await choose("Other action", "show … above …");
    await choose("Other action, operand 1", "It is locked.");
    await choose("Other action, operand 2", "this object");

    await press("Try it");
    assert.match(await newest(), /show “It is locked.” above this object\s+The game does not go ahead/);
    await page.getByLabel("the follower carries the item “Brass key”").check();
    await press("Try it");
    assert.match(await newest(), /The game goes ahead/);

    await press("Save");
    await saved();
    const text = project.run("inspect", "mod/scr/00003gate.scr").stdout;
    assert.match(text, /^ +if has_item\(any team, 4012\) then return_default else float\(2, attachee\)\n$/m);
  });

  test("an edit keeps jumps, ranges and the rest of the file, and a file changed on disk is not overwritten", async (context) => {
    const { project, page, press, saved } = await open(context, "", "--edit");
    const put = (text) => (
      project.write("a.sock", text),
      project.run("encode", "a.sock", "-o", "a.scr"),
      fs.renameSync(project.path("a.scr"), project.path("mod/scr/00009a.scr"))
    );
    const header = 'description "<b>\\x00\\xFF"\npad 0x7\n';
    const residue = `return ~${"01".repeat(40)}`;
    put(`${header}goto(2)\nset(counter[0], 1)\n${residue}`);
    await page.evaluate(() => (location.hash = "#/scr/00009a.scr"));

    await press("Line 1");
    await typeOver(page.getByLabel("Action, operand 1 index"), "9");
    await typeOver(page.getByLabel("Action, operand 2 number"), "77");
    await press("Move down");
    await press("Save");
    await saved();
    project.run("encode", "mod/scr/00009a.scr", "-o", "b.sock");
    assert.equal(
      project.read("b.sock"),
      `${header}        goto(L0001)\nL0001:  ${residue}\n        set(counter[3], 77)\n`,
    );

    await press("Delete");
    put("detach");
    await press("Save");
    await press("Discard my edits");
    await page.getByText("remove this script afterwards").first().waitFor({ state: "attached" });
    assert.match(project.run("inspect", "mod/scr/00009a.scr").stdout, /^ +detach$/m);
  });

  test("without --edit a run-once trap can be tried but not saved", async (context) => {
    const { page, press, newest } = await open(context, "scr/00002snare.scr");
    await press("Try it");
    assert.match(await newest(), /A wire snaps[^]*hurt the player by 5[^]*no longer has this script/);
    await press("Try it");
    assert.doesNotMatch(await newest(), /hurt/);
    await press("Trap");
    assert.equal(await page.getByRole("button", { name: "Save" }).isDisabled(), true);
  });

  test("reactions and blocks are shown, run, and follow a save", async (context) => {
    const { project, page, press, newest } = await open(context, "camp.ccf");
    await typeOver(page.getByLabel("Event", { exact: true }), "OnStruck Force=5");
    await press("Run");
    assert.match(await newest(), /rings out[^]*OnAINoise\(NoiseRadius = 12.5\)[^]*Maren looks up/);
    project.write("mod/tuning.config", project.read("mod/tuning.config").replace("8.0", "20.0"));
    await page.getByText("ConstantFloat( 20.0 )").waitFor();

    await visit(page, "camp.blocks");
    await press("Run Tile 0307");
    await saveAnotherFile(page, project, "mod");
    project.write("mod/camp.blocks", project.read("mod/camp.blocks").replace("Rats", "Geckos"));
    await page.getByText("Geckos pour").waitFor();
    await page.getByRole("link", { name: "Details" }).click();
    await page.getByRole("link", { name: "Blocks", exact: true }).click();
    await press("Run DoorOpened Cellar");
    assert.match(await newest(), /Geckos pour/, "the flag is still set");
    assert.equal(await page.locator(".trial-log > .turn").count(), 2);
  });

  test("Send on a card runs that reaction or says why not, and variables outlast a save", async (context) => {
    const { project, page, newest } = await open(context, "camp.ccf");
    const [dull, loud] = ["dull clank", "rings out"].map((text) => page.locator(".script-card", { hasText: text }));
    await loud.getByRole("button").click();
    assert.match(await newest(), /did not run, because this does not hold: Conditional\(.*GT.*Force/);
    await loud.getByLabel("Force").click();
    await page.keyboard.type("1");
    await saveAnotherFile(page, project, "mod");
    await page.keyboard.type("0\n");
    assert.match(await newest(), /Force=10\s+This reaction ran[^]*rings out/);

    const third = 'Conditional( "GT", GetVariable( "SelfPE", "Strikes" ), ConstantInt( 1 ) )';
    const worn = `Reaction( Rule( "OnStruck", ${third} ) ) { Log( "The bell cracks." ) }\n// This rule has more`;
    project.write("mod/camp.loom", project.read("mod/camp.loom").replace("// This rule has more", worn));
    await page.getByText("The bell cracks.").waitFor();
    await dull.getByRole("button").click();
    assert.match(await newest(), /did not run, because another one fits too[^]*The bell cracks/);
  });

  test("a copy says its original's lines, and a new script beside it gets a free number", async (context) => {
    const { project, page, press, newest, saved } = await open(context, "scr/00002snare.scr", "--edit");
    const create = async (action, name) => {
      await press(action);
      await typeOver(page.getByLabel("Name"), name);
      await press("Create");
      await page.locator("h1", { hasText: name }).waitFor();
    };
    await create("Make a copy", "twin");
    await press("Try it");
    assert.match(await newest(), /A wire snaps/);
    await create("New script", "fresh");
    await untilText(page.locator("h1"), "00004fresh.scr");

    await page.getByLabel("Unsaved work").getByRole("link", { name: "00003twin.scr" }).click();
    await untilText(page, "Unsaved edits");
    await page.getByRole("button", { name: "Save", exact: true }).dblclick();
    await saved();
    assert.equal(await page.locator(".view .banner").isVisible(), false);
    assert.equal(project.read("mod/dlg/00003twin.dlg"), project.read("mod/dlg/00002snare.dlg"));
  });

  test("typing outlasts a save, and a script that is deleted can be written again", async (context) => {
    const { project, page, press, saved } = await open(context, "scr/00002snare.scr", "--edit");
    await press("Line 1");
    await typeOver(page.getByLabel("Action, operand 2 number"), "");
    await page.keyboard.type("12");
    await saveAnotherFile(page, project, "mod");
    await page.keyboard.type("3");
    await press("Move up");
    await page.getByRole("button", { name: "Move down" }).focus();
    for (const key of ["Enter", "Control+z", "Control+y"]) await page.keyboard.press(key);
    assert.equal(await focused(page), "Move down");

    fs.rmSync(project.path("mod/scr/00002snare.scr"));
    await page.getByText("deleted or renamed").waitFor();
    const mine = await downloaded(page, () => press("Download my version"));
    assert.equal(mine.lines[1].then.args[1], 123);
    await press("Save");
    await saved();
    assert.match(
      project.run("inspect", "mod/scr/00002snare.scr").stdout,
      /float\(1, triggerer\)\s+damage\(triggerer, 123, 0\)/,
    );
  });
});
