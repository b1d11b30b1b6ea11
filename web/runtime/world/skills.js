// Skills and rolls, as in the engine's `skill.cc` and `random.cc`.

import { instanceOf } from "../instance.js";
import { FLAG, isCritter, onObject } from "./state.js";
import { CRITICAL_CHANCE, GIFTED, LUCK, perkRank, sheetOf, statOf } from "./stats.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./state.js").World} World */

const [CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS] = [0, 1, 2, 3];
export const [FIRST_AID, SNEAK, STEAL] = [6, 8, 10];
const GOOD_NATURED = 10;
const HIGHEST_SKILL = 300;
const TICKS_A_DAY = 24 * 60 * 60 * 10;

/** Each skill starts from a number, and adds a factor times each of its stats. */
// prettier-ignore
const FORMULAS = [
  [5, 4, 5], [0, 2, 5], [0, 2, 5], [30, 2, 5, 0], [20, 2, 5, 0], [0, 4, 5], [0, 2, 1, 4], [5, 1, 1, 4], [5, 3, 5],
  [10, 1, 1, 5], [0, 3, 5], [10, 1, 1, 5], [0, 4, 4], [0, 3, 4], [0, 5, 3], [0, 4, 3], [0, 5, 6], [0, 2, 2, 4],
];
/** Each of these is a perk, what it adds, and to which skills. */
// prettier-ignore
const PERKS = [
  [32, 10, 6, 7], [107, 5, 6, 7], [97, 10, 7], [105, 10, 8, 9, 10, 11], [33, 15, 9, 10], [91, 20, 10], [31, 10, 12, 13],
  [34, 20, 14], [116, 5, 14], [99, 10, 14, 15], [103, 20, 15], [83, 20, 16], [47, 15, 17], [16, 25, 17],
];

/** @type {(world: World, skill: number) => number} */
function playersModifier(world, skill) {
  const { player, traits, taggedSkills, preferences } = world;
  const { skillPoints, skillOffsets } = sheetOf(world, player);
  const perks = PERKS.filter(([perk, , ...skills]) => skills.includes(skill) && perkRank(world, player, perk) > 0);
  return [
    taggedSkills.has(skill) ? skillPoints[skill] + 20 : 0,
    traits.has(GIFTED) ? -10 : 0,
    traits.has(GOOD_NATURED) ? (skill < FIRST_AID ? -10 : [6, 7, 14, 15].includes(skill) ? 15 : 0) : 0,
    skill >= FIRST_AID ? [20, 0, -10][preferences.gameDifficulty] : 0,
    skillOffsets[skill],
    ...perks.map(([, amount]) => amount),
  ].reduce((sum, amount) => sum + amount);
}

/** @type {(world: World, critter: GameObject, skill: number) => number} */
export function skillOf(world, critter, skill) {
  if (!FORMULAS[skill]) return -5;
  const [[start, factor, ...stats], points] = [FORMULAS[skill], sheetOf(world, critter).skillPoints[skill]];
  if (points < 0) return points;
  const value = stats.reduce((sum, stat) => sum + factor * statOf(world, critter, stat), start + points);
  return Math.min(value + (critter === world.player ? playersModifier(world, skill) : 0), HIGHEST_SKILL);
}

/**
 * The party's best at a skill rolls for the player, if it is also that member's own best skill.
 * @type {(world: World, skill: number) => GameObject}
 */
function rollerFor(world, skill) {
  const present = world.party.filter((member) => isCritter(member) && !(member.flags & FLAG.hidden));
  const best = present.reduce((a, b) => (skillOf(world, b, skill) > skillOf(world, a, skill) ? b : a), world.player);
  const skills = FORMULAS.map((_, other) => skillOf(world, best, other));
  return skill !== STEAL && skills.indexOf(Math.max(...skills)) === skill ? best : world.player;
}

/** @type {import("../engine.js").Functions} */
export const skillFunctions = {
  has_skill: onObject(0, function (critter, skill) {
    return isCritter(critter) ? skillOf(this.$world, critter, skill) : 0;
  }),
  using_skill(critter, skill) {
    return skill === SNEAK && critter === this.$world.player && this.$world.isSneaking;
  },
  /** It changes only the player's skills. A tagged one rises twice as fast, and so gets half the points. */
  critter_mod_skill(critter, skill, change) {
    /** @type {World} */
    const world = this.$world;
    if (critter !== world.player || !FORMULAS[skill]) return;
    const { skillPoints } = sheetOf(world, critter);
    const points = Math.min(Math.abs(change) >> Number(world.taggedSkills.has(skill)), 2 * HIGHEST_SKILL);
    for (let step = 0; step < points; step++) {
      if (change > 0 ? skillOf(world, critter, skill) < HIGHEST_SKILL : skillPoints[skill] > 0)
        skillPoints[skill] += Math.sign(change);
    }
  },

  roll_vs_skill: onObject(CRITICAL_FAILURE, function (critter, skill, modifier) {
    if (!isCritter(critter) || !FORMULAS[skill]) return isCritter(critter) ? FAILURE : CRITICAL_FAILURE;
    const [world, percent] = [this.$world, () => this.$random.below(100) + 1];
    const roller = critter === world.player ? rollerFor(world, skill) : critter;
    const stealth = roller === world.player && skill === STEAL && world.isSneaking ? 30 : 0;
    const margin = (instanceOf(this).margin = skillOf(world, roller, skill) + stealth + modifier - percent());
    // Nothing is critical on the game's first day.
    const odds = Math.floor(Math.abs(margin) / 10) + (margin < 0 ? 0 : statOf(world, roller, CRITICAL_CHANCE));
    const isCritical = this.$clock.ticks >= TICKS_A_DAY && percent() <= odds;
    return (margin < 0 ? [FAILURE, CRITICAL_FAILURE] : [SUCCESS, CRITICAL_SUCCESS])[Number(isCritical)];
  }),
  do_check: onObject(0, function (critter, stat, modifier) {
    if (!(stat >= 0 && stat <= LUCK)) return 0;
    const margin = (instanceOf(this).margin =
      statOf(this.$world, critter, stat) + modifier - this.$random.below(10) - 1);
    return margin >= 0 ? SUCCESS : FAILURE;
  }),
  how_much() {
    return instanceOf(this).margin;
  },
  is_success: (roll) => [0, 0, 1, 1][roll] ?? -1,
  is_critical: (roll) => [1, 0, 0, 1][roll] ?? -1,
  // The engine never got these three, and gives 0.
  skill_contest: () => 0,
  roll_dice: () => 0,
  reaction_influence: () => 0,
};
