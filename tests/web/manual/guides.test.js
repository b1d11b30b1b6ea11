import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { NEEDS_BROWSER, oneBrowser } from "../support/browser.js";
import { Project } from "../support/project.js";
import { block, blocks, changeConversation, makeMistake, openArtifact, openClient, startMod } from "./guides.js";

const openPage = oneBrowser();

test("the guides' mistake is reported as they show it", (context) => {
  const project = startMod(context);
  assert.equal(project.run("check", "--deny", "warnings").status, 0);
  makeMistake(project);
  for (const [guide, expected] of Object.entries({ modding: 0, ci: 1 })) {
    const [command, ...shown] = block(guide, "console").trimEnd().split("\n");
    const { status, stdout, stderr } = project.run(...command.split(" ").slice(2));
    assert.equal(status, expected);
    for (const line of shown) assert.ok((stdout + stderr).includes(line), `${guide}.md shows: ${line}`);
  }
});

test("the modder's guide adds a character and makes an archive", (context) => {
  const [project, beside] = [startMod(context), new Project(context)];
  const settings = block("modding", "toml").replaceAll('"../', `"${beside.folder.replaceAll("\\", "/")}/`);
  project.write("config.toml", `${project.read("config.toml")}\n${settings}`);
  for (const line of blocks("modding", "sh").slice(2).join("").trim().split("\n")) {
    const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const { status, stderr } = project.run(...words.slice(1));
    assert.deepEqual([status, /warning\[/.test(stderr)], [0, false], `${line}\n${stderr}`);
  }
  assert.ok(fs.readFileSync(beside.path("release/my_mod.dat")).includes("scripts\\trader.int"));
});

test("the modder's guide changes an open conversation", NEEDS_BROWSER, async (context) => {
  const project = startMod(context);
  await changeConversation(project, await openPage(context, "about:blank"), await project.serve());
});

test("the client author's page draws a map and runs its script", NEEDS_BROWSER, async (context) => {
  await openClient(context, await openPage(context, "about:blank"), await startMod(context).serve());
});

test("the CI guide's artifact opens in the viewer on a static host", NEEDS_BROWSER, async (context) => {
  await openArtifact(context, startMod(context), await openPage(context, "about:blank"));
});
