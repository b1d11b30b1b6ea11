// Helps the tests to drive the viewer in a browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import { IS_FIREFOX, oneBrowser } from "../support/browser.js";
import { repository } from "../support/project.js";

/** With `VAULTBAKE_WEB_FROM_DISK` set, `web/` comes from the checkout, so that a change to it needs no new binary. */
export async function routeWebFromDisk(page, url) {
  if (!process.env.VAULTBAKE_WEB_FROM_DISK) return;
  const answer = (route, path) =>
    route.fulfill({ path: repository("web", path), headers: { "access-control-allow-origin": "*" } });
  await page.route(`${url}/@web/**`, (route) => answer(route, route.request().url().split("/@web/")[1]));
  await page.route(`${url}/`, (route) => answer(route, "index.html"));
}

/** Gives the tests of a file one browser, as a function that opens the viewer at a key, with any `?parameters`. */
export function viewerInOneBrowser() {
  const openPage = oneBrowser();
  return async (context, url, route) => {
    const page = await openPage(context, "about:blank", { viewport: { width: 1200, height: 700 } });
    await routeWebFromDisk(page, url);
    await page.goto(`${url}/#/${route}`);
    await page.locator(".view > *").first().waitFor();
    return page;
  };
}

/** Waits until a pixel of the first canvas that matches has a colour. With `null`, until it has none. */
export function untilPixel(page, x, y, color, selector = "canvas") {
  const holds = ([x, y, color, selector]) => {
    const pixel = document.querySelector(selector)?.getContext("2d").getImageData(x, y, 1, 1).data;
    return pixel?.join() === (color ? [...color, 255] : [0, 0, 0, 0]).join();
  };
  return page.waitForFunction(holds, [x, y, color, selector]);
}

/** Does something, and fails if the page loads again meanwhile. */
export async function withoutReload(page, action) {
  await page.evaluate(() => (globalThis.isSamePage = true));
  await action();
  assert.equal(await page.evaluate(() => globalThis.isSamePage), true);
}

export const untilText = (scope, text) => scope.getByText(text, { exact: true }).first().waitFor();

/** Gives the text of each cell of a table, with its heading first. */
export const rowsOf = (page) =>
  page
    .locator(".row:not([hidden])")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

/** Waits until the URL has these parameters. */
export const untilParams = (page, wanted) =>
  page.waitForFunction((wanted) => {
    const params = new URLSearchParams(location.hash.split("?")[1]);
    return Object.entries(wanted).every(([name, value]) => params.get(name) === String(value));
  }, wanted);

/** Goes to another key within the page, and waits until the old view is gone. */
export async function visit(page, route) {
  const old = await page.locator(".view").elementHandle();
  await page.evaluate((hash) => (location.hash = hash), `#/${route}`);
  await old.waitForElementState("hidden");
}

/** Waits until the page has taken in a save of some other file. The layer is the folder of a project's layer. */
export async function saveAnotherFile(page, project, layer) {
  const key = `text/english/other${(saves += 1)}.msg`;
  project.write(`${layer}/${key}`, "{1}{}{Other}");
  await page.locator("footer").getByText(key).waitFor();
  await twoFrames(page);
}
let saves = 0;

export const twoFrames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export const untilValue = (page, label, value) =>
  page.waitForFunction(
    ([label, value]) => document.querySelector(`input[aria-label="${label}"]`)?.value === value,
    [label, value],
  );

export const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

/** Types over a box's text with real keys, and does not confirm it. */
export async function typeOver(box, text) {
  // The middle of a narrow number box may be on its arrows.
  await box.click({ position: { x: 8, y: 8 } });
  await box.page().keyboard.press("Control+a");
  await (text === "" ? box.page().keyboard.press("Backspace") : box.page().keyboard.type(text));
}

/** Gives the JSON that an action offers for download. */
export const downloaded = async (page, action) => JSON.parse(await downloadedText(page, action));

export async function downloadedText(page, action) {
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    return fs.readFileSync(await download.path(), "utf8");
  }
  // Playwright does not see Firefox's downloads, so the content is taken on its way there.
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => create((globalThis.offered = blob));
  });
  await action();
  return page.evaluate(() => globalThis.offered.text());
}
