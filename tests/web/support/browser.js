// Chromium, from `CHROMIUM` or the PATH.

import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe", "msedge.exe"];
const folders = (process.env.PATH ?? "").split(path.delimiter);
const executablePath =
  process.env.CHROMIUM ?? folders.flatMap((folder) => NAMES.map((name) => path.join(folder, name))).find(fs.existsSync);

/** Options for a test that needs a browser. In CI a missing one is a failure. */
export const NEEDS_BROWSER = { skip: !executablePath && !process.env.CI && "no Chromium on the PATH or in CHROMIUM" };

export function launch() {
  return chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
}

/** Gives the tests of a file one browser, as a function that opens a page. It starts when the first asks. */
export function oneBrowser() {
  let browser;
  after(async () => (await browser)?.close());
  return async (context, url, options) => openPage(context, await (browser ??= launch()), url, options);
}

/** A page that closes with the test, and fails it if a script throws. */
async function openPage(context, browser, url, options) {
  const page = await browser.newPage(options);
  const errors = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
  });
  await page.goto(url);
  return page;
}
