import assert from "node:assert/strict";
import { test } from "node:test";
import { lineLinks } from "../../../web/viewer/script/source-map.js";
import { NEEDS_BROWSER } from "../support/browser.js";
import { Project } from "../support/project.js";
import { untilParams, untilText, viewerInOneBrowser, withoutReload } from "./viewer.js";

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
   return goods + " " + (count * tile_num(self_obj) + visits);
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

async function openGuard(context, parameters = "") {
  const project = new Project(context, FILES);
  const page = await open(context, await project.serve(), `scripts/guard.int${parameters}`);
  const press = (name) => page.getByRole("button", { name }).click();
  const untilValue = (name, value) =>
    page.waitForFunction(
      ([name, value]) => document.querySelector(`input[aria-label="${name}"]`)?.value === value,
      [name, value],
    );
  return { project, page, press, untilValue, talk: page.getByRole("region", { name: "Conversation" }) };
}

test("a conversation plays to its end in two languages", NEEDS_BROWSER, async (context) => {
  const { page, press, untilValue, talk } = await openGuard(context);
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
  await untilValue("global_var(7)", "1");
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
  await untilValue("global_var(7)", "2");
  await untilParams(page, { language: "german", in: 2 });
});

test("saves reach a conversation that is under way, and variables survive them", NEEDS_BROWSER, async (context) => {
  const { project, page, press, untilValue, talk } = await openGuard(context, "?talk=1");
  await untilText(talk, "Halt!");
  await withoutReload(page, async () => {
    project.write("mod/text/english/dialog/guard.msg", "{100}{}{Stop!}{101}{}{Take this.}{103}{}{Bye.}{104}{}{Never.}");
    await untilText(talk, "Stop!");

    project.write("mod/scripts/guard.ssl", GUARD.replace("visits += 1;", "visits += nonsense;"));
    await page.locator(".line.faulty", { hasText: "visits += nonsense" }).waitFor();
    await untilText(page, "last good build");

    project.write("mod/scripts/guard.ssl", `variable added := 5;\n${GUARD.replace("102", "104")}`);
    await untilValue("added", "5");
    await press("Take this.");
    await untilText(talk, "Never.");
    await untilValue("visits", "1");
    await page.getByLabel("Source").getByText("variable added").waitFor();
    assert.equal(await page.locator(".line.faulty").count(), 0);
  });
});

test("a procedure is called with typed variables, arguments and stub results", NEEDS_BROWSER, async (context) => {
  const { page, talk } = await openGuard(context);
  const call = () => page.getByRole("button", { name: "Call", exact: true }).click();
  await page.getByLabel("visits").fill("4");
  await page.getByLabel("Procedure").selectOption("price");
  await page.getByLabel("Arguments").fill('"rope, 10 m", 3');
  await call();
  await untilText(talk, 'price returned "rope, 10 m 4"');
  assert.deepEqual(await page.locator(".call.stub").allInnerTexts(), ["tile_num(Self) → 0"]);

  await page.getByRole("button", { name: "Stubs" }).click();
  await page.getByLabel("tile_num").fill("100");
  await call();
  await untilText(talk, 'price returned "rope, 10 m 304"');

  await page.getByLabel("Procedure").selectOption("stuck");
  await page.getByLabel("Arguments").fill("");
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

test("source maps are read with long, negative and sourceless segments", () => {
  assert.deepEqual(lineLinks("AAgBA,C;;ACDA"), [
    { generated: 1, source: 0, line: 17 },
    { generated: 3, source: 1, line: 16 },
  ]);
});
