// Tests the world layer against values that were worked out from fallout2-ce's source. Each test names the file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine, implemented, withWorld } from "../../../web/runtime/index.js";
import { seeded } from "../support/random.js";

const [ST, PE, EN, CH, IN, AG, LK, MAX_HP, AP, AC] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const [MELEE, CARRY, SEQUENCE, HEALING, CRITICAL, RADIATION, POISON, HP] = [11, 12, 13, 14, 15, 31, 32, 35];
const [SMALL_GUNS, DOCTOR, SNEAK, STEAL, SPEECH, BARTER] = [0, 7, 8, 10, 14, 15];
const [ROPE, BAG, JACKET, MONEY, SHADES, DOG, DOOR, WALL] = [1, 2, 3, 41, 433, 0x100_0001, 0x200_0001, 0x300_0001];
const DAY = 864_000;

const PROTOTYPES = {
  "proto/items/00000001.pro": { item: { fid: 7, flags: 0, subtype: "misc", weight: 10, cost: 25, message_id: 100 } },
  "proto/items/00000002.pro": { item: { fid: 8, flags: 0, subtype: "container", weight: 1 } },
  "proto/items/00000003.pro": { item: { fid: 9, flags: 0, subtype: "armor", weight: 5 } },
  "proto/scenery/00000001.pro": { scenery: { fid: DOOR, flags: 0, subtype: "door" } },
  "text/english/game/pro_item.msg": { 100: { text: "Rope" }, 101: { text: "It is long." } },
};

/** Gives a script, as which a test calls the engine. */
async function game(files = {}, preferences = {}) {
  const assets = { ...PROTOTYPES, ...files };
  const client = { has: (key) => key in assets, load: (key) => assets[key] };
  const engine = withWorld(createEngine({ client }), preferences);
  await engine.$newGame();
  const script = engine.$attach((base) => ({ __proto__: base }), { self: {} });
  const make = (pid, hex = 0) => script.create_object_sid(pid, hex, 0, -1);
  return { engine, script, make, world: engine.$world, dude: script.dude_obj() };
}

/** Makes the dice show these numbers, which count from 1. */
const loadDice = (engine, ...shown) => (engine.$random.below = () => shown.shift() - 1);

test("the base engine stays as it was", () => {
  const base = createEngine();
  const before = implemented(base);
  assert.ok(implemented(withWorld(base)).length > before.length + 100);
  assert.deepEqual([implemented(base), base.dude_obj(), base.$world], [before, 0, undefined]);
});

test("derived stats, traits and perks are as in stat.cc, trait.cc and perk.cc", async () => {
  const { script, world, dude } = await game();
  const stats = (...numbers) => numbers.map((stat) => script.get_critter_stat(dude, stat));
  const derived = [MAX_HP, AP, AC, MELEE, CARRY, SEQUENCE, HEALING, CRITICAL, RADIATION, POISON];
  assert.deepEqual(stats(...derived), [30, 7, 5, 1, 150, 10, 1, 5, 10, 25]);
  [3, 1, 4, 0, 0, 2, -3].forEach((change, stat) => script.set_critter_stat(dude, stat, change));
  assert.deepEqual(stats(ST, PE, EN, AG, LK), [8, 6, 9, 7, 2]);
  assert.deepEqual(stats(...derived), [41, 8, 7, 3, 225, 12, 3, 2, 18, 45]);

  // A sum beyond the limits is refused, and so is any change of a derived stat or of another critter.
  script.set_critter_stat(dude, EN, 2);
  script.set_critter_stat(dude, AP, 2);
  assert.deepEqual(stats(EN, AP), [9, 8]);
  assert.deepEqual([script.set_critter_stat({ pid: DOG }, ST, 1), script.get_critter_stat(0, ST)], [-1, -1]);

  // These are Bruiser, Small Frame, Kamikaze and Gifted.
  for (const trait of [1, 2, 5, 15]) world.traits.add(trait);
  assert.deepEqual(stats(ST, IN, AG, AP, AC, CARRY, SEQUENCE), [10, 6, 9, 6, 0, 145, 17]);
  assert.deepEqual(
    [15, 14].map((trait) => Number(script.has_trait(2, dude, trait))),
    [1, 0],
  );
  world.traits.clear();

  // Strong Back has three ranks, and the addiction to Mentats lowers primary stats.
  for (let rank = 0; rank < 4; rank++) script.critter_add_trait(dude, 0, 13, 1);
  script.critter_add_trait(dude, 0, 55, 1);
  assert.deepEqual([script.has_trait(0, dude, 13), ...stats(CARRY, IN, AG, AC)], [3, 375, 2, 5, 5]);
  for (const perk of [13, 55]) script.critter_rm_trait(dude, 0, perk, 1);
  assert.deepEqual(stats(CARRY, IN, AG, AC), [225, 5, 7, 7]);
});

test("what the player carries changes their stats, as in stat.cc", async () => {
  const { script, make, dude } = await game();
  const shades = make(SHADES);
  script.add_obj_to_inven(dude, shades);
  assert.equal(script.get_critter_stat(dude, CH), 5);
  script.wield_obj_critter(dude, shades);
  assert.equal(script.get_critter_stat(dude, CH), 6);
  // 190 pounds are 40 too many.
  script.add_mult_objs_to_inven(dude, make(ROPE), 19);
  assert.deepEqual([script.has_trait(1, dude, 669), script.get_critter_stat(dude, AP)], [190, 5]);
});

test("skills are as in skill.cc", async () => {
  const { script, world, dude } = await game();
  const skills = (...numbers) => numbers.map((skill) => script.has_skill(dude, skill));
  const average = [25, 10, 10, 50, 40, 20, 20, 15, 20, 20, 15, 20, 20, 15, 25, 20, 25, 20];
  assert.deepEqual(skills(...average.keys(), 18), [...average, -5]);
  world.taggedSkills.add(SPEECH);
  for (const skill of [SPEECH, BARTER]) script.critter_mod_skill(dude, skill, 7);
  assert.deepEqual(skills(SPEECH, BARTER), [25 + 20 + 6, 27]);
  // These are Good Natured, Negotiator and Salesman.
  world.traits.add(10);
  for (const perk of [99, 103]) script.critter_add_trait(dude, 0, perk, 1);
  assert.deepEqual(skills(SMALL_GUNS, DOCTOR, SPEECH, BARTER), [15, 30, 76, 72]);
  world.preferences.gameDifficulty = 2;
  assert.deepEqual(skills(SMALL_GUNS, DOCTOR), [15, 20]);
  script.critter_mod_skill(dude, STEAL, 1000);
  script.critter_mod_skill(dude, BARTER, -1000);
  assert.deepEqual(skills(STEAL, BARTER), [300, 55]);
});

test("rolls are as in random.cc and stat.cc", async () => {
  const { engine, script, dude } = await game();
  const roll = (modifier, ...dice) => (
    loadDice(engine, ...dice),
    [script.roll_vs_skill(dude, SPEECH, modifier), script.how_much(0)]
  );
  // Nothing is critical on the first day.
  assert.deepEqual(
    [roll(0, 25, 1), roll(0, 26, 1), roll(0, 100, 1)],
    [
      [2, 0],
      [1, -1],
      [1, -75],
    ],
  );
  script.game_time_advance(DAY);
  assert.deepEqual(
    [roll(0, 100, 7), roll(0, 100, 8), roll(40, 30, 8), roll(40, 30, 9)].map(([result]) => result),
    [0, 1, 3, 2],
  );
  loadDice(engine, 3, 4);
  assert.deepEqual([script.do_check(dude, LK, -2), script.do_check(dude, LK, -2), script.how_much(0)], [2, 1, -1]);
  assert.deepEqual([0, 1, 2, 3, 4].map(script.is_success), [0, 0, 1, 1, -1]);
  assert.deepEqual([0, 1, 2, 3, 4].map(script.is_critical), [1, 0, 0, 1, -1]);
});

test("experience and levels are as in stat.cc", async () => {
  const { script, dude } = await game();
  const after = (points) => (
    script.give_exp_points(points),
    [script.get_pc_stat(2), script.get_pc_stat(1), script.get_critter_stat(dude, MAX_HP)]
  );
  assert.deepEqual(
    [after(999), after(1), after(9000)],
    [
      [999, 1, 30],
      [1000, 2, 34],
      [10_000, 5, 46],
    ],
  );
  // This is Swift Learner. A level is never lost.
  script.critter_add_trait(dude, 0, 50, 1);
  assert.deepEqual(
    [after(110), after(-20_000)],
    [
      [10_115, 5, 46],
      [0, 5, 46],
    ],
  );
});

test("inventories and money are as in item.cc", async () => {
  const { script, make, world, dude } = await game();
  const [dog, bag, rope] = [make(DOG, 500), make(BAG), make(ROPE)];
  script.add_mult_objs_to_inven(bag, rope, 3);
  script.add_obj_to_inven(dude, bag);
  script.add_obj_to_inven(dude, make(ROPE));
  assert.deepEqual([script.obj_is_carrying_obj_pid(dude, ROPE), script.critter_inven_obj(dude, -2)], [4, 2]);
  assert.deepEqual(
    [script.obj_name(rope), script.proto_data(ROPE, 2), script.proto_data(ROPE, 14)],
    ["Rope", "It is long.", 25],
  );
  assert.equal(script.rm_mult_objs_from_inven(dude, rope, 2), 2);
  // What is taken out lies on hex 1, and stands for one item.
  assert.deepEqual([script.tile_num(rope), script.obj_is_carrying_obj_pid(dude, ROPE)], [1, 2]);
  script.destroy_object(rope);
  assert.deepEqual(world.objects(), [dude, dog]);

  assert.deepEqual(
    [100, -101, -40].map((change) => script.item_caps_adjust(dude, change)),
    [0, -1, 0],
  );
  assert.deepEqual([script.item_caps_total(dude), script.obj_is_carrying_obj_pid(dude, MONEY)], [60, 60]);
  const jacket = make(JACKET);
  script.add_obj_to_inven(dude, jacket);
  script.wield_obj_critter(dude, jacket);
  assert.deepEqual(
    [0, 1, 2].map((slot) => script.critter_inven_obj(dude, slot)),
    [jacket, 0, 0],
  );
  script.move_obj_inven_to_obj(dude, dog);
  assert.deepEqual(
    [dude, dog].map((one) => [script.item_caps_total(one), script.obj_is_carrying_obj_pid(one, ROPE)]),
    [
      [0, 0],
      [60, 2],
    ],
  );
});

test("moving items about neither makes nor loses any", async () => {
  const { script, make, dude } = await game();
  const [random, owners] = [seeded(18), [dude, make(DOG, 500), make(BAG, 600)]];
  for (const owner of owners) script.add_mult_objs_to_inven(owner, make(ROPE), 20);
  for (let round = 0; round < 2000; round++) {
    const [from, to] = [random.pick(owners), random.pick(owners)];
    const stack = script.obj_carrying_pid_obj(from, ROPE);
    if (random.chance(0.1)) script.move_obj_inven_to_obj(from, to);
    else script.add_mult_objs_to_inven(to, stack, script.rm_mult_objs_from_inven(from, stack, 1 + random.below(30)));
    assert.equal(
      owners.reduce((sum, owner) => sum + script.obj_is_carrying_obj_pid(owner, ROPE), 0),
      60,
      `round ${round}`,
    );
  }
});

test("hexes are as in tile.cc", async () => {
  const { script } = await game();
  const around = (hex) => [0, 1, 2, 3, 4, 5].map((way) => script.tile_num_in_direction(hex, way, 1) - hex);
  assert.deepEqual(
    [around(20_100), around(20_101)],
    [
      [-1, 199, 200, 201, 1, -200],
      [-201, -1, 200, 1, -199, -200],
    ],
  );
  const far = [
    [-1, 0, 1],
    [20_100, 6, 1],
    [20_100, 0, 0],
    [20_100, 2, 3],
    [700, 5, 9],
  ];
  assert.deepEqual(
    far.map((args) => script.tile_num_in_direction(...args)),
    [-1, -1, -1, 20_700, 100],
  );
  assert.deepEqual(
    [
      [20_100, 20_700],
      [20_100, 20_110],
      [5, -1],
    ].map((pair) => script.tile_distance(...pair)),
    [3, 10, 9999],
  );
  const inside = (hex) => Number(script.tile_in_tile_rect(20_110, 0, 0, 21_100, hex));
  assert.deepEqual([20_505, 21_100, 20_511, 19_905].map(inside), [1, 1, 0, 0]);
});

test("who sees and hears whom is as in combat_ai.cc", async () => {
  const { script, make, world, dude } = await game();
  const dog = Object.assign(make(DOG, 10_100), { rotation: 2 });
  const at = (rows, ask = "obj_can_see_obj") => (
    script.move_to(dude, 10_100 + 200 * rows, 0),
    Number(script[ask](dog, dude))
  );
  // With a Perception of 5, it sees 25 hexes ahead and notices what is 5 behind.
  assert.deepEqual([at(25), at(26), at(-5), at(-6)], [1, 0, 1, 0]);
  world.isSneaking = true;
  assert.deepEqual([at(6), at(7)], [1, 0]);
  script.critter_mod_skill(dude, SNEAK, 101);
  assert.deepEqual([at(5), at(6)], [1, 0]);
  make(WALL, 10_500);
  assert.deepEqual([at(4), at(4, "obj_can_hear_obj"), at(1)], [0, 1, 1]);
  script.move_to(dude, 10_300, 1);
  assert.deepEqual([Number(script.obj_can_hear_obj(dog, dude)), script.tile_distance_objs(dog, dude)], [0, 9999]);
});

test("a locked door stays shut, and opening clears a jam, as in proto_instance.cc", async () => {
  const { script, make } = await game();
  for (const object of [make(DOOR, 500), make(BAG, 600)]) {
    const after = (...actions) => {
      for (const action of actions) script[action](object);
      return ["obj_is_locked", "obj_is_open", "lock_is_jammed"].map((ask) => Number(script[ask](object))).join("");
    };
    assert.deepEqual(
      [after("obj_lock", "jam_lock", "obj_open"), after("obj_unlock", "obj_open"), after("obj_lock", "obj_close")],
      ["101", "010", "110"],
    );
  }
});

test("the party counts the player and those who live and can be seen, as in party_member.cc", async () => {
  const { script, make, dude } = await game();
  const [dog, twin, cat] = [make(DOG, 500), make(DOG, 501), make(DOG + 1, 502)];
  for (const critter of [dog, twin, cat]) script.party_add(critter);
  assert.deepEqual(
    [script.metarule(16, 0), script.party_member_obj(DOG), script.party_member_obj(DOG + 2)],
    [3, dog, 0],
  );
  script.set_obj_visibility(cat, 1);
  script.critter_heal(dog, -29);
  assert.deepEqual([script.metarule(16, 0), script.get_critter_stat(dog, HP), script.critter_state(dog)], [2, 1, 0]);
  script.critter_heal(dog, -1);
  assert.deepEqual([script.metarule(16, 0), script.critter_state(dog), script.party_member_obj(DOG)], [1, 1, 0]);
  script.poison(dude, 10);
  script.radiation_inc(dude, 100);
  assert.deepEqual([script.get_poison(dude), script.get_critter_stat(dude, 37)], [8, 90]);
});

test("a map that is left keeps its state, and the party takes its scripts along, as in map.cc", async () => {
  const counter = (base) => ({
    __proto__: base,
    map_enter_p_proc() {
      this.set_local_var(0, this.local_var(0) + 1);
    },
  });
  const map = (name, pid) => ({
    name,
    start: { tile: 300, elevation: 0, rotation: 1 },
    global_vars: [7],
    scripts: [{ script: "scripts/counter.int", sid: 1, type: "critter" }],
    elevations: [{ objects: [{ pid, sid: 1, tile: 400, flags: 0 }] }],
  });
  const { engine, script, world, dude } = await game({
    "scripts/counter.int": counter,
    "maps/yard.map": map("YARD.MAP", DOG),
    "maps/cave.map": map("CAVE.MAP", DOG + 1),
    "data/maps.txt": { maps: ["Yard", "Cave"].map((name) => ({ name, key: `maps/${name.toLowerCase()}.map` })) },
    "data/city.txt": { areas: [{ entrances: [] }, { known: false, entrances: [{ map: "cave", known: false }] }] },
  });
  const visits = (pid) => engine.$scriptOf(world.objects().find((object) => object.pid === pid))?.local_var(0);
  const state = () => [
    script.cur_map_index(),
    Number(script.metarule(14, 0)),
    script.days_since_visited(),
    script.map_var(0),
  ];
  await engine.$enterMap("maps/yard.map");
  assert.deepEqual([...state(), script.tile_num(dude)], [0, 1, -1, 7, 300]);
  script.set_map_var(0, 8);
  script.load_map("Cave.map", 2);
  assert.deepEqual(await engine.$settle(), []);
  assert.deepEqual(
    [...state(), script.global_var(27), script.metarule(46, 0), script.metarule3(111, 0, 0, 0)],
    [1, 1, -1, 7, 2, 1, 1],
  );

  script.party_add(script.tile_contains_pid_obj(400, 0, DOG + 1));
  script.game_time_advance(3 * DAY);
  script.load_map(0, 0);
  await engine.$settle();
  assert.deepEqual([...state(), visits(DOG), visits(DOG + 1)], [0, 0, 3, 8, 2, 2]);

  // A town becomes known before it becomes visited, and so does a square of the world map.
  const marked = (state) => (script.mark_area_known(0, 1, state), script.metarule(17, 1));
  assert.deepEqual([marked(2), marked(2), marked(-66)], [1, 2, 0]);
  script.metarule3(101, 120, 70, 1);
  assert.deepEqual(
    [100, 150, 200].map((x) => script.metarule3(105, x, 99, 0)),
    [2, 1, 0],
  );
});
