import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits } from "./editor.js";
import { COMMON, FERRY, GUARD, IDS, LIST, MESSAGES, RUSSIAN_BYTES, editing } from "./mod.js";

const places = (editor, { changes }) =>
  editor.spell(Object.entries(changes).flatMap(([uri, edits]) => edits.map(({ range }) => ({ uri, range }))));

test("a rename reaches every script, skipped branches and dropped arguments, and no namesake", async (context) => {
  const { editor } = await editing(context);
  const rename = async (name, marked) => places(editor, await editor.ask("rename", name, marked, { newName: "other" }));
  assert.deepEqual(
    await rename(FERRY, "variable to|tal"),
    [38, 39, 41, 43].map((line) => `${FERRY}:${line} total`),
  );
  assert.deepEqual(
    await rename(FERRY, "call ch|arge"),
    [7, 29, 37].map((line) => `${FERRY}:${line} charge`),
  );
  assert.deepEqual(await rename(FERRY, "vis|its"), [`${COMMON}:2 visits`, `${FERRY}:14 visits`, `${GUARD}:9 visits`]);
  assert.deepEqual(
    await rename(GUARD, "+ pass|engers"),
    [`${FERRY}:9`, `${FERRY}:44`, `${GUARD}:4`, `${GUARD}:9`].map((place) => `${place} passengers`),
  );
  assert.deepEqual(await rename(FERRY, "tr|ace"), [`${COMMON}:11 trace`, `${COMMON}:13 trace`, `${FERRY}:39 trace`]);
  assert.deepEqual(await rename(IDS, "PID_FI|RST"), [`${IDS}:6 PID_FIRST`, `${IDS}:7 PID_FIRST`]);
  assert.deepEqual(await rename(COMMON, "NAME, te|xt"), [`${COMMON}:5 text`, `${COMMON}:5 text`]);
});

test("a source that only compiles within another does not stop a rename", async (context) => {
  const [part, whole] = ["src/river/gl_part.ssl", "src/river/gl_whole.ssl"];
  const { editor } = await editing(context, {
    [part]: "procedure rain begin set_global_var(GVAR_RAIN, 1); end\n",
    [whole]: '#include "../headers/ids.h"\n#include "gl_part.ssl"\nprocedure start begin call rain; end\n',
  });
  const edit = await editor.ask("rename", IDS, "GVAR_R|AIN", { newName: "GVAR_WET" });
  assert.ok(places(editor, edit).includes(`${part}:1 GVAR_RAIN`));
});

test("a rename that would break something is refused with the reason", async (context) => {
  const { editor, project } = await editing(context);
  const refusal = (marked, newName, message) =>
    assert.rejects(editor.ask("rename", FERRY, marked, { newName }), { code: -32803, message });
  await refusal("variable boat|_count", "ships", /ferry.ssl:15 pastes it together/);
  await refusal("variable la|bel", "tag", /ferry.ssl would change/);
  await refusal("procedure Good|bye", "Farewell", /guard.ssl would change/);
  await refusal("talk_p|_proc", "chat", /the engine calls it/);
  await refusal("call Gr|eet", "use_p_proc", /the engine would call/);
  await refusal("variable to|tal", "amount", /would change/);
  await refusal("variable to|tal", "boat_count", /would change/);
  await refusal("variable to|tal", "Reply", /is a macro/);
  await refusal("variable to|tal", "while", /is not a name/);
  await refusal("lo|ad_map", "go", /engine's functions/);
  editor.replace(FERRY, "call Greet;", 'call "greet";');
  await refusal("procedure Gr|eet", "Hail", /the string at .*ferry.ssl:21/);
  assert.equal(project.run("compile", GUARD, "-o", "data/scripts/old.int").status, 0);
  await refusal("variable pass|engers", "riders", /scripts\/old.int shares it, and has no source/);
});

test("positions are right in UTF-16, with CRLF, and in files that are not UTF-8", async (context) => {
  const script = (comment) =>
    Buffer.concat([
      Buffer.from('#include "../headers/ids.h"\r\nprocedure start begin\r\n/* '),
      comment,
      Buffer.from(" */ set_global_var(GVAR_RAIN, 1);\r\nend\r\n"),
    ]);
  const files = {
    "src/river/gl_a.ssl": script(RUSSIAN_BYTES),
    "src/river/gl_b.ssl": Buffer.concat([Buffer.from("\uFEFF"), script(Buffer.from("😀 é"))]),
  };
  const { editor } = await editing(context, {
    ...files,
    "config.toml": 'layers = ["data", "src"]\nscripts.encoding = "cp1251"\n',
  });
  const { changes } = await editor.ask("rename", IDS, "GVAR_R|AIN", { newName: "GVAR_WET" });
  const found = await editor.ask("references", IDS, "GVAR_R|AIN");
  for (const [name, comment] of [
    ["src/river/gl_a.ssl", "Её паром"],
    ["src/river/gl_b.ssl", "😀 é"],
  ]) {
    const start = { line: 2, character: `/* ${comment} */ set_global_var(`.length };
    assert.deepEqual(
      changes[editor.uri(name)].map(({ range }) => range.start),
      [start],
    );
    assert.deepEqual(
      found.filter(({ uri }) => uri === editor.uri(name)).map(({ range }) => range.start),
      [start],
    );
  }
  editor.setText(FERRY, editor.textOf(FERRY).replaceAll("\n", "\r\n"));
  editor.replace(FERRY, "visits += 1;", "/* 😀я */ vists += 1; /* 😀 */ Reply(7);");
  await editor.untilFindings(FERRY, ["undefined-name vists"]);
  editor.replace(FERRY, "vists", "visits");
  await editor.untilFindings(FERRY, ["missing-message Reply"]);
});

test("each quick fix takes its finding away", async (context) => {
  const { editor } = await editing(context);
  const fix = async (statement, finding, title) => {
    editor.replace(FERRY, "   visits += 1;\n", `   visits += 1;\n   ${statement}\n`);
    const [{ range }] = await editor.untilFindings(FERRY, [finding]);
    const actions = await editor.ask("codeAction", FERRY, null, {
      range,
      context: { diagnostics: [], only: ["quickfix"] },
    });
    const action = actions.find((offered) => offered.title === title);
    assert.ok(action, `${title} among ${actions.map((offered) => offered.title)}`);
    editor.apply(action.edit);
    await editor.untilFindings(FERRY, []);
  };
  await fix("vists += 2;", "undefined-name vists", "Change it to `visits`");
  await fix("call talk_p_proc;", "undefined-name talk_p_proc", "Declare the procedure `talk_p_proc`");
  await fix("call row(1, charge(2, 3));", "undefined-name row", "Add the procedure `row`");
  await fix("Option(101, Haggle);", "undefined-name Haggle", "Add the procedure `Haggle`");
  await fix("visits := TOLL;", "undefined-name TOLL", 'Add `#include "../headers/extra.h"`');
  await fix("display_msg(mstr(105));", "missing-message mstr", "Add message 105 to ferry.msg");
  assert.match(editor.textOf(MESSAGES), /are\.\}\n\{105\}\{\}\{\}\n\{110\}/);
  await fix("set_local_var(3, local_var(3) + 1);", "local-vars set_local_var", "Set local_vars=4 in scripts.lst");
  assert.match(editor.textOf(LIST), /^ferry.int ; The ferryman # local_vars=4\n/);

  editor.open(GUARD);
  editor.replace(GUARD, '"Bye."', "100");
  const [{ range }] = await editor.untilFindings(GUARD, ["missing-message Leave"]);
  const [create, expand] = await editor.ask("codeAction", GUARD, null, { range, context: { diagnostics: [] } });
  const [{ uri }, { edits }] = create.edit.documentChanges;
  assert.deepEqual([editor.nameOf(uri), edits[0].newText], ["data/text/english/dialog/guard.msg", "{100}{}{}\n"]);
  editor.apply(expand.edit);
  assert.match(editor.textOf(GUARD), /^ {3}giq_option\(1, \(2\), 100, Goodbye, 50\);$/m);
});

const TIDY = `#define  twice(x)   ( x+x ) // as it was
variable begin
  a := -1;
  b;
end
procedure p(variable n);
procedure start begin
  // a comment
  if (a > 1 and
    b < 2) then begin
    a := b - -a; /* kept */ b := [1, 2];
  end else if a then
    call p(a if b else 0);
  else begin
    switch a begin
      case 1:
        b++;
      default:
        while b do
          if a then b -= 1;
    end
  end
#ifdef OTHER
  if a then begin
#else
  if b then begin
#endif
    for (a := 0; a < 3; a++)
      b := twice(a);
    foreach a in b begin
      noop;
    end
    // before the end
  end
  if a then
    if b then a := 1;
    else a := 2;
  b := 0;
end
procedure p(variable n)
begin
/* several
     lines */
  return n;
end
`;

test("formatting sets indentation and spacing, is stable, and keeps what # would show", async (context) => {
  const { editor } = await editing(context);
  const format = async (text, feature = "formatting", more = {}) => {
    editor.setText(FERRY, text);
    return applyEdits(
      text,
      await editor.ask(feature, FERRY, null, { options: { tabSize: 2, insertSpaces: true }, ...more }),
    );
  };
  const crumple = (line) =>
    /^#|lines|several/.test(line)
      ? line
      : `\t ${line.trim().replaceAll(", ", " ,").replaceAll(" := ", ":=").replace("if (", "if( ")} `;
  const crumpled = TIDY.replace(/^.+$/gm, crumple);
  assert.equal(await format(crumpled), TIDY);
  assert.equal(await format(crumpled.replaceAll("\n", "\r\n")), TIDY.replaceAll("\n", "\r\n"));
  assert.equal(await format(TIDY), TIDY);
  const range = { start: { line: 2, character: 0 }, end: { line: 3, character: 0 } };
  assert.equal(await format(crumpled, "rangeFormatting", { range }), crumpled.replace("\t a:=-1; ", "  a := -1;"));
  const quoting = "#define show(x) display_msg(#x)\nprocedure start begin\nshow(1+2);\nend\n";
  assert.equal(await format(quoting), quoting.replace("\nshow", "\n  show"));
  await assert.rejects(format("#if 1\nprocedure start begin end\n"), /has no `#endif`/);
});
