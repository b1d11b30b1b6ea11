import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { connect } from "../../../web/client/index.js";
import { game } from "../client/files.js";
import { staticHost } from "../client/static-host.js";
import { NEEDS_BROWSER } from "../support/browser.js";
import { Project, repository } from "../support/project.js";
import { focused, untilText, viewerInOneBrowser, visit, withoutReload } from "./viewer.js";

const open = viewerInOneBrowser();
const WALLS = "text/english/game/pro_wall.msg";

test(
  "errors show over the view, which keeps its last good content, and clear themselves",
  NEEDS_BROWSER,
  async (context) => {
    const project = new Project(context, game());
    const page = await open(context, await project.serve(), WALLS);
    const overlay = page.getByRole("alert");
    await withoutReload(page, async () => {
      project.write(`mod/${WALLS}`, "{100}{}{Fine}\n{oops}{}{}");
      await untilText(overlay, `${WALLS}:2:1`);
      await untilText(page, "Brick wall");
      await overlay.getByRole("button", { name: "Dismiss" }).click();
      await overlay.waitFor({ state: "hidden" });

      project.write("mod/art/walls/red.frm", "not art");
      await overlay.getByText("art/walls/red.frm").waitFor();
      await untilText(page.locator("footer"), "2 errors");

      project.write("mod/art/walls/red.frm", game()["mod/art/walls/red.frm"]);
      project.write(`mod/${WALLS}`, "{100}{}{Mended}");
      await untilText(page, "Mended");
      await untilText(page.locator("footer"), "0 errors");
      assert.equal(await overlay.isVisible(), false);
    });
  },
);

test(
  "a dismissal outlasts a reload, but does not hide the same words on another line",
  NEEDS_BROWSER,
  async (context) => {
    const project = new Project(context, { ...game(), "mod/a.ssl": "variable a := oops;\nprocedure start begin end" });
    const page = await open(context, await project.serve(), WALLS);
    const overlay = page.getByRole("alert");
    await overlay.getByRole("button", { name: "Dismiss" }).click();
    await page.reload();
    await untilText(page.locator("footer"), "1 error");
    assert.equal(await overlay.isVisible(), false);
    project.write("mod/a.ssl", "variable a := 1;\nprocedure start begin a := oops; end");
    await overlay.getByText("a.ssl:2:").waitFor();
  },
);

test("the page says that it is loading until the manifest has come", NEEDS_BROWSER, async (context) => {
  const page = await open(context, await new Project(context, game()).serve(), WALLS);
  const held = new Promise((resolve) => page.route("**/manifest.json", resolve));
  await page.reload({ waitUntil: "commit" });
  await page.getByText("loading the assets").waitFor();
  await (await held).continue();
  await untilText(page, "Brick wall");
});

test("the page says that it is loading while the first build is unfinished", NEEDS_BROWSER, async (context) => {
  const project = new Project(context, game());
  const url = await project.serve();
  const page = await open(context, url, WALLS);
  await project.stop();
  // No build can end while a folder stands in the manifest's place.
  const manifest = project.path("out/manifest.json");
  fs.rmSync(manifest);
  project.write("out/manifest.json/obstacle", "");
  let isReady = false;
  const ready = project.serveAt(url).then(() => (isReady = true));
  while (!(await fetch(url).catch(() => undefined))) await delay(50);
  await page.reload({ waitUntil: "commit" });
  await page.getByText("loading the assets").waitFor();
  assert.equal(isReady, false);
  fs.rmSync(manifest, { recursive: true });
  await ready;
  await untilText(page, "Brick wall");
});

test(
  "keys work with Caps Lock and on a Russian layout, and a folder keeps the focus",
  NEEDS_BROWSER,
  async (context) => {
    const page = await open(context, await new Project(context, game()).serve(), "maps/town.map");
    // A driver has only a US keyboard, so these are the events that the others send.
    const send = (key, code) => page.locator("body").dispatchEvent("keydown", { key, code });
    await send("G", "KeyG");
    await page.getByRole("button", { name: "Grid", pressed: true }).waitFor();
    await send("к", "KeyR");
    await page.getByRole("button", { name: "Roofs", pressed: true }).waitFor();
    await send(".", "Slash");
    assert.equal(await focused(page), "Search assets");

    await page.locator('.sidebar a[title="art/"]').focus();
    await page.keyboard.press("Enter");
    await page.locator('.sidebar a[title="art/tiles/"]').waitFor();
    await page.locator(".gallery").waitFor();
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await page.locator('.sidebar a[title="art/tiles/gray.frm"]').waitFor();
  },
);

test("a hidden tab gives up its connection, and catches up when it is shown", NEEDS_BROWSER, async (context) => {
  const project = new Project(context, game());
  const page = await open(context, await project.serve(), WALLS);
  const setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().endsWith("/events")),
    page.evaluate(setHidden, true),
  ]);
  const other = await connect(new URL(page.url()).origin);
  project.write(`mod/${WALLS}`, "{100}{}{Saved meanwhile}");
  await new Promise((resolve) => other.on("change", resolve));
  other.close();
  await page.evaluate(setHidden, false);
  await untilText(page, "Saved meanwhile");
});

test(
  "an error in another script language leads to the asset that it keeps from building",
  NEEDS_BROWSER,
  async (context) => {
    const keys = { "a.loom": "a.ccf", "b.config": "b.ccf", "1.sock": "1.scr", "c.cblk": "c.blocks" };
    const project = new Project(context, { "config.toml": 'layers = ["mod"]\n' });
    for (const name of Object.keys(keys)) project.write(`mod/${name}`, "[broken");
    const page = await open(context, await project.serve(), "");
    for (const [name, key] of Object.entries(keys)) {
      await visit(page, `${key}?view=details`);
      await untilText(page, `${key} has not been built`);
      assert.ok((await page.locator(".view .diagnostic .place").first().innerText()).startsWith(name));
    }
  },
);

test("search, links and history lead from view to view", NEEDS_BROWSER, async (context) => {
  const project = new Project(context, game());
  const page = await open(context, await project.serve(), "");
  const untilAt = (route) => page.waitForURL(({ hash }) => hash.split("?")[0] === `#/${route}`);
  await page.keyboard.press("/");
  await page.keyboard.type("BRICK");
  await untilText(page, "1 result");
  await page.keyboard.press("Enter");
  await untilText(page, "It is red.");
  await page.getByRole("link", { name: "art/walls/red.frm", exact: true }).click();
  await untilText(page, "11 × 20");
  assert.equal(await page.title(), "red.frm · vaultbake");
  await page.getByRole("link", { name: "Details" }).click();
  await page.getByRole("link", { name: "maps/town.map" }).click();
  await untilText(page, "hex 20100, elevation 0");
  for (let step = 0; step < 3; step++) await page.goBack();
  await untilAt("proto/walls/00000007.pro");
  await untilText(page, "It is red.");

  // A key may come later, and go again.
  await visit(page, "Text/English/Later.msg");
  await untilText(page, "later.msg is in no layer");
  project.write("mod/text/english/later.msg", "{1}{}{Here now}");
  await untilText(page, "Here now");
  fs.rmSync(project.path("mod/text/english/later.msg"));
  await untilText(page, "later.msg is in no layer");
  await project.close();
  await page.getByText("Waiting for the daemon").waitFor();
});

test("markup in messages, names, code and errors stays text", NEEDS_BROWSER, async (context) => {
  const markup = '<img src=x onerror="throw 1"><b>bold</b>';
  // Windows allows no angle brackets in a name.
  const name = process.platform === "win32" ? "&lt;b&gt; 5% #1" : "<img src=x onerror=throw 1><b> 5% #1?";
  const project = new Project(context, {
    ...game(),
    [`mod/${WALLS}`]: `{100}{}{${markup}}{101}{}{${markup}}`,
    [`mod/text/english/${name}.msg`]: `{1}{${markup}}{${markup}}`,
    [`mod/text/english/${name} broken.msg`]: `{${markup}}{}{}`,
    "mod/art/walls/walls.lst": `red.frm ; ${markup}\n`,
    "mod/scripts/say.ssl": `// ${markup}\nprocedure talk_p_proc begin gsay_start; gsay_reply(0, "<b>a</b>"); gsay_option(0, "<b>b</b>", 0, 50); gsay_end; end`,
  });
  const page = await open(context, await project.serve(), "text/english/");
  await page.getByRole("alert").getByText(`${name} broken.msg`).waitFor();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.locator(".gallery").getByText(`${name}.msg`).click();
  await untilText(page.getByRole("table"), markup);
  await untilText(page.locator("h1"), `${name}.msg`);
  const visits = [
    ["maps/town.map?object=0", markup],
    ["proto/walls/00000007.pro", markup],
    ["art/walls/walls.lst", markup],
    ["scripts/say.int?talk=1", "<b>b</b>"],
    ["?view=problems", name],
    [encodeURIComponent("<b>absent"), "<b>absent"],
  ];
  const assertNoMarkup = async () => assert.equal(await page.locator("b, img").count(), 0);
  for (const [route, text] of visits) {
    await assertNoMarkup();
    await visit(page, route);
    await page.locator(".view").getByText(text).last().waitFor();
  }
  await assertNoMarkup();
});

test("30,000 assets are browsed and searched with a screenful of elements", NEEDS_BROWSER, async (context) => {
  const project = new Project(context, game());
  const assets = project.build();
  const name = (index) => `m${String(index).padStart(5, "0")}.msg`;
  for (let index = 0; index < 30_000; index++) assets[`text/english/many/${name(index)}`] = assets[WALLS];
  project.write("out/manifest.json", JSON.stringify({ version: 1, assets }));
  fs.cpSync(repository("web"), project.path("out/@web"), { recursive: true });
  fs.cpSync(repository("web/index.html"), project.path("out/index.html"));
  const page = await open(context, `${await staticHost(context, project.folder)}/out`, "text/english/many/");

  await untilText(page, "30,000 items in many");
  await page.getByLabel("Assets", { exact: true }).getByText("many").click();
  await untilText(page.locator(".sidebar"), name(0));
  for (const list of [page.locator(".gallery"), page.locator(".sidebar .virtual")]) {
    await list.evaluate((element) => (element.scrollTop = element.scrollHeight));
    await untilText(list, name(29_999));
  }
  assert.ok((await page.locator("*").count()) < 1000);

  await page.getByLabel("Search assets").fill("many m2");
  await untilText(page, "10,000 results");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await untilText(page.locator("h1"), name(20_001));
  await untilText(page, "Brick wall");
});
