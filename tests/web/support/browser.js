// The browser that the tests drive: Chromium, or Firefox with `VAULTBAKE_BROWSER=firefox`.

import fs from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { chromium, firefox } from "playwright-core";

const BROWSERS = {
  chromium: {
    names: ["chromium", "chromium-browser", "google-chrome", "chrome.exe", "msedge.exe"],
    start: (options) => chromium.launch({ ...options, args: ["--disable-quic", "--enable-unsafe-swiftshader"] }),
  },
  firefox: {
    names: ["firefox-esr", "firefox", "firefox.exe"],
    // This channel drives an ordinary Firefox, where the default needs Playwright's own build.
    start: (options) => firefox.launch({ ...options, channel: "moz-firefox" }),
  },
};

const chosen = process.env.VAULTBAKE_BROWSER ?? "chromium";
if (!Object.hasOwn(BROWSERS, chosen)) throw new Error(`VAULTBAKE_BROWSER is ${chosen}, not chromium or firefox`);
const variable = chosen.toUpperCase();
const folders = (process.env.PATH ?? "").split(path.delimiter);
const executablePath =
  process.env[variable] ??
  folders.flatMap((folder) => BROWSERS[chosen].names.map((name) => path.join(folder, name))).find(fs.existsSync);

/** These options skip a test when there is no browser. */
export const NEEDS_BROWSER = { skip: !executablePath && `needs ${chosen} on the PATH or in ${variable}` };

/** Declares a suite that needs a browser. Node leaves a skipped suite out of its count, so a test stands in for it. */
export const describeInBrowser = (name, body) => (executablePath ? describe(name, body) : test(name, NEEDS_BROWSER));

export const IS_FIREFOX = chosen === "firefox";

export const launch = () => BROWSERS[chosen].start({ executablePath });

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
  page.setDefaultTimeout(Number(process.env.VAULTBAKE_PATIENCE ?? 60) * 1000);
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
  });
  await page.goto(url);
  return page;
}
