// The viewer in a browser.

import { openPage } from "../support/browser.js";
import { repository } from "../support/project.js";

/** With `VAULTBAKE_WEB_FROM_DISK` set, `web/` comes from the checkout, so that a change to it needs no new binary. */
export async function routeWebFromDisk(page, url) {
  if (!process.env.VAULTBAKE_WEB_FROM_DISK) return;
  const answer = (route, path) =>
    route.fulfill({ path: repository("web", path), headers: { "access-control-allow-origin": "*" } });
  await page.route(`${url}/@web/**`, (route) => answer(route, route.request().url().split("/@web/")[1]));
  await page.route(`${url}/`, (route) => answer(route, "index.html"));
}

/** Opens a key, with any `?parameters`. */
export async function openViewer(context, browser, url, route = "", options = {}) {
  const page = await openPage(context, browser, "about:blank", { viewport: { width: 1200, height: 700 }, ...options });
  await routeWebFromDisk(page, url);
  await page.goto(`${url}/#/${route}`);
  await page.locator(".view > *").first().waitFor();
  return page;
}
