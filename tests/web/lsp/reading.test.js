import assert from "node:assert/strict";
import { test } from "node:test";
import { COMMON, FERRY, GUARD, IDS, LIST, MESSAGES, editing } from "./mod.js";

const WHOLE_FILE = { range: { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } } };

test("hover gives a macro's comment, value and expansion, and the game behind a number", async (context) => {
  const { editor, project } = await editing(context);
  const global = await editor.hover(FERRY, "global_var(GVAR_|FARE)");
  for (const part of [
    "#define GVAR_FARE (1)",
    "What the crossing costs.",
    "value is 1",
    "starts as 5",
    "Written by `ferry.ssl`.",
    "Read by `ferry.ssl`, `guard.ssl`.",
  ]) {
    assert.ok(global.includes(part), `${part} in ${global}`);
  }
  assert.match(
    await editor.hover(FERRY, "Le|ave(101)"),
    /giq_option\(1, \(1\), 101, Goodbye, 50\)[^]*at least this Intelligence[^]*Here you are/,
  );
  assert.match(await editor.hover(FERRY, "Reply(1|00)"), /^`dialog\/ferry:100` Five caps, \\\*friend\\\*\.$/);
  assert.match(await editor.hover(FERRY, "random(110, 1|11)"), /^`dialog\/ferry:111` Sun\.$/);
  assert.match(
    await editor.hover(FERRY, "call ch|arge"),
    /procedure charge\(variable amount, variable times := 1\)[^]*Takes the fare/,
  );
  assert.match(await editor.hover(FERRY, "lo|ad_map"), /load_map\(map, entrance\)[^]*Leaves for another map/);
  assert.match(await editor.hover(FERRY, "MAP_|BANK"), /map 0, `river bank`, `maps\/bank.map`/);

  const item = await editor.hover(FERRY, "PID_|SECOND");
  const [, name] = /\{200\}\{\}\{(.*?)\}/.exec(project.read("data/text/english/game/pro_item.msg"));
  assert.ok(item.includes("value is 2") && item.includes(`**${name}**`), item);
  const png = Buffer.from(/base64,(.*?)\)/.exec(item)[1], "base64");
  assert.equal(png.toString("latin1", 1, 4), "PNG");

  editor.replace(FERRY, "visits += 1;", 'visits := sfall_func1("get_flags", 0); set_global_var(1, 1);');
  assert.match(await editor.hover(FERRY, "get_|flags"), /an object's flags/);
  assert.match(await editor.hover(FERRY, "(|1, 1)"), /GVAR_FARE/);
  assert.equal(await editor.hover(FERRY, "(1, |1)"), undefined);
});

test("a terminal's editor gets no picture", async (context) => {
  const { editor } = await editing(context, {}, { clientInfo: { name: "Neovim" } });
  assert.doesNotMatch(await editor.hover(FERRY, "PID_|SECOND"), /base64/);
});

test("definition and references go through macros and pasted names, across the mod", async (context) => {
  const { editor } = await editing(context);
  const definition = async (...place) => editor.spell(await editor.ask("definition", ...place));
  const references = async (...place) =>
    editor.spell(await editor.ask("references", ...place, { context: { includeDeclaration: false } }));
  assert.deepEqual(await definition(FERRY, "call Gr|eet"), [`${FERRY}:24 Greet`]);
  assert.deepEqual(await definition(FERRY, "count_of(bo|at)"), [`${FERRY}:10 boat_count`]);
  assert.deepEqual(await definition(FERRY, "tr|ace("), [`${COMMON}:13 trace`]);
  assert.deepEqual(await definition(FERRY, "common|.h"), [`${COMMON}:1`]);
  assert.deepEqual(await definition(FERRY, "Option(1|01"), [`${MESSAGES}:2`]);
  assert.deepEqual(await definition(FERRY, "(GVAR_|FARE"), [`${IDS}:4 GVAR_FARE`, "data/data/vault13.gam:3"]);
  assert.deepEqual(await definition(FERRY, "MAP_|BANK"), [`${IDS}:10 MAP_BANK`, "data/data/maps.txt:2"]);
  assert.deepEqual(await definition(GUARD, "(SCRIPT_|FERRY"), [`${IDS}:8 SCRIPT_FERRY`, `${FERRY}:1`, `${LIST}:1`]);
  assert.deepEqual(await definition(GUARD, "+ pass|engers"), [`${FERRY}:9 passengers`]);

  assert.deepEqual(await references(FERRY, "variable boat|_count"), [`${FERRY}:15 count_of`, `${FERRY}:44 boat_count`]);
  assert.deepEqual(await references(FERRY, "procedure Good|bye"), [`${COMMON}:6 Goodbye`, `${FERRY}:27 Leave`]);
  assert.deepEqual(await references(FERRY, "vis|its"), [`${FERRY}:14 visits`, `${GUARD}:9 visits`]);
  assert.deepEqual(await references(FERRY, "variable pass|engers"), [
    `${FERRY}:44 passengers`,
    `${GUARD}:9 passengers`,
  ]);
  assert.deepEqual(await references(FERRY, "(GVAR_|FARE"), [
    `${FERRY}:29 GVAR_FARE`,
    `${FERRY}:43 GVAR_FARE`,
    `${GUARD}:10 GVAR_FARE`,
  ]);
  assert.deepEqual(
    await references(FERRY, "variable to|tal"),
    [39, 41, 43].map((line) => `${FERRY}:${line} total`),
  );
  assert.ok((await references(FERRY, "define NA|ME")).every((place) => !place.startsWith(GUARD)));

  editor.open(GUARD);
  editor.replace(GUARD, "global_var(GVAR_FARE)", "5");
  assert.equal((await references(FERRY, "(GVAR_|FARE")).length, 2, "an unsaved edit counts");
  const highlights = await editor.ask("documentHighlight", FERRY, "lab|el := ");
  assert.deepEqual(
    highlights.map(({ range, kind }) => [range.start.line + 1, kind]),
    [
      [11, 2],
      [16, 2],
      [17, 3],
    ],
  );
});

test("a header is understood as a part of a script that includes it", async (context) => {
  const { editor } = await editing(context);
  editor.close(FERRY);
  editor.open(COMMON);
  assert.deepEqual(editor.spell(await editor.ask("definition", COMMON, "text, Good|bye")), [`${FERRY}:32 Goodbye`]);
  assert.match(await editor.hover(COMMON, "message_str(NA|ME"), /#define NAME SCRIPT_FERRY/);
  editor.replace(COMMON, "gsay_reply(NAME, x)", "gsay_reply(NAM, x)");
  await editor.untilFindings(COMMON, ["undefined-name NAM"]);
  await editor.diagnostics(FERRY, (found) => found.length === 1);
  editor.replace(COMMON, "(NAM, x)", "(NAME, x)");
  await editor.untilFindings(COMMON, []);
  await editor.untilFindings(FERRY, []);
});

test("completion puts the kind that an argument wants first, even in a call that is not closed", async (context) => {
  const { editor } = await editing(context);
  const original = editor.textOf(FERRY);
  const typing = (typed, feature = "completion") => {
    editor.setText(FERRY, original.replace("   passengers += boat_count;", `   ${typed}`));
    return editor.ask(feature, FERRY, `${typed}|\nend\n`);
  };
  const labels = async (typed, count) => (await typing(typed)).items.slice(0, count).map(({ label }) => label);
  await editor.hover(FERRY, "Reply");
  assert.deepEqual(await labels("total := spawn_here(", 2), ["PID_FIRST", "PID_SECOND"]);
  assert.deepEqual(await labels("if obj_pid(self_obj) == ", 2), ["PID_FIRST", "PID_SECOND"]);
  assert.deepEqual(await labels("set_global_var(", 2), ["GVAR_FARE", "GVAR_RAIN"]);
  assert.deepEqual(await labels("Option(100, G", 2), ["Greet", "Goodbye"]);
  assert.deepEqual(await labels("total := am", 1), ["amount"]);
  assert.deepEqual(await labels("// am", 1), []);
  assert.deepEqual(await labels('display_msg("am', 1), []);
  assert.deepEqual(await labels('#include "../headers/', 9), ["common.h", "extra.h", "ids.h"]);
  assert.ok((await labels('total := sfall_func1("get_fl', 999)).includes("get_flags"));
  assert.deepEqual(
    (await typing("Reply(11")).items.map(({ label, detail }) => `${label} ${detail}`),
    ["110 Rain.", "111 Sun."],
  );
  assert.equal((await typing("critter_hea")).items[0].detail, "critter_heal(critter, points)");

  for (const [typed, expected] of [
    ["Option(mstr(1), ", "node"],
    ["call charge(1, ", "variable times := 1"],
    ["move_to(a, (1 + ", "hex"],
  ]) {
    const {
      signatures: [{ label, parameters }],
      activeParameter,
    } = await typing(typed, "signatureHelp");
    assert.equal(label.slice(...parameters[activeParameter].label), expected);
  }
});

test("names are known past a missing include, an unclosed #if and an unclosed call", async (context) => {
  const { editor } = await editing(context);
  const original = editor.textOf(FERRY);
  for (const [fault, code] of [
    ['#include "lost.h"\n', "missing-include"],
    ["#if 1\n", "syntax"],
    ["#if 1 +\n#endif\n", "directive"],
    ["Reply(\n", "macro-arguments"],
  ]) {
    editor.setText(FERRY, original.replace("   visits += 1;\n", fault));
    assert.deepEqual(
      (await editor.diagnostics(FERRY)).map((found) => found.code),
      [code],
    );
    const [{ range }] = await editor.ask("definition", FERRY, "* ti|mes");
    assert.match(editor.textOf(FERRY).split("\n")[range.start.line], /^procedure charge.*begin$/);
    assert.equal((await editor.ask("inlayHint", FERRY, null, WHOLE_FILE)).length, 4, fault);
  }
});

test("messages are hints in the code page of their language, however a macro spells the call", async (context) => {
  const { editor, project } = await editing(context);
  const hints = async () =>
    (await editor.ask("inlayHint", FERRY, null, WHOLE_FILE)).map(
      ({ position, label }) => `${position.line + 1}:${position.character} ${label}`,
    );
  assert.deepEqual(await hints(), [
    "25:14 Five caps, *friend*.",
    "26:22 Here you are.",
    "27:14 Here you are.",
    "28:37 Rain. (+1)",
  ]);
  editor.open(MESSAGES);
  editor.replace(MESSAGES, "Five", "Six");
  assert.match((await hints())[0], /Six caps/);
  project.write("config.toml", 'layers = ["data", "src"]\nlanguage = "russian"\n');
  editor.notify("workspace/didChangeWatchedFiles", { changes: [] });
  await editor.request("workspace/symbol", { query: "" });
  assert.deepEqual(await hints(), ["25:14 Её паром"]);
});

test("the outline, the search, the call hierarchy, folds, colours and expansions", async (context) => {
  const { editor } = await editing(context);
  const outline = await editor.ask("documentSymbol", FERRY);
  assert.deepEqual(
    outline.map(({ name }) => name),
    ["NAME", "passengers", "boat_count", "label", "start", "talk_p_proc", "Greet", "Goodbye", "charge"],
  );
  assert.deepEqual(
    outline.at(-1).children.map(({ name }) => name),
    ["amount", "times", "total"],
  );
  assert.deepEqual([outline.at(-1).range.start.line + 1, outline.at(-1).range.end.line + 1], [37, 45]);
  const found = await editor.request("workspace/symbol", { query: "gvar_ra" });
  assert.deepEqual(
    editor.spell(found.filter(({ name }) => name === "GVAR_RAIN").map(({ location }) => location)).sort(),
    ["data/data/vault13.gam:2", `${IDS}:5`],
  );

  const [item] = await editor.ask("prepareCallHierarchy", FERRY, "call Gr|eet");
  const names = async (direction, end) =>
    (await editor.request(`callHierarchy/${direction}`, { item })).map((call) => call[end].name);
  assert.deepEqual(await names("incomingCalls", "from"), ["talk_p_proc", "Greet"]);
  assert.deepEqual(await names("outgoingCalls", "to"), ["Greet", "Goodbye", "charge"]);
  const folds = (await editor.ask("foldingRange", FERRY)).map(({ startLine, endLine }) => [startLine + 1, endLine + 1]);
  assert.deepEqual(folds, [
    [13, 17],
    [20, 21],
    [24, 29],
    [32, 33],
    [37, 44],
    [40, 41],
  ]);

  const { data } = await editor.ask("semanticTokens/full", FERRY);
  const colours = new Set();
  for (let [index, line, character] = [0, 0, 0]; index < data.length; index += 5) {
    [line, character] = [line + data[index], (data[index] > 0 ? 0 : character) + data[index + 1]];
    const text = editor.slice(FERRY, {
      start: { line, character },
      end: { line, character: character + data[index + 2] },
    });
    colours.add(`${editor.capabilities.semanticTokensProvider.legend.tokenTypes[data[index + 3]]} ${text.trim()}`);
  }
  for (const colour of [
    "macro Reply",
    "function Greet",
    "parameter amount",
    "variable total",
    "function load_map",
    "comment total := 0;",
  ])
    assert.ok(colours.has(colour), colour);
  const { expansion } = await editor.request("vaultbake/expandMacro", editor.at(FERRY, "ms|tr(random"));
  assert.equal(expansion, "message_str((1), random(110, 111))");
});

test("an entry of a message file, a list, a .gam or a table knows its number and its users", async (context) => {
  const { editor } = await editing(context);
  const references = async (...place) =>
    editor.spell(await editor.ask("references", ...place, { context: { includeDeclaration: false } }));
  assert.match(
    await editor.hover(MESSAGES, "Five| caps"),
    /`english` Five caps[^]*`russian` Её паром[^]*Used by `ferry.ssl`/,
  );
  assert.deepEqual(await references(MESSAGES, "He|re"), [
    `${FERRY}:26 Option`,
    `${FERRY}:27 Leave`,
    `${GUARD}:11 gsay_option`,
  ]);
  assert.match(await editor.hover(LIST, "gu|ard"), /^script 2, `scripts\/guard.int`/);
  assert.deepEqual(editor.spell(await editor.ask("definition", LIST, "gu|ard")), [`${GUARD}:1`]);
  assert.deepEqual(
    (await editor.ask("inlayHint", "data/proto/items/items.lst", null, WHOLE_FILE))
      .map(({ label }) => label)
      .slice(0, 2),
    ["pid 1", "pid 2"],
  );
  assert.deepEqual(await references("data/data/vault13.gam", "GVAR_R|AIN"), [`${GUARD}:10 set_global_var`]);
  assert.deepEqual(editor.spell(await editor.ask("definition", "data/data/city.txt", "River| Bank")), [
    "data/data/maps.txt:2",
  ]);
  assert.deepEqual(
    (await editor.ask("documentSymbol", MESSAGES)).map(({ name }) => name),
    ["100", "101", "110", "111"],
  );

  editor.open(MESSAGES);
  await editor.untilFindings(MESSAGES, []);
  editor.replace(MESSAGES, "{101}", "{100}");
  await editor.untilFindings(MESSAGES, ["duplicate-message {"]);
  await editor.untilFindings(FERRY, ["missing-message Option"]);
  editor.close(MESSAGES);
  await editor.untilFindings(FERRY, []);
  editor.open("data/data/city.txt");
  editor.replace("data/data/city.txt", "River Bank", "River Bnak");
  await editor.diagnostics("data/data/city.txt", (found) =>
    found.some(({ message }) => message.includes("did you mean `river bank`")),
  );
});
