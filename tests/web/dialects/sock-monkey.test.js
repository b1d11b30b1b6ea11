import assert from "node:assert/strict";
import test from "node:test";
import { SockMonkey } from "../../../web/dialects/sock-monkey/index.js";
import { ACTIONS, CONDITIONS } from "../../../web/dialects/sock-monkey/opcodes.js";
import { Project } from "../support/project.js";
import { compile } from "./compile.js";

const [KEY, RELIC, MAGIC] = [4012, 4100, 2];

/**
 * Sets up the texts as scripts 1, 2 and so on, in a world of a hero and two followers. `said` has the numbers of the
 * messages shown.
 */
function play(context, texts, functions = {}) {
  const person = (name) => ({ name, items: [], skills: {}, hp: 20 });
  const [hero, ann, bob, said] = [person("hero"), person("ann"), person("bob"), []];
  const scripts = compile(context, Object.fromEntries(texts.map((text, index) => [`${index + 1}.sock`, text])));
  const world = new SockMonkey(scripts, {
    functions: {
      player: () => hero,
      is_player: (who) => who === hero,
      party: () => [hero],
      followers: (leader) => (leader === hero ? [ann, bob] : []),
      has_item: (who, item) => who.items.includes(item),
      named: (thing, name) => thing.name === name,
      get_skill: (skill, who) => who.skills[skill] ?? 0,
      damage: (who, amount) => (who.hp -= amount),
      float: (message) => said.push(message),
      ...functions,
    },
  });
  const thing = (point, script = 1) => {
    const object = {};
    world.attach(object, point, script);
    return { object, fire: (triggerer = hero, extra) => world.fire(object, point, { triggerer, extra }) };
  };
  return { world, hero, ann, bob, said, thing };
}

test("a door opens only if anyone in the party has the key", (context) => {
  const { hero, bob, said, thing } = play(context, [
    `if has_item(any team, ${KEY}) then return_default else float(7, attachee)`,
  ]);
  const door = thing("use");
  assert.deepEqual([door.fire(), said], [{ runDefault: false, problems: [] }, [7]]);
  bob.items.push(KEY);
  assert.equal(door.fire().runDefault, true);
  hero.items.push(bob.items.pop());
  assert.deepEqual([door.fire().runDefault, said], [true, [7]]);
});

test("a merchant will not buy a quest item", (context) => {
  const { hero, said, thing } = play(context, [
    `if named(extra, ${RELIC}) then float(3, attachee) else return_default\nreturn`,
  ]);
  const merchant = thing("buy");
  assert.equal(merchant.fire(hero, { name: KEY }).runDefault, true);
  assert.deepEqual([merchant.fire(hero, { name: RELIC }).runDefault, said], [false, [3]]);
});

test("a sword needs a magic skill above 90", (context) => {
  const { hero, thing } = play(context, [
    `get_skill(${MAGIC}, triggerer, var[0])\nif le(var[0], 90) then return else return_default`,
  ]);
  const sword = thing("wield_on");
  const wieldsAt = (skill) => ((hero.skills[MAGIC] = skill), sword.fire().runDefault);
  assert.deepEqual([0, 90, 91].map(wieldsAt), [false, false, true]);
});

test("a cursed item will not come off until the curse is lifted", (context) => {
  const cursed = new Set();
  const scripts = ["curse(5, triggerer)\nreturn_default", "if cursed(triggerer, 5) then return else return_default"];
  const { world, hero, thing } = play(context, scripts, {
    curse: (_, who) => cursed.add(who),
    cursed: (who) => cursed.has(who),
  });
  const ring = thing("wield_on");
  world.attach(ring.object, "wield_off", 2);
  const takeOff = () => world.fire(ring.object, "wield_off", { triggerer: hero }).runDefault;
  assert.deepEqual([ring.fire().runDefault, takeOff(), takeOff()], [true, false, false]);
  cursed.clear();
  assert.equal(takeOff(), true);
});

test("a trap shows its flags without running, and runs once", (context) => {
  const { world, hero, thing } = play(context, ["flags trap auto_remove\ndamage(triggerer, 5, 0)"]);
  const [trap, other] = [thing("use"), thing("use")];
  assert.deepEqual([world.scripts.get(1).flags, hero.hp], [["trap", "auto_remove"], 20]);
  assert.deepEqual([trap.fire().runDefault, trap.fire().runDefault, hero.hp], [false, true, 15]);
  other.fire();
  assert.equal(hero.hp, 10);
});

test("two scripts that call each other for ever are stopped", (context) => {
  const script = (other) => `add(gvar[0], gvar[0], 1)\ncall(${other}, 0, triggerer, attachee)\nreturn_default`;
  const { world, thing } = play(context, [script(2), script(1), "return_default"]);
  assert.deepEqual(thing("use").fire(), { runDefault: false, problems: ["scripts have called one another 16 deep"] });
  assert.equal(world.globalVariables[0], 16);
  assert.deepEqual(thing("use", 3).fire(), { runDefault: true, problems: [] });
});

test("the fail-safe stops a run at 1,000 lines and an event at 16,000, and removes nothing", (context) => {
  const spin = "flags auto_remove\ntop: add(gvar[0], gvar[0], 1)\ngoto(top)";
  const { world, thing } = play(context, [spin, "top: call(1, 0, triggerer, attachee)\ngoto(top)"]);
  const spinner = thing("use");
  assert.deepEqual(spinner.fire(), { runDefault: false, problems: ["script 1, line 0: stopped after 1000 lines"] });
  assert.deepEqual([world.globalVariables[0], world.slot(spinner.object, "use").script], [500, 1]);
  assert.equal(thing("use", 2).fire().problems.at(-1), "one event has run 16000 lines");
});

test("every needs all members, and both are false for an empty set", (context) => {
  const tests = ["every group", "every follower", "any follower"].map(
    (set) => `if has_item(${set}, 1) then return_default`,
  );
  const { hero, ann, bob, thing } = play(context, tests);
  const answers = (who) => [1, 2, 3].map((script) => thing("use", script).fire(who).runDefault);
  ann.items.push(1);
  assert.deepEqual(
    [answers(hero), answers(ann)],
    [
      [false, false, true],
      [true, false, false],
    ],
  );
  bob.items.push(1);
  assert.deepEqual(answers(hero), [false, true, true]);
});

test("loops visit a snapshot, and leave by the first plain end_loop", (context) => {
  const script = `loop(any follower)
    loop(every party)
    if has_item(looped, 1) then break
    damage(looped, 1, 0)
    if eq(0, 1) then end_loop
    end_loop
    float(9, attachee)
    end_loop
    return_default`;
  const { hero, ann, bob, said, thing } = play(context, [script]);
  const { fire } = thing("use");
  assert.deepEqual([fire().runDefault, hero.hp, ann.hp, bob.hp], [true, 20, 19, 19]);
  ann.items.push(1);
  assert.deepEqual([fire().runDefault, fire(bob).runDefault, bob.hp, said], [true, true, 19, [9, 9, 9]]);
});

test("flags and counters persist in a slot, variables do not, and numbers wrap", (context) => {
  const script = `counters 254 0 0 0
    add(counter[0], counter[0], 1)
    add(var[0], var[0], 1)
    set(gvar[0], var[0])
    set_local(31)
    add(gvar[1], 2147483647, 1)
    div(gvar[2], -7, 2)
    div(gvar[2], 1, 0)
    set(gflag[1], 2)
    set(pcvar[triggerer, 3], 8)
    set(gvar[3], pcvar[player, 3])
    set_story(5)
    set_story(4)
    set(counter[4], 1)`;
  const { world, hero, ann, thing } = play(context, [script]);
  const { object, fire } = thing("use");
  assert.deepEqual(
    [fire(ann).problems, world.globalVariables[3]],
    [["script 1, line 12: counter 4 is not from 0 to 3"], 0],
  );
  fire(hero);
  assert.deepEqual(world.slot(object, "use"), { script: 1, flags: 2 ** 31, counters: [0, 0, 0, 0] });
  assert.deepEqual(
    [...world.globalVariables.slice(0, 4), world.globalFlags[1], world.story],
    [1, -(2 ** 31), -3, 8, 0, 5],
  );
});

test("each way of ending gives its result, and leaves its script in the slot", (context) => {
  const endings = [
    ["goto(-1)", false, 0],
    ["goto(-3)", true, 0],
    ["goto(-4)", true, 3],
    ["goto(9)", false, 4],
    ["become(7)\nreturn_default", true, 7],
    ["attach(attachee, 1, 8)", false, 8],
    ["detach\ngoto(9)", false, 0],
    ["if raw(99, 0:0, 0:0, 0:0, 0:0, 0:0, 0:0, 0:0, 0:0) then return else return\nreturn_default", true, 0],
  ];
  const { world, thing } = play(
    context,
    endings.map(([text]) => `flags auto_remove\n${text}`),
  );
  endings.forEach(([text, ...expected], index) => {
    const { object, fire } = thing("use", index + 1);
    assert.deepEqual([fire().runDefault, world.slot(object, "use").script], expected, text);
  });
  assert.deepEqual([thing("use", 0).fire().runDefault, thing("use", 99).fire().runDefault], [true, false]);
});

test("a call shares one throwaway slot among its pairs, and call_attached uses the real one", (context) => {
  const caller = "call(2, 0, every group, attachee)\ncall_attached(attachee, 0, 0, triggerer)";
  const { world, said, thing } = play(context, [
    caller,
    "add(counter[0], counter[0], 1)\nfloat(counter[0], triggerer)",
  ]);
  const { object, fire } = thing("use");
  world.attach(object, "examine", 2);
  fire();
  fire();
  assert.deepEqual(said, [1, 2, 3, 1, 1, 2, 3, 2]);
});

test("queued calls run when due, unless cancelled", (context) => {
  const queue = "call_in(2, 0, triggerer, attachee, 10)\ncall_at(2, 1, triggerer, attachee, 30)";
  const { world, said, thing } = play(context, [
    queue,
    "float(1, attachee)\nfloat(2, attachee)",
    "cancel_call(2, attachee)",
  ]);
  const { object, fire } = thing("use");
  const after = (seconds) => (world.advance(seconds), said.splice(0));
  world.time = 60;
  fire();
  assert.deepEqual([after(9), after(1), after(86_359), after(1)], [[], [1, 2], [], [2]]);
  fire();
  world.run(3, { attachee: object });
  assert.deepEqual(after(20), [2]);
});

test("a dialogue ends the run and may resume it, and the dead do not talk", (context) => {
  const opened = [];
  const functions = { dialog: (entry, { resume }) => opened.push([entry, resume]), dead: (who) => who.isDead };
  const script = "dialog(4)\nfloat(1, attachee)";
  const { ann, said, thing } = play(context, [script, `flags death_speech\n${script}`], functions);
  const [guard, ghost] = [thing("dialog"), thing("dialog", 2)];
  assert.deepEqual([guard.fire(ann).runDefault, guard.fire().runDefault, opened.length, said], [false, false, 1, []]);
  opened[0][1]();
  assert.deepEqual([opened[0][0], said], [4, [1]]);
  guard.object.isDead = ghost.object.isDead = true;
  assert.deepEqual([guard.fire().runDefault, ghost.fire().runDefault, opened.length], [true, false, 2]);
});

test("the runtime and the compiler agree on every opcode, and on which are the game's", (context) => {
  const OPERANDS = { n: "0", w: "var[0]", o: "triggerer", p: "obj[0]", s: "triggerer" };
  const clause = ({ name, slots }) => `${name}(${slots.map(({ letter }) => OPERANDS[letter]).join(", ")})`;
  const lines = [
    ...[...CONDITIONS.values()].map((op) => `if ${clause(op)} then nothing`),
    ...[...ACTIONS.values()].map(clause),
  ];
  const project = new Project(context, { "mod/1.sock": lines.join("\n"), "config.toml": 'layers = ["mod"]' });
  project.build();
  const script = project.json("1.scr");
  const world = new SockMonkey([], { functions: { is_player: () => true } });
  for (const line of script.lines) world.run({ ...script, lines: [line] }, { triggerer: "hero" });

  const needed = new Set(project.run("needs").stdout.match(/\w+/g));
  const names = [...CONDITIONS.keys(), ...ACTIONS.keys()];
  assert.equal(names.length, 53 + 142);
  assert.deepEqual([...world.missing].sort(), names.filter((name) => needed.has(name)).sort());
});
