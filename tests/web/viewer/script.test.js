import assert from "node:assert/strict";
import { test } from "node:test";
import { lineLinks } from "../../../web/viewer/script/source-map.js";
import { NEEDS_BROWSER } from "../support/browser.js";
import { Project } from "../support/project.js";
import { typeOver, untilParams, untilText, untilValue, viewerInOneBrowser, visit, withoutReload } from "./viewer.js";

const open = viewerInOneBrowser();

const GUARD = `variable visits;
procedure bribe begin gsay_reply(1, 102); gsay_option(1, 103, "leave", 50); end
procedure leave begin end
procedure talk_p_proc begin
   visits += 1;
   gsay_start;
   gsay_reply(1, 100);
   giq_option(4, 1, 101, bribe, 50);
   giq_option(-3, 1, 103, leave, 50);
   gsay_end;
   set_global_var(7, visits);
   display_msg("after the talk");
end
procedure price(variable goods, variable count) begin
   return goods + " " + (count * anim_busy(self_obj) + visits);
end
procedure stuck begin while not combat_is_initialized do visits := 0; end
`;

const FILES = {
  "config.toml": 'layers = ["mod"]\n',
  "mod/scripts/scripts.lst": "guard.int\n",
  "mod/scripts/guard.ssl": GUARD,
  "mod/text/english/dialog/guard.msg": "{100}{}{Halt!}{101}{}{Take this.}{102}{}{Pass, friend.}{103}{}{Bye.}",
  "mod/text/german/dialog/guard.msg": Buffer.from(
    "{100}{}{Stehen!}{101}{}{Nimm das.}{102}{}{Grüß dich.}{103}{}{Tschüss.}",
    "latin1",
  ),
};

async function openGuard(context, parameters = "", files = {}) {
  const project = new Project(context, { ...FILES, ...files });
  const page = await open(context, await project.serve(), `scripts/guard.int${parameters}`);
  const press = (name) => page.getByRole("button", { name }).click();
  return { project, page, press, talk: page.getByRole("region", { name: "Conversation" }) };
}

test("a conversation plays to its end in two languages", NEEDS_BROWSER, async (context) => {
  const { page, press, talk } = await openGuard(context);
  await press("Talk");
  await untilText(talk, "Halt!");
  assert.deepEqual(await talk.locator(".options kbd + span").allInnerTexts(), ["Take this."]);
  await press("Take this.");
  await untilText(talk, "Pass, friend.");

  await page.getByLabel("Language").selectOption("german");
  await untilText(talk, "Grüß dich.");
  assert.equal(await talk.getByText("after the talk").count(), 0);
  await press("Tschüss.");
  await untilText(talk, "after the talk");
  await untilValue(page, "global_var(7)", "1");
  assert.deepEqual(await talk.locator(".reply, .answer").allInnerTexts(), [
    "Stehen!",
    "Nimm das.",
    "Grüß dich.",
    "Tschüss.",
  ]);

  await page.getByLabel("Intelligence").selectOption("IN 2");
  await press("Talk");
  await talk.getByRole("button", { name: "Tschüss." }).waitFor();
  await page.locator("h1").click();
  await page.keyboard.press("1");
  await untilValue(page, "global_var(7)", "2");
  await untilParams(page, { language: "german", in: 2 });
});

test("saves reach a conversation that is under way, and variables survive them", NEEDS_BROWSER, async (context) => {
  const { project, page, press, talk } = await openGuard(context, "?talk=1");
  await untilText(talk, "Halt!");
  await withoutReload(page, async () => {
    project.write("mod/text/english/dialog/guard.msg", "{100}{}{Stop!}{101}{}{Take this.}{103}{}{Bye.}{104}{}{Never.}");
    await untilText(talk, "Stop!");

    project.write("mod/scripts/guard.ssl", GUARD.replace("visits += 1;", "visits += nonsense;"));
    await page.locator(".line.faulty", { hasText: "visits += nonsense" }).waitFor();
    await untilText(page, "last good build");

    project.write("mod/scripts/guard.ssl", `variable added := 5;\n${GUARD.replace("102", "104")}`);
    await untilValue(page, "added", "5");
    await press("Take this.");
    await untilText(talk, "Never.");
    await untilValue(page, "visits", "1");
    await page.getByLabel("Source").getByText("variable added").waitFor();
    assert.equal(await page.locator(".line.faulty").count(), 0);
  });
});

test("a procedure is called with typed variables, arguments and stub results", NEEDS_BROWSER, async (context) => {
  const { page, talk } = await openGuard(context);
  const call = () => page.getByRole("button", { name: "Call", exact: true }).click();
  await typeOver(page.getByLabel("visits"), "4");
  await page.getByLabel("Procedure").selectOption("price");
  await typeOver(page.getByLabel("Arguments"), '"rope, 10 m", 3');
  await call();
  await untilText(talk, 'price returned "rope, 10 m 4"');
  assert.deepEqual(await page.locator(".call.stub").allInnerTexts(), ["anim_busy(Self) → 0"]);

  await page.getByRole("button", { name: "Stubs" }).click();
  await typeOver(page.getByLabel("anim_busy"), "100");
  await call();
  await untilText(talk, 'price returned "rope, 10 m 304"');

  await page.getByLabel("Procedure").selectOption("stuck");
  await typeOver(page.getByLabel("Arguments"), "");
  await call();
  await talk.getByText("engine calls without a pause").waitFor();
});

test("a line of either side finds the other", NEEDS_BROWSER, async (context) => {
  const { page } = await openGuard(context, "?line=12");
  const [source, javascript] = ["Source", "JavaScript"].map((name) => page.getByLabel(name));
  assert.match(await javascript.locator(".marked").textContent(), /this\.display_msg\("after the talk"\)/);
  await javascript.getByText("set_global_var").click();
  await untilParams(page, { line: 11 });
  assert.match(await source.locator(".marked").textContent(), /set_global_var\(7, visits\)/);
});

test(
  "a conversation and its variables outlast Messages, Details and an error's link",
  NEEDS_BROWSER,
  async (context) => {
    const { project, page, press, talk } = await openGuard(context, "?talk=1&language=german");
    await press("Nimm das.");
    await page.getByLabel("Messages").getByRole("link", { name: "guard.msg" }).click();
    await page.getByLabel("Scripts").getByRole("link", { name: "guard.int" }).click();
    await untilText(talk, "Grüß dich.");
    await page.getByRole("link", { name: "Details" }).click();
    project.write("mod/text/german/dialog/guard.msg", "{100}{}{Stehen!}{101}{}{Nimm das.}{102}{}{Geh.}{103}{}{Ade.}");
    project.write("mod/scripts/lib/Words.h", "#define A 1\nvariable a := nonsense;");
    project.write("mod/scripts/guard.ssl", `#include "lib/words.h"\n${GUARD}`);
    await page.getByRole("alert").getByRole("link", { name: "scripts/lib/Words.h:2:15" }).click();
    await page.locator(".line.faulty", { hasText: "variable a := nonsense" }).waitFor();
    await press("Dismiss");
    await page.getByLabel("Problems").getByRole("link", { name: "scripts/guard.int" }).click();
    await untilText(talk, "Geh.");
    await untilValue(page, "visits", "1");

    // A digit chooses an option while a menu has the focus.
    await page.getByLabel("Gender").focus();
    await page.keyboard.press("1");
    await untilValue(page, "global_var(7)", "1");
  },
);

test("a line that is joined from messages follows the language and the file", NEEDS_BROWSER, async (context) => {
  const english = "{1}{}{Halt, }{2}{}{! Who goes?}{3}{}{A friend}{4}{}{That is %d caps.}{5}{}{Nobody}";
  const { project, page, talk } = await openGuard(context, "?talk=1", {
    "mod/scripts/scripts.lst": "guard.int\ngeneric.int\n",
    "mod/scripts/guard.ssl": `procedure talk_p_proc begin
      gsay_start;
      gsay_reply(2, message_str(2, 1) + obj_name(dude_obj) + message_str(2, 2));
      gsay_option(2, message_str(2, 3) + ".", 0, 50);
      gsay_option(2, sprintf(message_str(2, 4), 9), 0, 50);
      gsay_option(2, 5, 0, 50);
      gsay_option(2, 6, 0, 50);
      gsay_end;
    end`,
    "mod/text/english/dialog/generic.msg": english,
    "mod/text/german/dialog/generic.msg": "{1}{}{Stehen, }{2}{}{! Wer da?}{4}{}{Das macht %d.}",
  });
  const options = () => talk.locator(".options kbd + span").allTextContents();
  await untilText(talk, "Halt, Player! Who goes?");
  assert.deepEqual(await options(), ["A friend.", "That is 9 caps.", "Nobody", "Error"]);
  await page.getByLabel("Language").selectOption("german");
  await untilText(talk, "Stehen, Player! Wer da?");
  assert.deepEqual(await options(), [
    "A friend. in English",
    "That is 9 caps. as first said",
    "Nobody in English",
    "Error",
  ]);
  project.write("mod/text/german/dialog/generic.msg", "{1}{}{He, }{2}{}{!}{3}{}{Gut Freund}");
  await untilText(talk, "He, Player!");
  assert.deepEqual(await options(), ["Gut Freund.", "That is 9 caps.", "Nobody in English", "Error"]);
  assert.equal(await talk.getByText("there is no message 6").count(), 1);

  // The script and its messages have different names, and lead to each other.
  await page.getByLabel("Messages").getByRole("link", { name: "generic.msg" }).click();
  await page.getByLabel("Scripts").getByRole("link", { name: "guard.int" }).waitFor();
});

test("globals are found and set before the first Talk, in a narrow window", NEEDS_BROWSER, async (context) => {
  const long = "GVAR_THE_WATER_CHIP_HAS_BEEN_BROUGHT_BACK_TO_THE_OVERSEER";
  const { page, talk } = await openGuard(context, "", {
    "mod/data/vault13.gam": `GAME_GLOBAL_VARS:\nGVAR_KARMA :=3;\n${long} :=0;\nGVAR_DAYS :=0;\n`,
    "mod/scripts/show.ssl":
      'procedure talk_p_proc begin variable n := 2; display_msg(global_var(0) + "/" + global_var(n)); end',
  });
  await page.setViewportSize({ width: 683, height: 700 });
  await visit(page, "scripts/show.int");
  const enter = async (label, text) => (await typeOver(page.getByLabel(label), text), page.keyboard.press("Enter"));
  await enter("0 GVAR_KARMA", "QUEST_DONE");
  await page.getByRole("alert").getByText("QUEST_DONE is not a number").waitFor();
  await untilValue(page, "0 GVAR_KARMA", "3");
  await enter("0 GVAR_KARMA", "gvar_days");
  await untilValue(page, "0 GVAR_KARMA", "2");
  assert.equal(await page.getByRole("alert").count(), 0);
  await enter("Find a variable", "days");
  await enter("2 GVAR_DAYS", "40");
  await page.getByRole("button", { name: "Talk" }).click();
  await untilText(talk, "2/40");

  await enter("Find a variable", "chip");
  const name = page.getByText(long);
  assert.equal(await name.evaluate((element) => element.scrollWidth <= element.clientWidth), true);
  const pane = await talk.boundingBox();
  for (const menu of await talk.locator("select").all()) {
    const { x, width } = await menu.boundingBox();
    assert.ok(width > 50 && x + width <= pane.x + pane.width, `a menu is ${width} pixels wide`);
  }
});

test("a script runs in the game that the install is, with its ddraw.ini", NEEDS_BROWSER, async (context) => {
  const { project, page, press, talk } = await openGuard(context, "?talk=1", {
    "config.toml": 'install = "game"\nlayers = ["mod"]\n',
    "game/fallout.cfg": "[system]\n",
    "game/data/text/english/game/traps.msg": "{1}{}{Click}",
    "game/ddraw.ini": "[Misc]\nStartYear=2170\nExtraGameMsgFileList=traps:5\n",
    "mod/scripts/guard.ssl": `procedure talk_p_proc begin
      display_msg(get_year + "-" + get_month + " " + message_str_game(0x2005, 1));
    end`,
  });
  await untilText(talk, "2170-12 Click");
  await project.stop();
  await page.getByText("Waiting for the daemon").waitFor();
  await press("Restart");
  await talk.getByText("What the script says shows here").waitFor();
  await press("Talk");
  await untilText(talk, "2170-12 Click");
});

test("source maps are read with long, negative and sourceless segments", () => {
  assert.deepEqual(lineLinks("AAgBA,C;;ACDA"), [
    { generated: 1, source: 0, line: 17 },
    { generated: 3, source: 1, line: 16 },
  ]);
});

test("a save that comes while a new game is being prepared is not lost", NEEDS_BROWSER, async (context) => {
  const project = new Project(context, FILES);
  const page = await open(context, await project.serve(), "");
  const held = new Promise((resolve) => page.route("**/scripts/guard.*.mjs", resolve, { times: 1 }));
  await visit(page, "scripts/guard.int");
  const route = await held;
  project.write("mod/scripts/guard.ssl", GUARD.replace("set_global_var(7", "set_global_var(8"));
  await page.locator("footer").getByText("scripts/guard.int").waitFor();
  await route.continue();
  await page.getByLabel("global_var(8)").waitFor();
});
