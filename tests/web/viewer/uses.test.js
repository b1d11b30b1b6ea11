// What the viewer shows from the daemon's index: pages of uses, the stages of a quest, links, and the findings of check.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { hexCenter } from "../../../web/client/index.js";
import { game, wall } from "../client/files.js";
import { staticHost } from "../client/static-host.js";
import { describeInBrowser } from "../support/browser.js";
import { Project, repository } from "../support/project.js";
import { rowsOf, typeOver, untilParams, untilText, viewerInOneBrowser, visit, withoutReload } from "./viewer.js";

const openViewer = viewerInOneBrowser();

const MILLER = `#include "quests.h"
procedure forgotten begin advance(MILL, 9); end
procedure talk_p_proc begin
   advance(MILL, 2);
   if global_var(GVAR_MILL) == 2 then advance(MILL, DONE);
   display_msg(message_str(2, 100));
   create_object_sid(0x03000001, 0, 0, -1);
   set_local_var(0, map_var(1));
end
`;
const CROW = `procedure talk_p_proc begin
   set_global_var(1, 2);
   set_global_var(1, global_var(1) + 1);
   set_global_var(1, random(0, 4));
   set_global_var(global_var(0), 0);
end
`;
const FILES = {
  ...game([wall(0, { tile: 20104 }), wall(0, { tile: 20106 })]),
  "mod/data/vault13.gam": "GAME_GLOBAL_VARS:\nGVAR_IDLE :=0;\nGVAR_MILL :=1; // The wheel\n",
  "mod/data/quests.txt": "1500, 100, 1, 2, 4\n",
  "mod/text/english/game/quests.msg": "{100}{}{Mend the wheel.}",
  "mod/text/english/dialog/crow.msg": "{100}{}{Caw!}\n{101}{}{Never said.}\n",
  "mod/text/german/dialog/crow.msg": "\n{100}{}{Krah!}\n{101}{}{Nie gesagt.}\n",
  "mod/scripts/scripts.lst": "miller.int # local_vars=1\ncrow.int\n",
  "mod/scripts/quests.h":
    "#define GVAR_MILL (1)\n#define DONE (4)\n#define advance(quest, to) set_global_var(GVAR_##quest, to)\n",
  "mod/scripts/Miller.ssl": MILLER,
  "mod/scripts/crow.ssl": CROW,
};

async function open(context, route, { files, flags = [] } = {}) {
  const project = new Project(context, { ...FILES, ...files });
  const page = await openViewer(context, await project.serve(...flags), route);
  const follow = (name) => page.locator(".view").getByRole("link", { name, exact: true }).first().click();
  return {
    project,
    page,
    follow,
    untilMarked: (text) => page.getByLabel("Source").locator(".line.marked", { hasText: text }).waitFor(),
  };
}

/** Gives the rows of the uses in scripts, once the page has asked the index. */
async function scriptRows(page) {
  await page.getByRole("status").getByText(/place/).waitFor();
  return (await rowsOf(page)).filter(([, place]) => place.includes(".ssl"));
}

describeInBrowser("the pages of uses", () => {
  test("a global's has what macros paste together, leads to each line, and follows saves", async (context) => {
    const { project, page, follow, untilMarked } = await open(context, "data/vault13.gam");
    await follow("GVAR_MILL");
    await page.getByText("gvar:1 · starts as 1 · The wheel").waitFor();
    await untilText(page, "1 use with a computed number may also mean this.");
    await page.getByRole("button", { name: "6 writes" }).click();
    await typeOver(page.getByLabel("Filter"), "miller");
    await untilParams(page, { role: "write", filter: "miller" });
    await page.reload();
    assert.deepEqual(await scriptRows(page), [
      ["write", "Miller.ssl:2", "stores 9", "procedure forgotten begin advance(MILL, 9); endnever runs"],
      ["write", "Miller.ssl:4", "stores 2", "advance(MILL, 2);"],
      ["write", "Miller.ssl:5", "stores 4", "if global_var(GVAR_MILL) == 2 then advance(MILL, DONE);"],
    ]);
    await follow("Miller.ssl:4");
    await untilMarked("advance(MILL, 2);");
    await page.goBack();
    await untilText(page, "3 places");

    await withoutReload(page, async () => {
      project.write("mod/scripts/Miller.ssl", MILLER.replace("MILL, 2", "MILL, 3"));
      await untilText(page, "stores 3");
      project.write("mod/scripts/Miller.ssl", "broken");
      await page.getByText("The uses in 1 asset are unknown").waitFor();
      await untilText(page, "0 places");
    });
  });

  test("a message's has its translations and its scripts, or says that nothing names it", async (context) => {
    const { page, follow, untilMarked } = await open(context, "text/english/dialog/crow.msg");
    await follow("101");
    await untilText(page, "Nothing names it.");
    await page.goBack();
    await follow("100");
    await page.getByRole("heading", { name: "Caw!" }).waitFor();
    assert.deepEqual(await scriptRows(page), [["use", "Miller.ssl:6", "", "display_msg(message_str(2, 100));"]]);
    await follow("crow.msg:2, german");
    await page.locator(".row[aria-current]", { hasText: "Krah!" }).waitFor();
    await page.getByLabel("Scripts").getByRole("link", { name: "miller.int" }).click();
    await untilMarked("message_str(2, 100)");
  });

  test("a prototype's has its maps and scripts, also when only the base game has it", async (context) => {
    const { project, page, follow, untilMarked } = await open(context, "proto/walls/00000007.pro");
    await untilText(page.locator("section", { hasText: "Maps" }), "× 2");
    await follow("miller.int");
    await untilMarked("create_object_sid");
    await page.goBack();
    fs.rmSync(project.path("mod/proto/walls/00000007.pro"));
    await untilText(page, "00000007.pro is in no layer");
    await page.getByLabel("Views").getByRole("link", { name: "Uses" }).click();
    await untilText(page, "2 objects, the first on hex 20104, elevation 0");
    await follow("town.map");
    await untilParams(page, hexCenter(20104));
    await untilText(page.getByLabel("Inspector"), "2 results");
  });

  test("a script's variables lead to theirs, and a map variable is that of the script's map", async (context) => {
    const project = Project.sample(context);
    const page = await openViewer(context, await project.serve(), "scripts/campfire.int");
    const source = "procedure start begin set_map_var(0, 77); set_local_var(0, 88); set_global_var(0, 99); end";
    project.write("sample/scripts_src/campfire.ssl", source);
    await page.getByLabel("map_var(0)").waitFor();
    await page.getByLabel("Maps").getByRole("link", { name: "camp.map" }).waitFor();
    for (const [group, thing, action] of [
      ["Map", "mvar:camp:0", "stores 77"],
      ["Local", "lvar:campfire:0", "stores 88"],
      ["Global", "gvar:0", "stores 99"],
    ]) {
      await page.getByRole("group", { name: group }).getByRole("link").first().click();
      await untilText(page, action);
      await untilParams(page, { thing });
      await page.goBack();
    }
  });

  test("any name can be asked for, and a script without a source opens at its procedure", async (context) => {
    const { project, page, follow } = await open(context, "?view=uses");
    project.write("old.ssl", "procedure start begin end\nprocedure use_p_proc begin set_global_var(1, 4); end");
    assert.equal(project.run("compile", "old.ssl", "-o", "mod/scripts/old.int").status, 0);
    const ask = async (thing) => (await typeOver(page.getByLabel("Who uses"), thing), page.keyboard.press("Enter"));
    await ask("GVAR_MILK");
    await page.getByText("did you mean `GVAR_MILL`").waitFor();
    await ask("<b>/../?#%");
    await page.getByText("nothing in the mod defines or uses `<b>/../?#%`").waitFor();
    await ask("gvar_mill");
    await untilText(page, "in use_p_proc");
    await follow("old.int");
    await page.getByLabel("Cross-references").getByRole("heading", { name: "use_p_proc" }).first().waitFor();
  });

  test("a page says when the daemon is away, and fills in when it is back", async (context) => {
    const { project, page } = await open(context, "data/vault13.gam");
    const { origin } = new URL(page.url());
    await page.waitForFunction(() =>
      performance.getEntriesByType("resource").some(({ name }) => name.endsWith("folder.js")),
    );
    await project.stop();
    await page.getByRole("link", { name: "GVAR_MILL" }).click();
    await page.getByRole("alert").getByText("the daemon did not answer").waitFor();
    await project.serveAt(origin);
    await untilText(page, "stores 4");
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  test("a static host offers none, and keeps the links that the manifest has", async (context) => {
    const project = new Project(context, FILES);
    project.build();
    fs.cpSync(repository("web"), project.path("out/@web"), { recursive: true });
    fs.cpSync(repository("web/index.html"), project.path("out/index.html"));
    const page = await openViewer(context, `${await staticHost(context, project.folder)}/out`, "data/quests.txt");
    await page.getByRole("link", { name: "GVAR_MILL" }).click();
    await page.locator(".row[aria-current]", { hasText: "GVAR_MILL" }).waitFor();
    assert.equal(await page.getByRole("link", { name: /Uses|GVAR/ }).count(), 0);
    await visit(page, "proto/walls/00000007.pro");
    await page.locator(".view").getByRole("link", { name: "town.map" }).waitFor();
    await visit(page, "text/english/dialog/crow.msg");
    await page.getByLabel("Scripts").getByRole("link", { name: "miller.int" }).waitFor();
  });
});

describeInBrowser("the index behind other views", () => {
  test("a quest shows who moves it to each value", async (context) => {
    const { project, page, follow, untilMarked } = await open(context, "data/quests.txt");
    const stages = () =>
      page
        .locator(".movers")
        .evaluateAll((all) => all.map((one) => [one.ariaLabel, ...[...one.querySelectorAll("a")].map((a) => a.text)]));
    await page.getByText("Mend the wheel.").click();
    await untilText(page, "It starts as 1, hidden. 1 use with a computed number may also mean this.");
    assert.deepEqual(await stages(), [
      ["stores 2 · shown", "crow.ssl:2", "Miller.ssl:4"],
      ["stores 4 · completed", "Miller.ssl:5"],
      ["stores 9 · completed", "Miller.ssl:2"],
      ["adds 1", "crow.ssl:3"],
      ["stores a computed value", "crow.ssl:4"],
    ]);
    project.write("mod/scripts/quests.h", FILES["mod/scripts/quests.h"].replace("(4)", "(3)"));
    await untilText(page, "stores 3 · shown");
    project.write("mod/data/quests.txt", "1500, 100, 1, 2, 3\n");
    await untilText(page, "stores 3 · completed");
    project.write("mod/data/vault13.gam", FILES["mod/data/vault13.gam"].replace(":=1", ":=0"));
    await page.getByText("It starts as 0, hidden.").waitFor();
    await follow("Miller.ssl:5");
    await untilMarked("advance(MILL, DONE)");
  });

  test("a script leads to its messages and prototypes, also by a computed number", async (context) => {
    const { project, page } = await open(context, "scripts/miller.int");
    const links = (name) => page.getByLabel(name).getByRole("link");
    await links("Messages").getByText("crow.msg").waitFor();
    const more = "message_str(2, global_var(0)) + message_str_game(GAME_MSG_PRO_WALL, 100)";
    project.write(
      "mod/scripts/Miller.ssl",
      `#define GAME_MSG_PRO_WALL 0x1003\n${MILLER.replace("message_str(2, 100)", more)}`,
    );
    await links("Messages").getByText("pro_wall.msg").waitFor();
    await links("Messages").getByText("crow.msg").click();
    await links("Scripts").getByText("miller.int").click();
    await page.getByLabel("Source").waitFor();
    await page.getByRole("link", { name: "Details" }).click();
    await page.locator("section", { hasText: "Refers to" }).getByText("proto/walls/00000007.pro").waitFor();
  });

  test("a use in a table opens the rows that have it", async (context) => {
    const world = fs.readFileSync(repository("tests/cases/world/data/worldmap.txt"), "utf8");
    const files = {
      "mod/data/quests.txt": "1500, 100, 1, 2, 4\n1500, 101, 0, 1, 1\n",
      "mod/data/worldmap.txt": world.replace("Item:7(wielded)", "Item:7(wielded), Item:50331649"),
    };
    const { page, follow } = await open(context, "?view=uses&thing=gvar:1", { files });
    await follow("quests.txt:1");
    await untilText(page, "1 of 2 quests");
    await page.getByRole("button", { name: "With gvar:1" }).click();
    await untilText(page, "2 quests");

    await visit(page, "proto/walls/00000007.pro");
    await follow("worldmap.txt");
    await untilText(page, "1 of 2 groups");
    assert.match((await rowsOf(page))[1].join(), /^herders.*Brick wall/);
  });

  test("the findings of watch --check are listed by code, marked in the source, and go when mended", async (context) => {
    const mistaken = CROW.replace("(1, 2)", "(70, 2)");
    const { project, page, follow } = await open(context, "?view=problems", { flags: ["--check"] });
    project.write("mod/scripts/crow.ssl", mistaken);
    const card = page.locator(".view .diagnostic", { hasText: "crow.ssl:2" });
    const [code, message] = [await card.locator("code").innerText(), await card.locator(".message").innerText()];
    assert.match(message, /70/);
    await page
      .getByLabel("Codes")
      .getByRole("button", { name: `${code} 1` })
      .click();
    await untilText(page, "1 problem");
    await follow("scripts/crow.ssl:2:4");
    const line = page.locator(".line.doubtful", { hasText: "set_global_var(70, 2)" });
    assert.equal(await line.getAttribute("title"), message);
    project.write("mod/scripts/crow.ssl", CROW);
    await page.getByLabel("Source").getByText("70").waitFor({ state: "detached" });
    assert.equal(await page.locator('.line.doubtful[data-number="2"]').count(), 0);
  });
});
