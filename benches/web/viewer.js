// Opens the viewer for a benchmark. The command line names the tree, as it would for `vaultbake watch`.

import fs from "node:fs";
import path from "node:path";
import { launch } from "../../tests/web/support/browser.js";
import { Project } from "../../tests/web/support/project.js";
import { routeWebFromDisk } from "../../tests/web/viewer/viewer.js";
import { connect } from "../../web/client/index.js";

export const DRAWN = '.map-canvas[aria-busy="false"]';

/** Calls back with a page and a client, and cleans up. */
export async function withViewer(viewport, action) {
  const args = process.argv.slice(2).map((arg) => (fs.existsSync(arg) ? path.resolve(arg) : arg));
  if (args.length === 0) throw new Error("give layers, or --config FILE");
  const [project, browser] = [new Project(), await launch()];
  try {
    const url = await project.serve(...args, ...(args.includes("--out") ? [] : ["--out", project.path("out")]));
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(60_000);
    await routeWebFromDisk(page, url);
    await action({ page, url, client: await connect(url, { live: false }) });
  } finally {
    await browser.close();
    await project.close();
  }
}
