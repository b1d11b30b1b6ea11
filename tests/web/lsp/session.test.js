import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Project } from "../support/project.js";
import { Editor } from "./editor.js";
import { FERRY, GUARD, IDS, MESSAGES, editing, riverMod } from "./mod.js";

const listing = (project) =>
  fs
    .readdirSync(project.folder, { recursive: true })
    .map((name) => `${name} ${fs.statSync(project.path(name)).mtimeMs}`);

test("a mod with no config works, and nothing is written into it", async (context) => {
  const project = riverMod(context);
  fs.rmSync(project.path("config.toml"));
  const before = listing(project);
  const editor = await Editor.start(undefined, project.folder);
  editor.open(FERRY);
  editor.replace(FERRY, "Reply(100)", "Reply(102)");
  await editor.untilFindings(FERRY, ["missing-message Reply"]);
  await editor.stop();
  assert.deepEqual(listing(project), before);
});

test("a lone file works, and finds a config above it", async (context) => {
  const lone = new Project(context, {
    "a.ssl": '#include "B.H"\nprocedure start begin display_msg(WORD); end\n',
    "b.h": '#define WORD "hi"\n',
  });
  const editor = await Editor.start(context, lone.folder, { rootUri: null });
  editor.open("a.ssl");
  await editor.untilFindings("a.ssl", []);
  assert.deepEqual(editor.spell(await editor.ask("definition", "a.ssl", "WO|RD")), ["b.h:1 WORD"]);
  editor.open("b.h");
  editor.replace("b.h", "WORD", "WORDS");
  await editor.untilFindings("a.ssl", ["undefined-name WORD"]);

  const { editor: inMod } = await editing(context, {}, { rootUri: null });
  assert.match(await inMod.hover(FERRY, "Reply(1|00)"), /Five caps/);
});

test("headers outside the layers have unsaved edits too", async (context) => {
  const files = {
    "config.toml": 'layers = ["data", "src"]\nscripts.include = ["lib"]\n',
    "lib/lib.h": "#define WHICH (0)\n",
    "src/gl_a.ssl": '#include "lib.h"\nprocedure start begin set_global_var(WHICH, 1); end\n',
  };
  const { editor } = await editing(context, files);
  assert.deepEqual(
    editor.spell(await editor.ask("references", "lib/lib.h", "WHI|CH")).filter((place) => place.endsWith("WHICH")),
    ["lib/lib.h:1 WHICH", "src/gl_a.ssl:2 WHICH"],
  );
  editor.open("lib/lib.h");
  editor.replace("lib/lib.h", "WHICH", "WHAT");
  await editor.untilFindings("src/gl_a.ssl", ["undefined-name WHICH"]);
});

test("it runs beside watch, and follows files that change on disk untold", async (context) => {
  const { editor, project } = await editing(context);
  await project.serve();
  await editor.untilFindings(FERRY, []);
  project.write(MESSAGES, project.read(MESSAGES).replace("{100}", "{99}"));
  await editor.untilFindings(FERRY, ["missing-message Reply"]);
  project.write(GUARD, "procedure start begin lost := 1; end\n");
  await editor.untilFindings(GUARD, ["undefined-name lost"]);
  project.write(IDS, project.read(IDS).replace("MAP_BANK", "MAP_SHORE"));
  await editor.untilFindings(FERRY, ["undefined-name MAP_BANK"]);
  project.write("config.toml", "layres = []\n");
  await editor.until(() =>
    editor.shownMessages.some((message) => /config.toml:1: .*did you mean `layers`/.test(message)),
  );
  assert.match(await editor.hover(FERRY, "Option(1|01"), /Here you are/, "the last good settings stay");
});

test("a closed script is reported for a procedure that it never defines, and follows a header's edits", async (context) => {
  const { editor } = await editing(context, {
    "src/river/lost.ssl":
      '#include "../headers/ids.h"\nprocedure lost;\nprocedure start begin\n#if GVAR_FARE\ncall lost;\n#endif\nend\n',
  });
  const codes = () => editor.reports.get("src/river/lost.ssl")?.diagnostics.map(({ code }) => code) ?? [];
  editor.open(IDS);
  // The first edit meets a script that depends on all of its headers, and the later ones one that depends on parts.
  for (const [before, after] of ["10", "01", "10"]) {
    await editor.until(() => codes().join() === (before === "1" ? "missing-body" : ""));
    editor.replace(IDS, `GVAR_FARE (${before})`, `GVAR_FARE (${after})`);
  }
  await editor.until(() => codes().length === 0);
});

test("findings obey comments and the config, and one in a header shows on its #include", async (context) => {
  const { editor } = await editing(context, {
    "config.toml": 'layers = ["data", "src"]\ndiagnostics.deny = ["missing-message"]\n',
    "src/headers/bad.h": "\nvariable := 1;\n",
  });
  editor.replace(FERRY, "Reply(100);", "Reply(102);");
  const [{ severity }] = await editor.untilFindings(FERRY, ["missing-message Reply"]);
  assert.equal(severity, 1);
  editor.replace(FERRY, "Reply(102);", "Reply(102); // vaultbake: allow(missing-message)");
  await editor.untilFindings(FERRY, []);
  editor.replace(FERRY, "procedure start;", '#include "../headers/bad.h"\nprocedure start;');
  const [{ relatedInformation }] = await editor.untilFindings(FERRY, ['syntax "../headers/bad.h"']);
  assert.deepEqual(editor.spell(relatedInformation.map(({ location }) => location)), ["src/headers/bad.h:2 :="]);
  editor.open(IDS);
  editor.replace(IDS, "GVAR_RAIN (0)", "GVAR_RAIN (1)");
  await editor.diagnostics(IDS, (found) => found.some(({ code }) => code === "macro-number"));
});

test("a request can be cancelled, and a bad one is only an error", async (context) => {
  const { editor } = await editing(context);
  // The long file keeps the server busy until the cancellation has been read.
  editor.setText(FERRY, editor.textOf(FERRY) + `procedure long begin ${"visits += 1;\n".repeat(50_000)} end\n`);
  await assert.rejects(editor.request("textDocument/references", editor.at(FERRY, "vis|its"), { isCancelled: true }), {
    code: -32800,
  });
  editor.close(FERRY);
  await assert.rejects(editor.request("textDocument/hover", { textDocument: 5 }), { code: -32602 });
  await assert.rejects(editor.request("textDocument/moniker", {}), { code: -32601 });
  const nowhere = {
    textDocument: { uri: editor.uri("gone.ssl") },
    position: { line: 4294967295, character: 4294967295 },
  };
  assert.equal(await editor.request("textDocument/hover", nowhere), null);
  assert.equal(
    await editor.request("textDocument/hover", { ...nowhere, textDocument: { uri: editor.uri(FERRY) } }),
    null,
  );
  assert.match(await editor.hover(FERRY, "Reply(1|00)"), /Five caps/);
});

test("a translation is checked once it is opened", async (context) => {
  const russian = "data/text/russian/dialog/ferry.msg";
  const { editor } = await editing(context, { [russian]: "{100}{}{a}\n{100}{}{b}\n" });
  editor.open(MESSAGES);
  await editor.untilFindings(MESSAGES, []);
  editor.open(russian);
  await editor.untilFindings(russian, ["duplicate-message {", "missing-translation"]);
});
