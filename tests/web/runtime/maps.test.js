// Tests entering a map against what `mapLoad` does in fallout2-ce's `map.cc`, and `scriptExecProc` in its `scripts.cc`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine } from "../../../web/runtime/index.js";

const [ENTER, UPDATE] = ["map_enter_p_proc", "map_update_p_proc"];

/** Each of `scripts` is the members of a script. The one called `own` is the map's, and each other has an object. */
async function enter(scripts, header = {}, files = {}) {
  const assets = { ...files };
  for (const [key, members] of Object.entries(scripts)) assets[key] = (engine) => ({ __proto__: engine, ...members });
  const others = Object.keys(scripts).filter((key) => key !== "own");
  const map = {
    name: "YARD.MAP",
    script: "own" in scripts ? "own" : null,
    global_vars: [1],
    scripts: others.map((script, sid) => ({ script, sid, type: "item" })),
    elevations: [{ objects: others.map((_, sid) => ({ sid })) }],
    ...header,
  };
  const engine = createEngine({ client: { has: (key) => key in assets, load: (key) => assets[key] } });
  return { engine, ...(await engine.$enterMap("maps/yard.map", map)) };
}

function logging(log, name, ...handlers) {
  const logger = (handler) =>
    function () {
      log.push(`${name} ${handler} ${this.script_action()} ${this.fixed_param()}`);
    };
  return Object.fromEntries(handlers.map((handler) => [handler, logger(handler)]));
}

test("handlers run in the engine's order, with its script_action and fixed_param", async () => {
  const log = [];
  await enter({
    own: logging(log, "own", "start", ENTER, UPDATE),
    a: logging(log, "a", "start", ENTER, UPDATE),
    b: logging(log, "b", "start"),
    c: logging(log, "c", UPDATE),
  });
  assert.deepEqual(log, [
    ...["own start 0 1", `own ${ENTER} 15 1`, "own start 1 1"],
    ...["a start 0 0", "a start 1 0", "b start 0 0", "b start 1 0"],
    ...[`a ${ENTER} 15 1`, `own ${UPDATE} 23 1`, `a ${UPDATE} 23 1`, `c ${UPDATE} 23 0`],
  ]);
});

test("the map's own script gets every event in start when it has no handlers", async () => {
  const log = [];
  await enter({ own: logging(log, "own", "start") }, { saved_game: true });
  assert.deepEqual(log, ["own start 0 0", "own start 15 0", "own start 1 0", "own start 23 0"]);
});

test("a script that fails or is removed gets no later event, and the others go on", async () => {
  const log = [];
  const { problems } = await enter({
    broken: { ...logging(log, "broken", ENTER), start: () => assert.fail("broken") },
    gone: {
      ...logging(log, "gone", ENTER),
      start() {
        this.$remove();
      },
    },
    sound: logging(log, "sound", ENTER),
  });
  assert.deepEqual([problems.map(({ key }) => key), log], [["broken"], [`sound ${ENTER} 15 1`]]);
});

test("of two scripts with one sid, only the first runs", async () => {
  const log = [];
  const scripts = ["a", "b"].map((script) => ({ script, sid: 0, type: "item" }));
  await enter({ a: logging(log, "a", ENTER), b: logging(log, "b", ENTER) }, { scripts });
  assert.deepEqual(log, [`a ${ENTER} 15 1`]);
});

test("a map's own script cannot read a local variable", async () => {
  const read = [];
  const members = {
    [ENTER]() {
      this.set_local_var(0, 7);
      read.push(this.local_var(0));
    },
  };
  await enter({ own: members, a: members });
  assert.deepEqual(read, [-1, 7]);
});

test("a map's variables come from the file that its header names", async () => {
  const gam = (value) => ({ variables: [{ value }] });
  const files = { "maps/yard.gam": gam(2), "maps/first.gam": gam(3) };
  const expected = { "YARD.MAP": 2, "First.map": 3, first: 3, "NONE.MAP": 1 };
  for (const [name, value] of Object.entries(expected)) {
    assert.equal((await enter({}, { name }, files)).engine.map_var(0), value, name);
  }
});

test("the files that ddraw.ini lists are loaded before a script works out their numbers", async () => {
  const assets = { a: (engine) => ({ __proto__: engine }), "text/english/game/traps.msg": { 1: { text: "Snap." } } };
  const client = { has: (key) => key in assets, load: async (key) => assets[key] };
  const script = await createEngine({ client, ddraw: { ExtraGameMsgFileList: "none,Traps" } }).$load("a");
  assert.equal(script.message_str_game(0x2001, 1), "Snap.");
});
