// The graph of a conversation, playing from a line, and what the viewer records and exports.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NEEDS_BROWSER } from "../support/browser.js";
import { Project } from "../support/project.js";
import { seeded } from "../support/random.js";
import { downloadedText, untilText, untilValue, viewerInOneBrowser, withoutReload } from "./viewer.js";

const open = viewerInOneBrowser();

const FERRY = `#define GVAR_BRIDGE 0
#define bridge_is_down (global_var(GVAR_BRIDGE) == 2)
#define take_fare item_caps_adjust(dude_obj, -5)
#define talk_at(node) if talking then call node; else begin talking := 1; gsay_start; call node; gsay_end; talking := 0; end display_msg("")
variable talking;
procedure start begin end
procedure Bye begin end
procedure Cross begin
   take_fare;
   set_global_var(GVAR_BRIDGE, 2);
   set_local_var(0, 1);
   gsay_reply(1, 104);
   gsay_option(1, 105, Bye, 50);
end
procedure Fare begin
   gsay_reply(1, 102);
   if item_caps_total(dude_obj) >= 5 then gsay_option(1, 103, Cross, 50);
   gsay_option(1, 105, Bye, 50);
end
procedure Lost begin gsay_message(1, 106, 50); end
procedure Hail begin
   gsay_reply(1, 100);
   gsay_option(1, 101, Fare, 50);
   gsay_option(1, 105, Bye, 50);
end
procedure talk_p_proc begin
   if bridge_is_down then begin talk_at(Hail); end
end
`;
const TEXTS = ["Crossing?", "How much?", "Five <b>caps</b>.", "Here.", "Hold on tight.", "Bye.", "Lost words."];

async function openFerry(context, parameters, files = {}) {
  const project = new Project(context, {
    "config.toml": 'layers = ["mod"]\n',
    "mod/data/vault13.gam": "GAME_GLOBAL_VARS:\nGVAR_BRIDGE :=0;\n",
    "mod/scripts/scripts.lst": "ferry.int ; # local_vars=1\n",
    "mod/scripts/ferry.ssl": FERRY,
    "mod/text/english/dialog/ferry.msg": TEXTS.map((text, at) => `{${100 + at}}{fer${at}}{${text}}\n`).join(""),
    "mod/text/german/dialog/ferry.msg": "{100}{}{Hinueber?}",
    ...files,
  });
  const page = await open(context, await project.serve(), `scripts/ferry.int${parameters}`);
  return {
    project,
    page,
    press: (name, scope = page) => scope.getByRole("button", { name }).click(),
    card: (name) => page.getByRole("group", { name, exact: true }),
    talk: page.getByRole("region", { name: "Conversation" }),
  };
}

test(
  "the graph has texts, conditions, effects and unreached lines, and follows saves",
  NEEDS_BROWSER,
  async (context) => {
    const { project, page, press, card } = await openFerry(context, "?view=conversation");
    await untilText(page, "8 of 9 lines reached");
    assert.deepEqual(await card("talk_p_proc").locator(".item").allTextContents(), ["bridge_is_down→ Hail"]);
    await untilText(card("Fare"), "Five <b>caps</b>.");
    assert.deepEqual(await card("Cross").locator(".effect").allTextContents(), [
      "take_fare",
      "set_global_var(GVAR_BRIDGE, 2)",
      "set_local_var(0, 1)",
    ]);
    await untilText(card("Lost"), "Unreachable: nothing leads to `Lost`");

    await page.getByLabel("Language").selectOption("german");
    await untilText(card("Hail"), "Hinueber?");
    const script = await downloadedText(page, () => press("Export"));
    assert.match(script, /\(if bridge_is_down\)\n {4}-> Hail\n[^]*FERRY {2}\[ferry:100\]\n {4}Hinueber\?\n {4}English: Crossing\?/);
    assert.match(
      script,
      /PLAYER {2}\[ferry:101, fer1\]\n {4}\(not translated\)\n {4}English: How much\?\n {4}-> Fare/,
    );

    await withoutReload(page, async () => {
      project.write("mod/text/german/dialog/ferry.msg", "{100}{}{Ans andere Ufer?}");
      await untilText(card("Hail"), "Ans andere Ufer?");
      project.write("mod/scripts/ferry.ssl", FERRY.replace("101, Fare, 50);", '$& gsay_option(1, 103, "Lost", 50);'));
      await untilText(page, "10 of 10 lines reached");
    });
  },
);

test("a line is played from its state, and the recording passes as a test", NEEDS_BROWSER, async (context) => {
  const { project, page, press, card, talk } = await openFerry(context, "?view=conversation");
  await press("Play from here", card("Cross").locator(".reply"));
  await untilText(talk, "Hold on tight.");
  await untilValue(page, "0 GVAR_BRIDGE", "2");
  await press("Bye.");
  await untilText(talk, "talk_p_proc ended");

  const recorded = await downloadedText(page, () => press("Save as test"));
  assert.match(recorded, /set GVAR_BRIDGE = 2\n[^]*choose 103 {2}# Here\.\n[^]*expect ferry\.local\.0 = 1/);
  project.write("playthroughs/ferry.play", recorded);
  assert.equal(project.run("test").status, 0);
  project.write("mod/scripts/ferry.ssl", FERRY.replace("set_local_var(0, 1)", "set_local_var(0, 2)"));
  assert.match(project.run("test").stderr, /this is 2, but should be 1/);
});

test("a silent Talk offers states, and a save replays the choices on the new code", NEEDS_BROWSER, async (context) => {
  const { project, page, press, talk } = await openFerry(context, "?talk=1");
  await press("GVAR_BRIDGE = 2");
  await press("How much?");
  await untilText(talk, "Five <b>caps</b>.");
  await withoutReload(page, async () => {
    // The option moves down, and the node that the writer is at gets another reply.
    const moved = FERRY.replace("gsay_option(1, 101", "gsay_option(1, 103, Bye, 50); $&");
    project.write("mod/scripts/ferry.ssl", moved.replace("(1, 102)", "(1, 106)"));
    await untilText(talk, "Lost words.");
    assert.deepEqual(await talk.locator(".reply, .answer").allInnerTexts(), ["Crossing?", "How much?", "Lost words."]);

    project.write("mod/scripts/ferry.ssl", FERRY.replace("gsay_option(1, 101, Fare, 50);", ""));
    await untilText(talk, "The new code does not offer “How much?” here.");
    project.write("mod/scripts/ferry.ssl", FERRY);
    await untilText(talk, "Five <b>caps</b>.");
  });
});

test("200 nodes do not overlap, and the search finds one", NEEDS_BROWSER, async (context) => {
  const [random, numbers] = [seeded(200), Array.from({ length: 200 }, (_, at) => at)];
  const targets = (at) => [2 * at + 1, 2 * at + 2, random.below(200)].filter((to) => to < 200);
  const node = (at) => `procedure Node${at} begin gsay_reply(1, "Reply ${at}. ${"Words. ".repeat(random.below(30))}");
    ${targets(at)
      .map((to) => `gsay_option(1, 101, Node${to}, 50);`)
      .join(" ")} gsay_option(1, 105, 0, 50); end`;
  const { page, card } = await openFerry(context, "?view=conversation", {
    "mod/scripts/ferry.ssl": `${numbers.map((at) => `procedure Node${at};`).join(" ")} procedure start begin end
      procedure talk_p_proc begin gsay_start; call Node0; gsay_end; end ${numbers.map(node).join("\n")}`,
  });
  await card("Node199").waitFor();
  const boxes = await page
    .locator(".node")
    .evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.deepEqual([boxes.length, boxes.filter((a) => boxes.some((b) => overlap(a, b)))], [201, []]);
  await page.getByLabel("Find a line or a node").click();
  await page.keyboard.type("reply 187.");
  await page.keyboard.press("Enter");
  const { x, y } = await card("Node187").and(page.locator(".selected")).boundingBox();
  assert.ok(x > 0 && x < 1200 && y > 0 && y < 700, `the card is at ${x}, ${y}`);
});
