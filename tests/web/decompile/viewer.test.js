// A decompiled script in the viewer.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { IS_FIREFOX, NEEDS_BROWSER } from "../support/browser.js";
import { Project, repository } from "../support/project.js";
import { typeOver, viewerInOneBrowser, withoutReload } from "../viewer/viewer.js";

const openViewer = viewerInOneBrowser();

async function open(context, ...flags) {
  const project = new Project(context, { "config.toml": 'layers = ["data"]' });
  project.run("compile", "-O0", repository("tests/decompile/ferry.ssl"), "-o", "data/scripts/ferry.int");
  project.run("names", "-s", "ferry", "comment", "gvar_1", "<b>paid</b>");
  const url = await project.serve(...flags);
  const page = await openViewer(context, url, "scripts/ferry.int?view=decompiled");
  return { project, page, mentions: (name) => page.locator(".mention").getByText(name, { exact: true }) };
}

test("a click on a name lists its uses, and a click on a use goes there", NEEDS_BROWSER, async (context) => {
  const { page, mentions } = await open(context);
  await mentions("gvar_1").last().click();
  const panel = page.getByLabel("Cross-references");
  assert.deepEqual(await panel.locator("h3").allTextContents(), ["Defined (1)", "Written (1)", "Read (1)"]);
  assert.equal(await panel.locator("p").textContent(), "<b>paid</b>");
  await panel.getByRole("button", { name: /^start, line/ }).click();
  assert.equal(await page.locator(".line.marked").textContent(), "   set_global_var(gvar_1, 2);");

  await mentions("fare").nth(1).dblclick();
  assert.equal(await page.getByLabel("New name").count(), 0);
  await page.keyboard.press("d");
  assert.equal(await page.locator(".line.marked").textContent(), "procedure fare(variable arg_0) begin");
});

test("with editing on, a name is changed in place, and a clash is refused there", NEEDS_BROWSER, async (context) => {
  const { project, page, mentions } = await open(context, "--edit");
  await withoutReload(page, async () => {
    await mentions("a").last().dblclick();
    // Firefox takes Playwright's double click for two single ones.
    if (IS_FIREFOX) await page.keyboard.press("F2");
    await typeOver(page.getByLabel("New name"), "fare");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText("clashes").waitFor();
    assert.equal(fs.existsSync(project.path("names/scripts/ferry.toml")), false);

    await typeOver(page.getByLabel("New name"), "price");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "price" }).waitFor();
  });
  assert.equal(await mentions("price").count(), 3);
  assert.match(project.read("names/scripts/ferry.toml"), /"var_0" = \{ name = "price"/);
});
