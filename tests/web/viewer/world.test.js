// The world map and the world's tables, and the links that lead on from them.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { hexCenter } from "../../../web/client/index.js";
import { BLUE, COLORS, GREEN, game, map, still } from "../client/files.js";
import { describeInBrowser } from "../support/browser.js";
import { Project, repository } from "../support/project.js";
import { rowsOf, typeOver, untilParams, untilPixel, untilText, viewerInOneBrowser, visit } from "./viewer.js";

const openViewer = viewerInOneBrowser();

const GLOBALS = ["KARMA", "A", "B", "THIEF", "C", "D", "MILL", "SALT", "DISK"].map((name) => `GVAR_${name} :=0;\n`);
const FILES = {
  ...game(),
  "mod/maps/saltflat.map": map([{}, {}]),
  "mod/data/vault13.gam": `GAME_GLOBAL_VARS:\n${GLOBALS.join("")}`,
  "mod/art/intrface/intrface.lst": "none.frm\nyard.frm\nland.frm\nlabel.frm\n",
  "mod/proto/critters/critters.lst": "00000001.pro\n00000002.pro\n00000003.pro\n",
  "mod/text/english/game/pro_crit.msg": "{100}{}{Herder}{200}{}{Old herder}{300}{}{Crow}",
  "mod/text/english/game/map.msg": "{1500}{}{The Old Mill}",
  "mod/text/english/game/quests.msg": "{100}{}{Mend the <b>wheel</b>.}",
  "mod/text/english/game/combatai.msg": "{100}{}{I'm off!}",
  "mod/text/english/game/worldmap.msg": "{200}{}{Gate}{3000}{}{Herders and crows.}{3001}{}{Crows dive at you.}",
  "mod/text/english/game/pipboy.msg":
    "{400}{}{Ledger}{1000}{}{Flour: 3}{1001}{}{**END-PAR**}{1002}{}{Salt: 4}{1003}{}{**END-DISK**}{1004}{}{Next disk}",
};

async function open(context, route, files) {
  const project = new Project(context, { ...FILES, ...files });
  fs.cpSync(repository("tests/cases/world"), project.path("mod"), { recursive: true });
  const page = await openViewer(context, await project.serve(), route);
  return {
    project,
    page,
    panel: page.locator(".view aside"),
    follow: (name) => page.locator(".view").getByRole("link", { name, exact: true }).last().click(),
    edit: (file, old, text) => project.write(`mod/data/${file}`, project.read(`mod/data/${file}`).replace(old, text)),
    /** Clicks at a pixel of the world, which is 350 wide. */
    async clickAt(x, y) {
      await page.locator(".square").first().waitFor();
      const box = await page.locator(".land").boundingBox();
      await page.mouse.click(box.x + (x * box.width) / 350, box.y + (y * box.width) / 350);
    },
  };
}

const untilMarked = (page, text) => page.locator(".row[aria-current]", { hasText: text }).waitFor();

describeInBrowser("the world map", () => {
  test("a square has its terrain and encounters, which lead to groups, prototypes and globals", async (context) => {
    const { page, panel, follow, clickAt } = await open(context, "");
    await follow("World map");
    await clickAt(325, 75);
    await untilText(panel, "[Tile 0] 6_1");
    assert.match(await panel.innerText(), /terrain\s+hills[^]*night\s+frequent, 40%[^]*special · at most 1 time/);

    await page.keyboard.press("ArrowLeft");
    await untilText(panel, "Square 5, 1");
    assert.deepEqual(await panel.locator(".encounter").allInnerTexts(), [
      "Herders and crows.\n1–2 herders fighting 3–5 crows\nweight 50",
      "Crows dive at you.\n2–4 crows ambush the player\nif GVAR_MILL < -1 and player's level > 3\nweight 30",
    ]);
    await follow("herders");
    await untilMarked(page, "60% Herder");
    await follow("Old herder");
    await untilText(page.locator("h1"), "00000002.pro");
    for (let step = 0; step < 2; step++) await page.goBack();
    await follow("Crows dive at you.");
    await untilMarked(page, "3001");
    await page.goBack();
    await follow("GVAR_MILL");
    await page.locator(".view").getByText("GVAR_MILL").first().waitFor();
    await untilText(page.locator("h1"), "vault13.gam");
  });

  test("a town lies where the game has it, and an entrance opens its map on its hex", async (context) => {
    const { page, panel, follow, edit, clickAt } = await open(context, "data/worldmap.txt");
    // Mods leave unused areas on top of real ones.
    edit("city.txt", /^[^]*$/, (area) => area + area.replace("Area 00", "Area 01").replace("=Mill", "=Unused"));
    await panel.getByRole("button", { name: "Unused" }).waitFor();
    // The file says 172, 121, which the game measures from the corner of its window.
    await clickAt(172 - 22 + 12, 121 - 21 + 12);
    await untilText(panel, "Area 0 · Mill");
    await untilText(panel, "The Old Mill");
    assert.deepEqual(await panel.locator(".entrance .words").allInnerTexts(), [
      "Gate\nmill yard",
      "salt flat, elevation 1, hex 300, hidden at first",
    ]);
    assert.deepEqual(await panel.locator(".entrance .missing").allInnerTexts(), ["mill yard"]);
    await follow("salt flat");
    await untilText(page.locator("h1"), "saltflat.map");
    await untilParams(page, { elevation: 1, ...hexCenter(300) });
    await page.goBack();
    // The game ignores the hex of an entrance that has no elevation.
    edit("city.txt", "Salt Flat,1,300", "Salt Flat,-1,300");
    await untilText(panel, "salt flat, hidden at first");
    await panel.getByRole("button", { name: "Square 3, 2" }).click();
    await untilText(panel, "[Tile 0] 3_2");
    await page.keyboard.press("Escape");
    await untilText(panel, "Legend");
  });

  test("the colouring and the chosen square outlast a reload, and follow saves", async (context) => {
    const { project, page, panel, edit, clickAt } = await open(context, "data/worldmap.txt");
    const lit = page.locator(".square:not(.dimmed)");
    await untilText(panel, "The art of 1 tile is in no layer.");
    await page.getByRole("button", { name: "Night" }).click();
    await panel.getByRole("button", { name: "frequent, 40% 2 squares" }).click();
    await clickAt(25, 275);
    await untilParams(page, { show: "night", only: "frequent", square: "0,5" });
    await page.reload();
    await untilText(panel, "Square 0, 5");
    assert.deepEqual(await lit.evaluateAll((all) => all.map((one) => one.ariaLabel)), ["Square 6, 0", "Square 6, 1"]);

    edit("worldmap.txt", /0_5=.*/, "0_5=Hills,No_Fill,Rare,Rare,Frequent,Ridge");
    await untilText(panel, "ridge");
    assert.equal(await lit.count(), 3);
    project.write("mod/art/intrface/land.frm", still(350, 300, GREEN));
    await untilPixel(page, 5, 5, COLORS[GREEN], ".land canvas");
    project.write("mod/art/intrface/yard.frm", still(450, 440, BLUE));
    edit("city.txt", "townmap_art_idx=-1", "townmap_art_idx=1");
    edit("city.txt", "172,121", "72,71");
    await page.getByRole("button", { name: "The Old Mill" }).and(page.locator('[style*="left: 14.2"]')).waitFor();
    await clickAt(62, 62);
    await untilPixel(page, 5, 5, COLORS[BLUE], ".town-map canvas");
    assert.deepEqual(await panel.locator(".town-map kbd").allInnerTexts(), ["0"]);
  });

  test("the towns show without worldmap.txt, and the land without city.txt", async (context) => {
    const { project, page, panel } = await open(context, "data/city.txt?view=world");
    await page.locator(".square").first().waitFor();
    fs.renameSync(project.path("mod/data/worldmap.txt"), project.path("worldmap.txt"));
    await untilText(panel, "data/worldmap.txt is in no layer.");
    assert.deepEqual([await page.locator(".square").count(), await page.locator(".town").count()], [0, 1]);
    fs.renameSync(project.path("worldmap.txt"), project.path("mod/data/worldmap.txt"));
    fs.rmSync(project.path("mod/data/city.txt"));
    await visit(page, "data/worldmap.txt");
    await untilText(panel, "data/city.txt is in no layer.");
    await untilText(panel, "Legend");
    assert.deepEqual([await page.locator(".square").count(), await page.locator(".town").count()], [42, 0]);
  });
});

describeInBrowser("the world's tables", () => {
  test("quests show their words and their global, and follow saves", async (context) => {
    const { project, page, panel, edit } = await open(context, "data/quests.txt");
    await untilText(page, "2 quests");
    assert.deepEqual((await rowsOf(page)).slice(1), [
      ["0", "Mend the <b>wheel</b>.", "The Old Mill", "GVAR_MILL", "2", "4"],
      ["1", "quests.msg 110", "map.msg 1501", "GVAR_SALT", "1", "3"],
    ]);
    await typeOver(page.getByLabel("Filter"), "gvar_salt");
    await untilText(page, "1 of 2 quests");
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await untilText(panel.locator("header"), "quests.msg 110");
    project.write("mod/text/english/game/quests.msg", "{110}{}{Fetch salt.}");
    await untilText(panel.locator("header"), "Fetch salt.");
    edit("quests.txt", "7, 1, 3", "7, 1, 55");
    await untilText(panel, "55");
    await untilParams(page, { row: 1, filter: "gvar_salt" });
    await page.reload();
    await untilMarked(page, "Fetch salt.");
    await page.keyboard.press("Escape");
    await panel.waitFor({ state: "hidden" });
  });

  test("packets, party members and holodisks name what their numbers stand for", async (context) => {
    const { page, panel } = await open(context, "data/ai.txt");
    await page.getByRole("cell", { name: "Miller" }).click();
    await untilText(panel, "100–105: I'm off!");
    await untilParams(page, { row: 1 });

    await visit(page, "data/party.txt?filter=16777219");
    await untilText(page, "Old herder, Crow");
    assert.deepEqual((await rowsOf(page))[1].slice(0, 5), ["1", "Herder", "4", "3", "Old herder, Crow"]);

    await visit(page, "data/holodisk.txt?row=0");
    assert.equal(await panel.locator("p.words").textContent(), "Flour: 3\n\nSalt: 4");
  });

  test("every table opens from the first page, with a panel for each row", async (context) => {
    const { page, panel, follow } = await open(context, "");
    const seen = [];
    for (const title of await page.locator("section", { hasText: "The world" }).getByRole("link").allInnerTexts()) {
      await follow(title);
      const tabs = page.getByLabel("Views").getByRole("link");
      await tabs.first().waitFor();
      for (const tab of (await tabs.allInnerTexts()).filter((name) => !["World map", "Details"].includes(name))) {
        await tabs.getByText(tab).click();
        await tabs.getByText(tab).and(page.locator("[aria-current]")).waitFor();
        await page
          .getByRole("cell")
          .first()
          .click({ position: { x: 3, y: 3 } });
        assert.doesNotMatch(await panel.locator("dl").first().innerText(), /undefined|NaN|\[object/, tab);
        seen.push(tab);
      }
      await page.getByRole("link", { name: "vaultbake" }).click();
      await page.locator(".tiles").waitFor();
    }
    assert.equal(seen.length, 13);
  });

  test("a critter's prototype leads to its AI packet", async (context) => {
    const project = Project.sample(context);
    const { ai_packet: number } = project.inspect("sample/proto/critters/00000002.pro");
    const packets = fs.readFileSync(repository("tests/cases/world/data/ai.txt"), "utf8");
    project.write("sample/data/ai.txt", packets.replace("packet_num=1", `packet_num=${number}`));
    const page = await openViewer(context, await project.serve(), "proto/critters/00000002.pro");
    await page
      .locator(".fields > div", { hasText: /^ai packet/ })
      .getByRole("link")
      .click();
    await untilText(page.getByLabel("Row"), "Miller");
  });
});
