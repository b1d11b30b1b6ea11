// Stats, with what traits and perks add to them, and experience. It follows the engine's `stat.cc` and `trait.cc`.

import { adjustHitPoints, adjustPoison, adjustRadiation, conditionOf, BLIND } from "./critters.js";
import { carriedWeight, holds } from "./inventory.js";
import { isCritter, onObject } from "./state.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./state.js").World} World */
/**
 * @typedef {object} Sheet
 * @property {number[]} base
 * @property {number[]} bonus
 * @property {number[]} skillPoints
 * @property {number[]} skillOffsets A host adds these to the skills, to have them at a value that it chooses.
 * @property {Map<number, number>} perks
 */

export const [STRENGTH, PERCEPTION, ENDURANCE, CHARISMA, INTELLIGENCE, AGILITY, LUCK] = [0, 1, 2, 3, 4, 5, 6];
export const [MAX_HIT_POINTS, CRITICAL_CHANCE, RADIATION_RESISTANCE, POISON_RESISTANCE] = [7, 15, 31, 32];
export const [GENDER, HIT_POINTS] = [34, 35];
const [ACTION_POINTS, ARMOR_CLASS, MELEE_DAMAGE, CARRY_WEIGHT, SEQUENCE, HEALING_RATE] = [8, 9, 11, 12, 13, 14];
const [BETTER_CRITICALS, DAMAGE_RESISTANCE, AGE, POISON, RADIATION] = [16, 24, 33, 36, 37];
const [LIFEGIVER, SWIFT_LEARNER, ADRENALINE_RUSH, GAIN_STRENGTH] = [28, 50, 79, 84];
export const GIFTED = 15;
const MIRRORED_SHADES = 433;
const HIGHEST_LEVEL = 99;
const TICKS_A_YEAR = 365 * 24 * 60 * 60 * 10;

const FIELDS = `strength perception endurance charisma intelligence agility luck max_hit_points max_action_points
armor_class unarmed_damage melee_damage carry_weight sequence healing_rate critical_chance better_criticals`.split(
  /\s/,
);
export const DAMAGE_TYPES = ["normal", "laser", "fire", "plasma", "electrical", "emp", "explosion"];
/** @type {(count: number, limits: number[]) => number[][]} */
const times = (count, limits) => Array(count).fill(limits);
/** The least and the most of each stat. */
// prettier-ignore
const LIMITS = [
  ...times(7, [1, 10]), [0, 999], [1, 99], [0, 999], [0, 2 ** 31 - 1], [0, 500], [0, 999], [0, 60], [0, 30], [0, 100],
  [-60, 100], ...times(7, [0, 100]), ...times(5, [0, 90]), [0, 100], [0, 90], [0, 95], [0, 95], [16, 101], [0, 1],
];
/** These perks add to the player's stats whenever those are read: a perk, the amount, and the stats. */
// prettier-ignore
const STANDING_PERKS = [
  [108, 2, 7], [109, 4, 7], [110, -2, 7], [111, -4, 7], [112, 2, 7], [113, 4, 7], [114, -2, 7], [115, -4, 7],
  [74, 5, 24, 30], [75, 10, 24, 30], [76, 5, 25, 26, 27], [77, 10, 25, 26, 27], [78, 10, 31, 32],
];
/** @type {Record<number, Record<number, number>>} What each rank of these perks adds to the bonuses of stats. */
// prettier-ignore
const PERK_BONUSES = {
  2: { [MELEE_DAMAGE]: 2 }, 6: { [SEQUENCE]: 2 }, 7: { [HEALING_RATE]: 2 }, 8: { [CRITICAL_CHANCE]: 5 },
  11: { [RADIATION_RESISTANCE]: 15 }, 12: { [DAMAGE_RESISTANCE]: 10 }, 13: { [CARRY_WEIGHT]: 50 },
  21: { [BETTER_CRITICALS]: 20 }, 26: { [ACTION_POINTS]: 1 }, 29: { [ARMOR_CLASS]: 5 }, 30: { [POISON_RESISTANCE]: 25 },
  54: { [STRENGTH]: -2, [ENDURANCE]: -2, [AGILITY]: -3 }, 55: { [INTELLIGENCE]: -3, [AGILITY]: -2 },
  56: { [INTELLIGENCE]: -2 }, 57: { [RADIATION_RESISTANCE]: -20 }, 62: { [STRENGTH]: 3, [RADIATION_RESISTANCE]: 30 },
  63: { [RADIATION_RESISTANCE]: 20 }, 68: { [STRENGTH]: 4, [RADIATION_RESISTANCE]: 60 },
  69: { [STRENGTH]: 4, [RADIATION_RESISTANCE]: 75 }, 70: { [STRENGTH]: -1, [PERCEPTION]: -1, [ACTION_POINTS]: -1 },
  71: { [PERCEPTION]: -2, [INTELLIGENCE]: -1, [LUCK]: -1 }, 72: { [CHARISMA]: 2 }, 75: { [CHARISMA]: -1 },
  77: { [CHARISMA]: -1 }, 100: { [CARRY_WEIGHT]: 50 },
};

/** @type {(stats: any) => number[]} */
const inOrder = (stats) => [
  ...FIELDS.map((field) => stats[field]),
  ...[stats.damage_threshold, stats.damage_resistance].flatMap((byType) => DAMAGE_TYPES.map((type) => byType[type])),
  ...[stats.radiation_resistance, stats.poison_resistance, stats.age, stats.gender],
];

export const SKILL_FIELDS = `small_guns big_guns energy_weapons unarmed melee_weapons throwing first_aid doctor sneak
lockpick steal traps science repair speech barter gambling outdoorsman`.split(/\s/);

/**
 * A critter whose prototype is not there is average.
 * @type {(world: World, critter: GameObject) => Sheet}
 */
export function sheetOf(world, critter) {
  const known = world.sheets.get(critter);
  if (known) return known;
  const prototype = isCritter(critter) ? world.prototypes.get(critter.pid) : undefined;
  const sheet = {
    base: prototype
      ? inOrder(prototype.base_stats)
      : LIMITS.map((_, stat) => (stat <= LUCK ? 5 : stat === AGE ? 25 : 0)),
    bonus: prototype ? inOrder(prototype.bonus_stats) : LIMITS.map(() => 0),
    skillPoints: SKILL_FIELDS.map((field) => prototype?.skills[field] ?? 0),
    skillOffsets: SKILL_FIELDS.map(() => 0),
    perks: new Map(),
  };
  world.sheets.set(critter, sheet);
  if (!prototype) updateDerived(world, critter);
  return sheet;
}

/** @type {(world: World, critter: GameObject, perk: number) => number} */
export const perkRank = (world, critter, perk) => sheetOf(world, critter).perks.get(perk) ?? 0;

/** @type {(world: World, critter: GameObject, perk: number, rank: number) => void} */
export function setPerkRank(world, critter, perk, rank) {
  const [sheet, gained] = [sheetOf(world, critter), rank - perkRank(world, critter, perk)];
  sheet.perks.set(perk, rank);
  for (const [stat, amount] of Object.entries(PERK_BONUSES[perk] ?? {})) {
    sheet.bonus[Number(stat)] += amount * gained;
    if (Number(stat) <= LUCK) updateDerived(world, critter);
  }
}

/** @type {(world: World, stat: number) => number} */
function traitModifier({ traits, sheets, player }, stat) {
  const base = sheets.get(player)?.base ?? [];
  /** @type {Record<number, Record<number, number>>} For each trait, what it adds to each stat. */
  const effects = {
    0: { [HEALING_RATE]: 2, [RADIATION_RESISTANCE]: -base[stat], [POISON_RESISTANCE]: -base[stat] },
    1: { [STRENGTH]: 2, [ACTION_POINTS]: -2 },
    2: { [AGILITY]: 1, [CARRY_WEIGHT]: -10 * base[STRENGTH] },
    4: { [CRITICAL_CHANCE]: 10 },
    5: { [ARMOR_CLASS]: -base[stat], [SEQUENCE]: 5 },
    6: { [MELEE_DAMAGE]: 4, [BETTER_CRITICALS]: -30 },
    [GIFTED]: { [stat]: Number(stat <= LUCK) },
  };
  return [...traits].reduce((sum, trait) => sum + (effects[trait]?.[stat] ?? 0), 0);
}

/** @type {(world: World, critter: GameObject, stat: number) => number} */
const withTraits = (world, critter, stat) =>
  sheetOf(world, critter).base[stat] + (critter === world.player ? traitModifier(world, stat) : 0);

/** @type {(world: World, stat: number) => number} */
function perkModifier(world, stat) {
  const has = (/** @type {number} */ perk) => Number(perkRank(world, world.player, perk) > 0);
  const isHurt = () => statOf(world, world.player, HIT_POINTS) < statOf(world, world.player, MAX_HIT_POINTS) >> 1;
  if (stat === CHARISMA) return has(GAIN_STRENGTH + stat) + Number(holds(world.player, MIRRORED_SHADES));
  if (stat <= LUCK) return has(GAIN_STRENGTH + stat) + Number(stat === STRENGTH && has(ADRENALINE_RUSH) && isHurt());
  const held = STANDING_PERKS.filter(([perk, , ...stats]) => stats.includes(stat) && has(perk));
  // Of two implants against the same damage, only the first counts.
  return (stat === MAX_HIT_POINTS ? held : held.slice(0, 1)).reduce((sum, [, amount]) => sum + amount, 0);
}

/** @type {(world: World, critter: GameObject, stat: number) => number} */
export function statOf(world, critter, stat) {
  if (stat === HIT_POINTS) return critter.data?.hit_points ?? statOf(world, critter, MAX_HIT_POINTS);
  if (stat === POISON || stat === RADIATION) return critter.data?.[stat === POISON ? "poison" : "radiation"] ?? 0;
  if (!LIMITS[stat]) return 0;
  let value = withTraits(world, critter, stat) + sheetOf(world, critter).bonus[stat];
  if (stat === PERCEPTION && conditionOf(critter) & BLIND) value -= 5;
  if (stat === AGE) value += Math.floor(world.clock.ticks / TICKS_A_YEAR);
  if (stat === ACTION_POINTS) {
    const overload = carriedWeight(world, critter) - statOf(world, critter, CARRY_WEIGHT);
    if (overload > 0) value -= Math.floor(overload / 40) + 1;
  }
  if (critter === world.player) value += perkModifier(world, stat);
  return Math.min(Math.max(value, LIMITS[stat][0]), LIMITS[stat][1]);
}

/** @type {(world: World, critter: GameObject) => void} */
export function updateDerived(world, critter) {
  const of = (/** @type {number} */ stat) => statOf(world, critter, stat);
  Object.assign(sheetOf(world, critter).base, {
    [MAX_HIT_POINTS]: withTraits(world, critter, STRENGTH) + 2 * withTraits(world, critter, ENDURANCE) + 15,
    [ACTION_POINTS]: (of(AGILITY) >> 1) + 5,
    [ARMOR_CLASS]: of(AGILITY),
    [MELEE_DAMAGE]: Math.max(of(STRENGTH) - 5, 1),
    [CARRY_WEIGHT]: 25 * of(STRENGTH) + 25,
    [SEQUENCE]: 2 * of(PERCEPTION),
    [HEALING_RATE]: Math.max(Math.floor(of(ENDURANCE) / 3), 1),
    [CRITICAL_CHANCE]: of(LUCK),
    [BETTER_CRITICALS]: 0,
    [RADIATION_RESISTANCE]: 2 * of(ENDURANCE),
    [POISON_RESISTANCE]: 5 * of(ENDURANCE),
  });
}

/** @param {number} level */
export const experienceFor = (level) => 500 * level * (level - 1);

/** @type {(world: World, experience: number) => void} */
export function setExperience(world, experience) {
  const { player } = world;
  world.experience = Math.min(Math.max(experience, 0), 2 ** 31 - 1);
  while (world.level < HIGHEST_LEVEL && world.experience >= experienceFor(world.level + 1)) {
    const gained = (withTraits(world, player, ENDURANCE) >> 1) + 2 + 4 * perkRank(world, player, LIFEGIVER);
    world.level += 1;
    sheetOf(world, player).bonus[MAX_HIT_POINTS] += gained;
    if (player.data?.hit_points !== undefined) player.data.hit_points += gained;
  }
}

/** @type {(world: World, part: "base" | "bonus", critter: GameObject, stat: number, value: number) => void} */
function setPart(world, part, critter, stat, value) {
  if (!LIMITS[stat] || !isCritter(critter)) return;
  sheetOf(world, critter)[part][stat] = value;
}

/** @type {import("../engine.js").Functions} */
export const statFunctions = {
  get_critter_stat: onObject(-1, function (critter, stat) {
    return statOf(this.$world, critter, stat);
  }),
  /** In spite of its name it adds, and only to the player. */
  set_critter_stat: onObject(-1, function (critter, stat, change) {
    if (critter !== this.$world.player) return -1;
    const [{ base }, [least, most] = []] = [sheetOf(this.$world, critter), LIMITS[stat]];
    const isDerived = stat > LUCK && stat <= POISON_RESISTANCE;
    if (!isDerived && base[stat] + change >= least && base[stat] + change <= most) base[stat] += change;
    if (stat <= LUCK) updateDerived(this.$world, critter);
    [adjustHitPoints, adjustPoison, adjustRadiation][stat - HIT_POINTS]?.(this, critter, change);
    return 0;
  }),
  get_pc_stat(stat) {
    return [0, this.$world.level, this.$world.experience][stat] ?? 0;
  },
  give_exp_points(points) {
    const extra = Math.trunc((perkRank(this.$world, this.$world.player, SWIFT_LEARNER) * 5 * points) / 100);
    setExperience(this.$world, this.$world.experience + points + extra);
  },
};

// sfall reads and writes the two parts of a stat, without any check.
for (const [name, part] of /** @type {const} */ ([
  ["base", "base"],
  ["extra", "bonus"],
])) {
  statFunctions[`get_critter_${name}_stat`] = onObject(0, function (critter, stat) {
    return sheetOf(this.$world, critter)[part][stat] ?? 0;
  });
  statFunctions[`set_critter_${name}_stat`] = onObject(0, function (critter, stat, value) {
    setPart(this.$world, part, critter, stat, value);
  });
  statFunctions[`get_pc_${name}_stat`] = function (stat) {
    return sheetOf(this.$world, this.$world.player)[part][stat] ?? 0;
  };
  statFunctions[`set_pc_${name}_stat`] = function (stat, value) {
    setPart(this.$world, part, this.$world.player, stat, value);
  };
}
