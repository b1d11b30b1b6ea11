import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BLUE, COLORS, GREEN, RED, frame, frm, game, palette } from "../client/files.js";
import { NEEDS_BROWSER } from "../support/browser.js";
import { CORPUS, NEEDS_CORPUS, Project } from "../support/project.js";
import { rowsOf, typeOver, untilParams, untilPixel, untilText, viewerInOneBrowser, visit } from "./viewer.js";

const open = viewerInOneBrowser();

test(
  "the sprite player shows the frame and direction of its URL, and keeps them on a save",
  NEEDS_BROWSER,
  async (context) => {
    const art = (color) =>
      frm(
        [0, 1, 2, 3, 4, 5].map((direction) => [frame(4, 4, RED), frame(4, 4, direction === 4 ? color : RED, [8, 0])]),
      );
    const project = new Project(context, { ...game(), "mod/art/critters/moleaa.frm": art(GREEN) });
    const page = await open(
      context,
      await project.serve(),
      "art/critters/moleaa.frm?direction=4&frame=1&zoom=4&anchor=0",
    );
    await untilText(page, "6, -3");
    // The hex is in the middle, and the frame spans 6 to 10 pixels to its right.
    const { width, height } = await page.locator(".stage").boundingBox();
    const until = (x, color) =>
      untilPixel(page, Math.round(width / 2) + x, Math.round(height / 2) - 4, color, ".stage");
    await until(24, COLORS[GREEN]);
    await until(23, null);
    project.write("mod/art/critters/moleaa.frm", art(BLUE));
    await until(39, COLORS[BLUE]);
    await page.getByRole("button", { name: "NE", exact: true }).click();
    await until(39, COLORS[RED]);
    await page.keyboard.press("ArrowRight");
    await until(0, COLORS[RED]);
    await untilParams(page, { direction: 0, frame: 0 });
  },
);

test(
  "messages, lists, variables, palettes and plain files show their content, and follow saves",
  NEEDS_BROWSER,
  async (context) => {
    const project = new Project(context, {
      ...game(),
      "config.toml": 'layers = ["mod"]\npassthrough = ["*.txt"]\n',
      "mod/text/english/a.msg": "{1}{}{One}{2}{}{Two}{10}{}{Ten}",
      "mod/text/french/a.msg": "{1}{}{Un}{10}{}{Dix}",
      "mod/text/german/b.msg": "{1}{}{Eins}",
      "mod/data/vault13.gam": "GAME_GLOBAL_VARS:\nGVAR_KARMA :=-3; // (0) How good\n",
      "mod/notes.txt": "first\r\nsecond\r\n",
    });
    const page = await open(context, await project.serve(), "text/french/a.msg");
    await untilText(page, "Dix");
    const rows = [
      ["Number", "french", "english"],
      ["1", "Un", "One"],
      ["2", "missing", "Two"],
      ["10", "Dix", "Ten"],
    ];
    assert.deepEqual(await rowsOf(page), rows);
    await untilText(page, "No such file in german");
    await typeOver(page.getByLabel("Filter"), "two");
    project.write("mod/text/french/a.msg", "{1}{}{Un}{2}{}{Deux}");
    await untilText(page, "Deux");
    assert.deepEqual((await rowsOf(page)).slice(1), [["2", "Deux", "Two"]]);

    await typeOver(page.getByLabel("Filter"), "");
    project.write("mod/text/french/a.msg", "{1}{}{Un}{2}{}{}");
    await untilText(page, "1 missing, 1 empty");
    await page.getByRole("button", { name: "Only those" }).click();
    await untilText(page, "2 of 3 messages");
    assert.deepEqual((await rowsOf(page)).slice(1), [
      ["2", "empty", "Two"],
      ["10", "missing", "Ten"],
    ]);

    await visit(page, "art/walls/walls.lst?filter=absent");
    await page.locator("a.missing").waitFor();
    assert.deepEqual((await rowsOf(page)).slice(1), [["3", "absent.frm", "absent.frm"]]);

    await visit(page, "data/vault13.gam");
    await untilText(page, "GVAR_KARMA");
    assert.deepEqual((await rowsOf(page))[1].slice(0, 3), ["0", "GVAR_KARMA", "-3"]);

    await visit(page, "notes.txt");
    await untilText(page, "second");
    await page.getByRole("button", { name: "Bytes" }).click();
    await page.getByText("66 69 72 73 74 0d 0a").waitFor();

    await visit(page, "color.pal?index=2");
    await untilText(page, "#00fc00");
    project.write("mod/color.pal", palette().fill(16, 6, 9));
    await untilText(page, "#404040");
  },
);

test(
  "the corpus's sounds, fonts, pictures and masks show",
  { skip: NEEDS_BROWSER.skip || NEEDS_CORPUS.skip },
  async (context) => {
    const files = fs.readdirSync(CORPUS, { recursive: true }).sort();
    const first = (type) =>
      fs.readFileSync(
        path.join(
          CORPUS,
          files.find((file) => file.toLowerCase().endsWith(`.${type}`)),
        ),
      );
    const project = new Project(context, { "config.toml": 'layers = ["mod"]\n' });
    for (const type of ["acm", "aaf", "rix", "msk"]) project.write(`mod/one.${type}`, first(type));
    const page = await open(context, await project.serve(), "one.acm");
    const hasInk = (selector) => {
      const canvas = document.querySelector(selector);
      return canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    };
    await page.waitForFunction(hasInk, ".wave canvas");
    await page.waitForFunction(() => document.querySelector("audio").duration > 0);
    await visit(page, "one.aaf");
    await page.waitForFunction(hasInk, ".specimen canvas");
    await visit(page, "one.rix");
    await untilText(page, `${first("rix").readUInt16LE(4)} × ${first("rix").readUInt16LE(6)}`);
    await visit(page, "one.msk");
    await untilText(page, "350 × 300 · white is blocked");
  },
);
