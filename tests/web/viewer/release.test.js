// The pages of lips, subtitles, characters, edges and translations.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, COLORS, GREEN, RED, frame, frm, game } from "../client/files.js";
import { NEEDS_BROWSER } from "../support/browser.js";
import { Project } from "../support/project.js";
import { rowsOf, untilPixel, untilText, viewerInOneBrowser, visit, withoutReload } from "./viewer.js";

const open = viewerInOneBrowser();
const RATE = 22_050;

const words = (...values) => Buffer.from(Int32Array.from(values).buffer).swap32();

function silentWav(samples) {
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  const fields = { 4: 36 + 2 * samples, 16: 16, 20: 0x1_0001, 24: RATE, 28: 2 * RATE, 32: 0x10_0002, 40: 2 * samples };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, Buffer.alloc(2 * samples)]);
}

test("a head speaks its line, and each small format has a page", NEEDS_BROWSER, async (context) => {
  // Phoneme 2 shows frame 1 for a second, and then phoneme 19 shows frame 2.
  const lip = [words(2, 0, 0, 0, 4 * RATE, 2, 0, 3), Buffer.from("hi1\0\0\0\0\0VOC\0\x02\x13")];
  const name = Buffer.from("Narg".padEnd(32, "\0"));
  const project = new Project(context, {
    ...game(),
    "mod/art/heads/eldernp.frm": frm([[RED, GREEN, BLUE].map((color) => frame(4, 4, color))]),
    "mod/sound/speech/elder/hi1.acm.wav": silentWav(2 * RATE),
    "mod/sound/speech/elder/hi1.lip": Buffer.concat([...lip, words(1, 0, 1, 2 * RATE, 1, 4 * RATE)]),
    "mod/text/english/dialog/elder.msg": "{1}{HI1}{Come in, <b>child</b>.}",
    "mod/text/english/cuts/intro.sve": "5:War.\r\n",
    "mod/text/french/cuts/intro.sve": "5:La guerre.\r\n",
    "mod/text/english/game/trait.msg": "{106}{}{Heavy Handed}",
    "mod/premade/narg.gcd": Buffer.concat([Buffer.alloc(372), name, words(0, 3, -1, -1, 6, -1, 0)]),
    "mod/premade/narg.bio": "A large man.\r\n",
  });
  const page = await open(context, await project.serve(), "sound/speech/elder/hi1.lip");
  await untilText(page, "Come in, <b>child</b>.");
  await page.waitForFunction(() => document.querySelector("audio").readyState > 0);
  for (const [seconds, color] of Object.entries({ 0.5: GREEN, 1.5: BLUE, "0.0": RED })) {
    await page.locator("audio").evaluate((audio, time) => (audio.currentTime = time), Number(seconds));
    await untilPixel(page, 1, 1, COLORS[color], ".talking-head");
  }

  await visit(page, "text/french/cuts/intro.sve");
  await untilText(page, "La guerre.");
  assert.deepEqual((await rowsOf(page))[1], ["5", "La guerre.", "War."]);
  await visit(page, "premade/narg.gcd");
  for (const text of ["Narg", "A large man.", "small guns, unarmed", "Heavy Handed"]) await untilText(page, text);
});

test("a map shows its edges, and follows a save of them", NEEDS_BROWSER, async (context) => {
  const project = Project.sample(context);
  const edges = (hex) => {
    const area = [hex, 0, 39_800, 39_999];
    return Buffer.concat([Buffer.from("EDGE"), words(1, 0, ...area, 1, ...area, 2, ...area)]);
  };
  project.write("sample/maps/camp.edg", edges(20_100));
  // The middle of the canvas is on hex 20100, and the hex to its left is 32 pixels away.
  const page = await open(context, await project.serve(), "maps/camp.map?x=4016&y=1810&zoom=1");
  const { width, height } = await page.locator(".map-canvas").boundingBox();
  const until = (x, color) => untilPixel(page, Math.round(width / 2) + x, height >> 1, color, "canvas:not(.picture)");
  await until(0, [0x4c, 0xd2, 0xf0]);
  project.write("sample/maps/camp.edg", edges(19_901));
  await until(0, null);
  await page.getByRole("button", { name: "Edges" }).click();
  await page.locator("canvas:not(.picture)").first().waitFor({ state: "hidden" });
  await visit(page, "maps/camp.edg");
  await untilText(page, "19901");
});

test("a translator's save shows in the conversation, in the player's gender", NEEDS_BROWSER, async (context) => {
  const po = (male) =>
    `#: dialog/shop.msg:1\nmsgid "Ready?"\nmsgstr "${male}"\n\nmsgctxt "female"\nmsgid "Ready?"\nmsgstr "Prête ?"\n`;
  const project = new Project(context, {
    "scripts/scripts.lst": "shop.int",
    "shop.ssl": `procedure start begin end
      procedure talk_p_proc begin gsay_start; gsay_message(1, 1, 50); gsay_end; end`,
    "text/english/dialog/shop.msg": "{1}{}{Ready?}",
    "text/po/fr.po": po("Prêt ?"),
  });
  const page = await open(context, await project.serve(), "scripts/shop.int?language=french");
  await page.getByRole("button", { name: "Talk" }).first().click();
  await untilText(page, "Prêt ?");
  await withoutReload(page, async () => {
    project.write("text/po/fr.po", po("Paré ?"));
    await untilText(page, "Paré ?");
  });
  await page.getByLabel("Gender").selectOption("female");
  await untilText(page, "Prête ?");
  await visit(page, "text/po/fr.po");
  await untilText(page, "1 translated, 0 fuzzy, 0 untranslated");
});
