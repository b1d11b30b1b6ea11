// Damaged bytecode gives a result or a ScriptError, never a hang, a huge allocation or a fault of ours.
// VAULTBAKE_ROUNDS sets how many files are damaged.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { FUNCTIONS } from "../../../web/runtime/functions.js";
import { createEngine, implemented, ScriptError } from "../../../web/runtime/index.js";
import { loadBytecode } from "../../../web/runtime/interpreter.js";
import { generate } from "../differential/generate.js";
import { Project, repository } from "../support/project.js";
import { seeded } from "../support/random.js";

const ROUNDS = Number(process.env.VAULTBAKE_ROUNDS ?? 3000);
const [TABLE_START, ENTRY_SIZE] = [42, 24];
const PUSHES = [0xc001, 0xa001, 0x9001];
const CORE_OPCODES = Array.from({ length: 0x4c }, (_, number) => 0x8000 + number);
const BASE_FUNCTIONS = implemented(createEngine());
const BASE_OPCODES = FUNCTIONS.filter(({ name }) => BASE_FUNCTIONS.includes(name)).map(({ opcode }) => opcode);
const EDGES = [0, 1, 2, 4, 8, 12, -1, -2, 255, 0x1000, 0x1001, 0xffff, 2 ** 31 - 1, -(2 ** 31)];
const AWKWARD_NAMES = [
  "$state",
  "$clock",
  "__proto__",
  "constructor",
  "start",
  "display_msg",
  "self_obj",
  "dude_obj",
  "then",
  "length",
  "",
];

function compileOriginals(context) {
  const project = new Project(context);
  for (const folder of ["sample/scripts_src", "tests/scripts/language"]) {
    fs.cpSync(repository(folder), project.folder, { recursive: true });
  }
  for (let seed = 0; seed < 5; seed++) project.write(`seed${seed}.ssl`, generate(seed));
  const sources = fs.readdirSync(project.folder).filter((name) => name.endsWith(".ssl"));
  return ["-O0", "-O2"].flatMap((level) => {
    assert.equal(project.run("compile", "-n", "-p", level, ...sources).status, 0);
    return sources.sort().map((name) => fs.readFileSync(project.path(name.replace(/ssl$/, "int"))));
  });
}

/** Most changes keep to the format, since a random byte seldom gets past the first check. */
function damage(original, { below, chance, pick }) {
  const bytes = Buffer.from(original);
  const even = (count) => 2 * below(count / 2);
  const place = () => even(bytes.length - 6);
  const word = () => pick([pick(EDGES), below(16), even(bytes.length)]);
  const tableSize = original.readInt32BE(TABLE_START) * ENTRY_SIZE;
  const names = TABLE_START + 4 + tableSize;
  const somePush = () => {
    const found = original.indexOf(Uint8Array.of(pick(PUSHES) >> 8, 1), place());
    return found < 0 ? place() : found;
  };
  const changes = [
    () => (bytes[below(bytes.length)] = below(256)),
    () => bytes.writeInt32BE(word(), place()),
    () => bytes.writeInt32BE(word(), TABLE_START + 4 * below(tableSize / 4 + 2)),
    () => bytes.writeInt32BE(word(), somePush() + 2),
    () => bytes.writeUInt16BE(pick(PUSHES), somePush()),
    () => bytes.writeUInt16BE(pick(pick([CORE_OPCODES, BASE_OPCODES])), chance(0.5) ? somePush() + 6 : place()),
    () => bytes.write(`${pick(AWKWARD_NAMES)}\0`, original.indexOf(0, names + below(original.readInt32BE(names))) + 2),
    () => bytes.copy(bytes, place(), ...[place()].flatMap((from) => [from, from + even(40)])),
  ];
  for (let count = 1 + below(4); count > 0; count--) pick(changes)();
  return chance(0.05) ? bytes.subarray(0, below(bytes.length)) : bytes;
}

/** Runs the action, and returns whether it finished. */
async function attempt(action) {
  try {
    await action();
    return true;
  } catch (error) {
    if (error instanceof ScriptError) return false;
    throw error;
  }
}

async function play(bytes) {
  let [script, turns] = [undefined, 0];
  const engine = { __proto__: createEngine(), $choose: () => (turns++ < 5 ? 0 : undefined) };
  if (!(await attempt(() => void (script = engine.$attach(loadBytecode(bytes, { stepLimit: 3000 }))))))
    return "refused";
  const finished = [];
  for (const name of script.$procedureNames()) finished.push(await attempt(() => script[name]()));
  finished.push(await attempt(() => engine.$advance(10)));
  return finished.includes(false) ? "stopped" : "finished";
}

test("files damaged at random are refused, stopped or run", async (context) => {
  const originals = compileOriginals(context);
  const outcomes = { refused: 0, stopped: 0, finished: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const random = seeded(round);
    const outcome = await play(damage(random.pick(originals), random)).catch((error) =>
      assert.fail(`round ${round}: ${error?.stack ?? String(error)}`),
    );
    outcomes[outcome] += 1;
  }
  context.diagnostic(JSON.stringify(outcomes));
  for (const [outcome, count] of Object.entries(outcomes)) assert.ok(count > ROUNDS / 20, `too few were ${outcome}`);
});

function compiled(context, source) {
  const project = new Project(context, { "a.ssl": source });
  const { status, stderr } = project.run("compile", "-n", "-O0", "a.ssl");
  assert.equal(status, 0, stderr);
  return fs.readFileSync(project.path("a.int"));
}

const renamed = (bytes, from, to) => Buffer.from(bytes.toString("latin1").replace(`${from}\0`, `${to}\0`), "latin1");
const start = (bytes, engine = createEngine()) => engine.$attach(loadBytecode(bytes)).start();
const refusal = (message) => ({ name: "ScriptError", message });

test("a name with two meanings is refused, unless the other is an engine function", (context) => {
  const source = `import variable abcdef; import procedure helper;
    procedure strlex begin return strlen("abc"); end
    procedure start begin abcdef := helper; return strlex; end`;
  const bytes = compiled(context, source);
  assert.throws(() => start(renamed(bytes, "abcdef", "strlex")), refusal(/both a procedure and a variable/));
  assert.throws(() => start(renamed(bytes, "abcdef", "$clock")), refusal(/"\$clock" is the runtime's own/));
  assert.throws(() => start(bytes, { __proto__: createEngine(), helper: 1 }), refusal(/"helper" is a variable/));
  assert.equal(start(renamed(bytes, "strlex", "strlen")), 3);
});

test("a name that would take the place of one that the runtime calls is refused", (context) => {
  const bytes = compiled(context, "export variable abcdefgh; procedure abcd begin end procedure start begin end");
  assert.throws(() => loadBytecode(renamed(bytes, "abcd", "THEN")), refusal(/"then" is reserved/));
  assert.throws(() => loadBytecode(renamed(bytes, "abcdefgh", "dude_obj")), refusal(/"dude_obj" is reserved/));
});

test("scripts that call each other for ever, and a string that doubles, are stopped", (context) => {
  const echo = (own, other) => `import procedure ${other};
    export procedure ${own};
    procedure ${own} begin call ${other}; end
    procedure start begin call ${own}; end`;
  const engine = createEngine();
  engine.$attach(loadBytecode(compiled(context, echo("ping", "pong"))));
  assert.throws(() => start(compiled(context, echo("pong", "ping")), engine), refusal(/the stack overflows/));

  const grown = (ending) => `procedure start begin variable text := "a", count;
    for (count := 0; count < 15; count++) text := text + text + "a";
    return strlen(text + "${ending}"); end`;
  assert.equal(start(compiled(context, grown(""))), 65_535);
  assert.throws(() => start(compiled(context, grown("a"))), refusal(/a string cannot pass 65535/));
});

test("names that all lie within one long text are refused", (context) => {
  const procedures = Array.from({ length: 100 }, (_, index) => `procedure p${index} begin end`);
  const bytes = compiled(context, `${procedures.join("\n")} procedure start begin return "${"a".repeat(30_000)}"; end`);
  const text = bytes.indexOf("aaaa") - (TABLE_START + 4 + bytes.readInt32BE(TABLE_START) * ENTRY_SIZE);
  for (const index of procedures.keys()) bytes.writeInt32BE(text + index, TABLE_START + 4 + index * ENTRY_SIZE);
  assert.throws(() => loadBytecode(bytes), refusal(/its texts overlap/));
});

test("an exit within a condition ends the script, and not the host's frame", (context) => {
  const source = "procedure later begin end procedure start begin call later when game_ui_is_disabled; end";
  const bytes = compiled(context, source);
  const [GAME_UI_IS_DISABLED, EXIT] = [Uint8Array.of(0x81, 0x35), 0x800e];
  bytes.writeUInt16BE(EXIT, bytes.lastIndexOf(GAME_UI_IS_DISABLED));
  const engine = createEngine();
  const script = engine.$attach(loadBytecode(bytes));
  script.start();
  engine.$advance(0);
  assert.equal(script.$state.exited, true);
});
