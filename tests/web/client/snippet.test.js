import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { NEEDS_BROWSER, oneBrowser } from "../support/browser.js";
import { Project, repository } from "../support/project.js";
import { routeWebFromDisk, untilPixel } from "../viewer/viewer.js";
import { still } from "./files.js";
import { staticHost } from "./static-host.js";

const openPage = oneBrowser();
const [, SNIPPET] = /```html\n(.*?)```/s.exec(fs.readFileSync(repository("docs/clients/client.md"), "utf8"));
/** An index that cycles, and so has the same colours in every palette. */
const SLIME = 229;

const isDrawn = () => document.querySelector("canvas").getContext("2d").getImageData(512, 320, 1, 1).data[3] === 255;

async function open(context, host, prepare) {
  const page = await openPage(context, "about:blank");
  const logged = (text) => page.waitForEvent("console", (message) => message.text().includes(text));
  await prepare?.(page);
  await Promise.all([logged("You reach Ember Rest"), page.goto(`${host}/game.html`, { waitUntil: "commit" })]);
  await page.waitForFunction(isDrawn);
  return { page, logged };
}

test("the manual's twenty lines show a map, run its scripts and follow saves", NEEDS_BROWSER, async (context) => {
  assert.ok(SNIPPET.trimEnd().split("\n").length <= 20);
  const project = Project.sample(context);
  const daemon = await project.serve();
  project.write("game.html", SNIPPET.replaceAll("http://127.0.0.1:7013", daemon));
  const host = await staticHost(context, project.folder);
  const { page, logged } = await open(context, host, (page) => routeWebFromDisk(page, daemon));

  // The walker stands on the start hex, in the middle of the canvas.
  project.write("sample/art/critters/walkeraa.frm", still(40, 40, SLIME));
  await untilPixel(page, 512, 310, [40, 128, 24]);

  const complaint = logged("scripts_src/camp.ssl");
  project.write("sample/scripts_src/camp.ssl", "procedure start begin nonsense; end");
  await complaint;
});

test("the same lines run from a static host", NEEDS_BROWSER, async (context) => {
  const project = Project.sample(context);
  project.build();
  fs.cpSync(repository("web"), project.path("out/@web"), { recursive: true });
  const host = await staticHost(context, project.folder);
  project.write("game.html", SNIPPET.replaceAll("http://127.0.0.1:7013", `${host}/out`));
  await open(context, host);
});
