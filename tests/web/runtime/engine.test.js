// The base engine as a client uses it, on compiled scripts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../../../web/client/index.js";
import { createEngine, Float, implemented, traced } from "../../../web/runtime/index.js";
import { Project } from "../support/project.js";

const KEEPER = `
variable visits, price := 2.0, stock;
export variable rumour := "none";
procedure bed;
procedure start begin end
procedure timed_event_p_proc begin display_msg("event " + fixed_param + " at " + (game_time - 302400)); end
procedure use_p_proc begin
   script_overrides;
   set_local_var(0, local_var(0) + 1);
   add_timer_event(self_obj, 20, script_action);
end
procedure map_enter_p_proc begin stock := {"ale": 1.5}; fix_array(stock); set_global_var(3, random(1, 1000000)); end
procedure talk_p_proc begin
   visits += 1;
   gsay_start;
   gsay_reply(1, 100);
   gsay_option(2, 100, bed, 50);
   gsay_end;
   display_msg("goodbye " + visits);
end
procedure bed begin visits += 10; gsay_message(1, 101, 50); end`;

async function inn(context) {
  const project = new Project(context, {
    "scripts/scripts.lst": "keeper.int\ncommon.int\nguest.int",
    "keeper.ssl": KEEPER,
    "guest.ssl": `import variable rumour; procedure start begin rumour := "gold"; end
      procedure push_p_proc begin add_timer_event(source_obj, 5, 1); end
      procedure use_p_proc begin display_msg(message_str(2, 100) + message_str_game(3, 7)); end`,
    "text/english/dialog/keeper.msg": "{100}{kp1}{Welcome.}{101}{}{Upstairs.}",
    "text/english/dialog/common.msg": "{100}{}{A bed.}",
    "text/english/game/misc.msg": "{7}{}{Seven.}",
    "text/german/dialog/keeper.msg": "{100}{}{Willkommen.}",
  });
  project.build();
  let client = await connect(project.path("out"), { live: false });
  const [shown, turns] = [[], []];
  let announce;
  const makeEngine = () => ({
    __proto__: createEngine({ client: { has: (key) => client.has(key), load: (key) => client.load(key) } }),
    display_msg: (text) => shown.push(text),
    $choose: (turn) => new Promise((choose) => announce({ ...turn, choose }, turns.push(turn))),
  });
  const engine = makeEngine();
  return {
    engine,
    makeEngine,
    shown,
    /** Does something, and gives the turn that it leads to. */
    turnAfter: (action) => new Promise((resolve) => ((announce = resolve), action())),
    async save(name, text) {
      project.write(name, text);
      const keys = Object.keys(project.build());
      client = await connect(project.path("out"), { live: false });
      await engine.$refresh(keys);
    },
  };
}

test("a conversation pauses the script and the clock until it ends", async (context) => {
  const { engine, shown, turnAfter } = await inn(context);
  const keeper = await engine.$load("scripts/keeper.int");
  let talking;
  const first = await turnAfter(() => (talking = keeper.talk_p_proc()));
  assert.deepEqual([first.reply.text, first.reply.audio, first.options[0].text], ["Welcome.", "kp1", "A bed."]);
  await engine.$setLanguage("german");
  assert.deepEqual([first.reply.text, first.options[0].text], ["Willkommen.", "A bed."]);
  const before = engine.game_time();
  engine.$advance(60);
  assert.equal(engine.game_time(), before);

  const second = await turnAfter(() => first.choose(0));
  assert.deepEqual([second.reply.text, shown], ["Upstairs.", []]);
  second.choose(0);
  await talking;
  assert.deepEqual(shown, ["goodbye 11"]);
});

test("a failed choice ends the conversation and leaves the engine usable", async (context) => {
  const { engine, shown, turnAfter } = await inn(context);
  const keeper = await engine.$load("scripts/keeper.int");
  let talking;
  (await turnAfter(() => (talking = keeper.talk_p_proc()))).choose(Promise.reject(new Error("closed")));
  await assert.rejects(talking, /closed/);
  engine.$choose = () => 0;
  await keeper.talk_p_proc();
  assert.deepEqual(shown, ["goodbye 12"]);
});

test("new code takes over mid-conversation, with variables, locals, exports and timers kept", async (context) => {
  const { engine, shown, turnAfter, save } = await inn(context);
  const keeper = await engine.$load("scripts/keeper.int", { self: {} });
  (await engine.$load("scripts/guest.int")).start();
  keeper.$send("use_p_proc");
  keeper.price = new Float(3);
  let talking;
  const turn = await turnAfter(() => (talking = keeper.talk_p_proc()));

  await save("keeper.ssl", KEEPER.replace("+= 10", "+= 100"));
  const edited = KEEPER.replace("+= 10", "+= 1000").replace("event ", "alarm ");
  await save("keeper.ssl", edited.replace("variable visits", "variable added := 7, visits"));
  await save("text/english/dialog/keeper.msg", "{101}{}{In the barn.}");
  const last = await turnAfter(() => turn.choose(0));
  assert.equal(last.reply.text, "In the barn.");
  last.choose(0);
  await talking;
  engine.$advance(2);
  assert.deepEqual(shown, ["goodbye 1001", "alarm 6 at 20"]);
  const variables = { added: 7, visits: 1001, price: new Float(3), stock: 0, rumour: "gold" };
  assert.deepEqual(JSON.parse(JSON.stringify(keeper.$variables())), {
    variables: { ...variables, price: 3 },
    locals: { 0: 1 },
  });
  assert.ok(keeper.price instanceof Float);
});

test("state survives JSON into another engine", async (context) => {
  const { engine, makeEngine, shown } = await inn(context);
  const keeper = await engine.$load("scripts/keeper.int");
  keeper.map_enter_p_proc();
  keeper.$send("use_p_proc");
  engine.$advance(1.5);
  const [shared, own] = JSON.parse(JSON.stringify([engine.$saveShared(), keeper.$save()]));

  const other = makeEngine();
  const restored = await other.$load("scripts/keeper.int");
  other.$restoreShared(shared);
  restored.$restore(own);
  assert.equal(`${restored.price} ${restored.get_array(restored.stock, "ale")}`, "2.00000 1.50000");
  assert.deepEqual([restored.local_var(0), other.global_var(3)], [1, engine.global_var(3)]);
  assert.equal(other.random(1, 1e9), engine.random(1, 1e9));
  other.$advance(0.5);
  assert.deepEqual(shown, ["event 6 at 20"]);
  assert.throws(() => restored.$restore({ ...own, version: 2 }), /version 2/);
  assert.throws(() => restored.$restore(shared), /not a saved script/);
});

test("each script has its own locals, and timers reach the script of their object", async (context) => {
  const { engine, shown } = await inn(context);
  const [a, b] = [{}, {}];
  const [first, second] = await Promise.all([a, b].map((self) => engine.$load("scripts/keeper.int", { self })));
  const guest = await engine.$load("scripts/guest.int");
  assert.equal(first.$send("use_p_proc"), true);
  assert.deepEqual([first.local_var(0), second.local_var(0)], [1, 0]);
  assert.equal(guest.$send("push_p_proc", { source: b }), false);
  for (let frame = 0; frame < 60; frame++) engine.$advance(1 / 50);
  assert.deepEqual(shown, ["event 1 at 5"]);
  first.$remove();
  engine.$advance(10);
  assert.equal(shown.length, 1);
});

test("a script's messages are loaded with it", async (context) => {
  const { engine, shown } = await inn(context);
  (await engine.$load("scripts/guest.int")).use_p_proc();
  assert.deepEqual(shown, ["A bed.Seven."]);
  await assert.rejects(engine.$load("scripts/none.int"), /scripts\/none.int is in no layer/);
});

test("keys and handlers are taken in any letter case, with either slash", async (context) => {
  const { engine, shown, save } = await inn(context);
  await engine.$loadMessages("Game\\Misc");
  assert.equal(engine.message_str_game(3, 7), "Seven.");
  const keeper = await engine.$load("Scripts\\Keeper.INT", { self: {} });
  keeper.$send("USE_P_PROC");
  await save("keeper.ssl", KEEPER.replace("event ", "alarm "));
  engine.$advance(2);
  assert.deepEqual(shown, ["alarm 6 at 20"]);
});

test("characters are those of code page 1252", () => {
  const engine = createEngine();
  assert.deepEqual([engine.charcode("€"), engine.sprintf("%c", 0x92)], [0x80, "’"]);
});

const plain = (engine, members) => engine.$attach((base) => Object.setPrototypeOf(members, base));

test("stubs record, and a client's functions and metarules take their place", () => {
  const engine = { __proto__: createEngine(), get_flags: (object) => object + 1 };
  const calls = [];
  const script = plain(
    traced(engine, (call) => calls.push(call)),
    { get_flags: "the script's own variable" },
  );
  assert.deepEqual([script.tile_num(7), script.sfall_func1("get_flags", 7), script.sfall_func0("toString")], [0, 8, 0]);
  assert.deepEqual(engine.$stubCalls[0], { script, name: "tile_num", args: [7] });
  assert.deepEqual([...engine.$stubCounts.keys()], ["tile_num", "toString"]);
  assert.deepEqual(
    calls.map(({ stub, result }) => `${stub} ${result}`),
    ["true 0", "false 8", "true 0"],
  );
  assert.deepEqual(
    implemented(engine).filter((name) => !implemented(createEngine()).includes(name)),
    ["get_flags"],
  );
});

test("a loop that waits on a stub is stopped, and calls spread over frames are not", () => {
  const engine = createEngine();
  const script = plain(engine, {
    start() {
      while (!this.tile_num(0));
    },
  });
  assert.throws(() => script.start(), /stubs in a row; the last was tile_num/);
  for (let call = 0; call < 1_100_000; call++) script.tile_num(call % 100_000 || engine.$advance(0));
  assert.equal(engine.$stubCalls.length, 1000);
});

test("many short steps of the clock equal one long one", () => {
  const history = (steps) => {
    const [engine, log] = [createEngine({ seed: 9 }), []];
    const script = plain(engine, {
      timed_event_p_proc() {
        log.push([this.fixed_param(), this.game_time()]);
        this.add_timer_event(0, this.random(0, 30), this.fixed_param());
        if (this.random(0, 9) === 0) this.metarule3(100, 0, 2, 0);
      },
    });
    for (const id of [0, 1, 2]) script.add_timer_event(0, 5, id);
    for (let step = 0; step < steps; step++) engine.$advance(100 / steps);
    return log;
  };
  assert.ok(history(1).length > 100);
  assert.deepEqual(history(1000), history(1));
  assert.deepEqual(history(6250), history(1));
});

test("the calendar starts on 25 July 2241 and has no leap years", () => {
  const engine = createEngine();
  const date = () => [engine.get_year(), engine.get_month(), engine.get_day(), engine.game_time_hour()];
  assert.deepEqual(date(), [2241, 7, 25, 824]);
  engine.game_time_advance((160 + 365 * 2 + 59) * 864_000);
  assert.deepEqual(date(), [2244, 3, 1, 824]);
});

test("random numbers cover their range evenly for any seed", () => {
  for (const seed of [0, 1, -5, 2 ** 31 - 1]) {
    const [engine, counts] = [createEngine({ seed }), new Map()];
    for (let draw = 0; draw < 6000; draw++) {
      const number = engine.random(-2, 3);
      counts.set(number, (counts.get(number) ?? 0) + 1);
    }
    assert.deepEqual([...counts.keys()].sort(), [-1, -2, 0, 1, 2, 3]);
    for (const count of counts.values()) assert.ok(Math.abs(count - 1000) < 120, `seed ${seed}: ${count}`);
  }
  assert.equal(createEngine().random(9, 2), 9);
});

test("the sample's map starts its scripts, and leaving it drops them", async (context) => {
  const project = Project.sample(context);
  project.build("--only", "map,script,list,text,vars");
  const [client, shown] = [await connect(project.path("out"), { live: false }), []];
  const engine = { __proto__: createEngine({ client }), display_msg: (text) => shown.push(text) };
  await engine.$newGame();
  const { scripts, problems } = await engine.$enterMap("maps/camp.map");
  assert.deepEqual([problems, shown], [[], ["You reach Ember Rest as the shadows grow long."]]);
  for (const [self, script] of scripts) assert.equal(script.self_obj(), self);
  await engine.$enterMap("Maps\\Camp.MAP");
  assert.equal(engine.$scripts.size, scripts.size);
});
