// The packaged extension, which VAULTBAKE_VSIX names, in the code-server that VAULTBAKE_CODE_SERVER names.
// With VAULTBAKE_PICTURE, it also saves the manual's picture there.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { editorEncoding } from "../../../editors/vscode/src/code-pages.js";
import { oneBrowser } from "../support/browser.js";
import { BINARY, Project, needs, repository } from "../support/project.js";
import { FERRY, RUSSIAN_BYTES, editing, riverMod } from "./mod.js";

const NEEDS_EDITOR = needs("VAULTBAKE_CODE_SERVER", "VAULTBAKE_VSIX");
const openPage = oneBrowser();

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
  "chat.disableAIFeatures": true,
};

async function openEditor(context, project) {
  const home = new Project(context, {
    "User/settings.json": JSON.stringify(SETTINGS),
    "Machine/settings.json": JSON.stringify({ "vaultbake.path": BINARY }),
  });
  const own = [
    "--user-data-dir",
    home.folder,
    "--extensions-dir",
    home.path("extensions"),
    "--config",
    home.path("config.yaml"),
  ];
  // It needs the Node that comes with it. With no gallery, it looks for no updates of extensions.
  const PATH = path.dirname(process.env.VAULTBAKE_CODE_SERVER) + path.delimiter + process.env.PATH;
  const env = { ...process.env, PATH, EXTENSIONS_GALLERY: "{}" };
  execFileSync(
    process.env.VAULTBAKE_CODE_SERVER,
    [...own, "--install-extension", repository(process.env.VAULTBAKE_VSIX)],
    { env },
  );
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const child = spawn(process.env.VAULTBAKE_CODE_SERVER, [...own, ...quiet, "--auth=none", "--bind-addr=127.0.0.1:0"], {
    env,
    detached: true,
  });
  context.after(() => process.kill(-child.pid, "SIGKILL"));
  for await (const line of readline.createInterface(child.stdout)) {
    const url = /listening on (http:\S+)/.exec(line)?.[1];
    if (!url) continue;
    const page = await openPage(context, `${url}?folder=${project.folder}`, { viewport: { width: 1100, height: 700 } });
    await page.locator(".explorer-item").first().waitFor();
    return new Workbench(page);
  }
  throw new Error("code-server ended");
}

class Workbench {
  constructor(page) {
    this.page = page;
  }

  async pick(typed, shown) {
    await this.page.keyboard.press("Control+p");
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: shown }).first().click();
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  async open(name, line = 1, column = 1) {
    await this.pick(`${name}:${line}:${column}`, name.split("/").at(-1));
    await this.shows(".tab.active", name.split("/").at(-1));
  }

  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }
}

test("the extension works in VS Code, with real keys", NEEDS_EDITOR, async (context) => {
  const russian = (name) =>
    Buffer.concat([
      Buffer.from('#include "../headers/ids.h"\nprocedure start begin /* '),
      RUSSIAN_BYTES,
      Buffer.from(` */ set_global_var(${name}, 1); end\n`),
    ]);
  const project = riverMod(context, { "src/river/gl_a.ssl": russian("GVAR_FARE") });
  const editor = await openEditor(context, project);
  const { page } = editor;

  await editor.open("russian/dialog/ferry.msg");
  await editor.shows(".view-line", /Её\sпаром/);
  await editor.shows(".statusbar-item", "Windows 1251");
  await editor.open("headers/ids.h");
  await editor.shows(".statusbar-item", "Fallout SSL");
  await editor.open("data/city.txt");
  await editor.shows(".statusbar-item", "Fallout list or table");

  await editor.open(FERRY, 27, 99);
  await editor.shows(".view-line", /Reply\(100\).*Five\scaps/);
  await page.keyboard.type("\nvists := 2;");
  await page.locator(".squiggly-error").first().waitFor();
  await page.keyboard.press("Home");
  // VS Code drops a request for fixes when the findings change, as they do for a moment after typing.
  await editor.shows(".lightBulbWidget, .codicon-gutter-lightbulb", "");
  await sleep(2000);
  await page.keyboard.press("Control+.");
  await editor.shows(".action-widget", "Change it to");
  await page.keyboard.press("Enter");
  await page.locator(".squiggly-error").first().waitFor({ state: "detached" });

  await page.keyboard.press("End");
  await page.keyboard.type("\nspawn_here(");
  await editor.shows(".suggest-widget .focused", "PID_FIRST");
  await page.keyboard.press("Enter");
  await page.keyboard.press("End");
  await page.keyboard.type(";\nReply(102);");
  await page.locator(".squiggly-warning").first().waitFor();
  await editor.open(FERRY, 17, 28);
  await editor.command("Show or Focus Hover");
  await page.locator(".monaco-hover img[src^='data:image/png']").waitFor();
  if (process.env.VAULTBAKE_PICTURE) await page.screenshot({ path: repository(process.env.VAULTBAKE_PICTURE) });

  await editor.open(FERRY, 32, 30);
  await page.keyboard.press("F2");
  await page.locator("input.rename-input").fill("GVAR_PRICE");
  await page.keyboard.press("Enter");
  for (let tries = 0; tries < 300 && !project.read("src/river/gl_a.ssl").includes("PRICE"); tries++) await sleep(100);
  assert.deepEqual(
    fs.readFileSync(project.path("src/river/gl_a.ssl")),
    russian("GVAR_PRICE"),
    "a closed file keeps its bytes",
  );

  await editor.open(FERRY, 27, 5);
  await editor.command("Show This Macro Expanded");
  await editor.shows(".view-line", /^giq_option\(1,\s\(1\),\s101,\sGoodbye/);

  await editor.command("Watch the Mod");
  await editor.shows(".statusbar-item", "vaultbake: watching");
  const [viewer] = await Promise.all([page.context().waitForEvent("page"), editor.command("Open in the Viewer")]);
  await viewer.locator("h1", { hasText: "ferry.int" }).waitFor();
  await page.bringToFront();
  await editor.command("Stop Watching");
  await page.locator(".statusbar-item", { hasText: "vaultbake: watching" }).waitFor({ state: "detached" });
});

test("the grammar has every keyword that the compiler has", async (context) => {
  const { patterns } = JSON.parse(fs.readFileSync(repository("editors/vscode/grammars/ssl.json"), "utf8"));
  const coloured = patterns
    .filter(({ name }) => /^(keyword|storage|constant)/.test(name ?? ""))
    .flatMap(({ match }) => match.split(/\W+/));
  const { editor } = await editing(context);
  const keywords = new Set();
  for (const letter of "abcdefghijklmnopqrstuvwxyz") {
    editor.setText(FERRY, `procedure start begin ${letter} end`);
    const { items } = await editor.ask("completion", FERRY, `begin ${letter}|`);
    for (const { label, kind } of items) if (kind === 14) keywords.add(label);
  }
  assert.ok(keywords.size > 30);
  assert.deepEqual(
    [...keywords].filter((word) => !coloured.includes(word)),
    [],
  );
});

test("a file is described by what it is to the mod, in a code page that VS Code knows", async (context) => {
  const files = {
    "tools/main.h": "",
    "notes.txt": "",
    "data/text/tchinese/a.msg": "",
    "data/text/korean/a.msg": "",
    "data/text/polish/credits.txt": "",
  };
  const { editor, project } = await editing(context, files);
  await editor.hover(FERRY, "Reply");
  const describe = (name) => editor.request("vaultbake/describeFile", { textDocument: { uri: editor.uri(name) } });
  for (const [name, ...expected] of [
    [FERRY, "scripts/ferry.int", "script", "windows1252"],
    ["src/headers/ids.h", null, "script", "windows1252"],
    ["tools/main.h", null, null, "windows1252"],
    ["notes.txt", null, null, "windows1252"],
    ["data/data/city.txt", "data/city.txt", "table", "windows1252"],
    ["data/text/polish/credits.txt", "text/polish/credits.txt", "text", "windows1250"],
    ["data/text/tchinese/a.msg", "text/tchinese/a.msg", "text", "cp950"],
    ["data/text/korean/a.msg", "text/korean/a.msg", "text", "euckr"],
  ]) {
    const { key, kind, encoding, config } = await describe(name);
    assert.deepEqual([key, kind, editorEncoding(encoding), config], [...expected, project.path("config.toml")], name);
  }
  assert.equal((await describe("data/text/english/dialog/new.msg")).exists, false);
});
