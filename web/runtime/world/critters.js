// A critter's health, its traits, and the party.

import { carriedWeight } from "./inventory.js";
import { destroy } from "./objects.js";
import { FLAG, isCritter, onObject, scriptOf, setFlag } from "./state.js";
import * as stats from "./stats.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./state.js").World} World */
/** @typedef {(caller: import("../ssl.js").Script, critter: GameObject, change: number) => void} Adjustment */

export const BLIND = 0x40;
const [KNOCKED_OUT, CRIPPLED, DEAD, LOSES_TURN, HEALS] = [0x1, 0x7c, 0x80, 0x8000, 0x80_0000];
const FLEEING = 0x4;
const [PERK, OBJECT, TRAIT] = [0, 1, 2];
const [AI_PACKET, TEAM, ROTATION, IS_VISIBLE, CARRIED_WEIGHT] = [5, 6, 10, 666, 669];
const PERKS = 119;
/** @type {Record<number, number>} The other perks that can be chosen have one rank. */
// prettier-ignore
const MOST_RANKS = {
  2: 3, 3: 2, 4: 2, 6: 3, 7: 3, 8: 3, 10: 3, 11: 2, 12: 3, 13: 3, 18: 3, 19: 2, 26: 2, 28: 2, 30: 2, 35: 3, 43: 2, 49: 3, 50: 3,
};
const mostRanks = (/** @type {number} */ perk) =>
  MOST_RANKS[perk] ?? ((perk >= 53 && perk <= 78) || perk >= 107 ? Infinity : 1);

/** @type {(critter: GameObject) => Record<string, number>} */
const dataOf = (critter) => (critter.data ??= {});
export const conditionOf = (/** @type {GameObject} */ critter) => critter.data?.combat_results ?? 0;
/** @type {(critter: GameObject) => boolean} */
export const isDead = (critter) =>
  isCritter(critter) && (Boolean(conditionOf(critter) & DEAD) || critter.data?.hit_points <= 0);

/** @type {(caller: import("../ssl.js").Script, critter: GameObject) => void} */
export function kill(caller, critter) {
  if (!isCritter(critter)) return;
  /** @type {World} */
  const world = caller.$world;
  world.party = world.party.filter((member) => member !== critter);
  Object.assign(dataOf(critter), { hit_points: 0, combat_results: conditionOf(critter) | DEAD });
  setFlag(critter, FLAG.noBlock, true);
  scriptOf(caller, critter)?.$remove();
  world.screen.isGameOver ||= critter === world.player;
}

/** @type {Adjustment} */
export function adjustHitPoints(caller, critter, change) {
  if (!isCritter(critter)) return;
  const [now, most] = [stats.HIT_POINTS, stats.MAX_HIT_POINTS].map((stat) =>
    stats.statOf(caller.$world, critter, stat),
  );
  dataOf(critter).hit_points = Math.min(now + change, most);
  if (now + change <= 0 && !(conditionOf(critter) & DEAD)) kill(caller, critter);
}

/**
 * Only the player can be poisoned or irradiated.
 * @type {(world: World, critter: GameObject, field: string, resistance: number, change: number) => void}
 */
function contaminate(world, critter, field, resistance, change) {
  if (critter !== world.player) return;
  const resisted = change > 0 ? Math.trunc((change * stats.statOf(world, critter, resistance)) / 100) : 0;
  dataOf(critter)[field] = Math.max((dataOf(critter)[field] ?? 0) + change - resisted, 0);
}

/** @type {Adjustment} */
export function adjustPoison({ $world }, critter, change) {
  contaminate($world, critter, "poison", stats.POISON_RESISTANCE, change);
}

/** @type {Adjustment} */
export function adjustRadiation({ $world }, critter, change) {
  contaminate($world, critter, "radiation", stats.RADIATION_RESISTANCE, change);
}

/** @type {(world: World) => GameObject[]} The player, and those with them who are alive and can be seen. */
export const presentParty = ({ player, party }) => [
  player,
  ...party.filter((member) => isCritter(member) && !isDead(member) && !(member.flags & FLAG.hidden)),
];

/** @type {(world: World, object: GameObject, which: number) => number} */
function objectTrait(world, object, which) {
  const field = { [AI_PACKET]: "ai_packet", [TEAM]: "team" }[which];
  if (field) return isCritter(object) ? (object.data?.[field] ?? world.prototypes.get(object.pid)?.[field] ?? 0) : 0;
  if (which === CARRIED_WEIGHT) return carriedWeight(world, object);
  return which === ROTATION ? (object.rotation ?? 0) : Number(which === IS_VISIBLE && !(object.flags & FLAG.hidden));
}

/** @type {import("../engine.js").Functions} */
export const critterFunctions = {
  has_trait(kind, object, which) {
    const ask = onObject(0, () => {
      if (kind === PERK) return stats.perkRank(this.$world, object, which);
      return kind === OBJECT
        ? objectTrait(this.$world, object, which)
        : kind === TRAIT && this.$world.traits.has(which);
    });
    return ask.call(this, object);
  },
  critter_add_trait(critter, kind, which, value) {
    if (!isCritter(critter)) return -1;
    if (kind === PERK && which >= 0 && which < PERKS) {
      const rank = stats.perkRank(this.$world, critter, which) + (value > 0 ? 1 : -1);
      if (rank >= 0 && rank <= mostRanks(which)) stats.setPerkRank(this.$world, critter, which, rank);
    }
    const isInParty = critter === this.$world.player || this.$world.party.includes(critter);
    if (kind === OBJECT && which === AI_PACKET) dataOf(critter).ai_packet = value;
    if (kind === OBJECT && which === TEAM && !isInParty) dataOf(critter).team = value;
    return -1;
  },
  critter_rm_trait(critter, kind, which) {
    if (isCritter(critter) && kind === PERK) stats.setPerkRank(this.$world, critter, which, 0);
    return -1;
  },

  critter_state(critter) {
    if (!isCritter(critter)) return 1;
    if (!(conditionOf(critter) & (KNOCKED_OUT | DEAD | LOSES_TURN))) return conditionOf(critter) & CRIPPLED;
    return isDead(critter) ? 1 : 2;
  },
  critter_heal: onObject(0, function (critter, points) {
    adjustHitPoints(this, critter, points);
    return 0;
  }),
  critter_injure: onObject(0, (critter, injuries) =>
    setFlag(dataOf(critter), injuries & CRIPPLED, !(injuries & HEALS), "combat_results"),
  ),
  kill_critter: onObject(0, function (critter) {
    kill(this, critter);
  }),
  /** Without a frame of death, they vanish. */
  kill_critter_type(pid, frame) {
    for (const object of this.$world.objects()) {
      if (object.pid === pid && !(object.flags & FLAG.hidden) && !isDead(object))
        (frame ? kill : destroy)(this, object);
    }
  },
  critter_is_fleeing: onObject(0, (critter) => Boolean(critter.data?.maneuver & FLEEING)),
  critter_set_flee_state: onObject(0, (critter, flees) => setFlag(dataOf(critter), FLEEING, flees, "maneuver")),

  get_poison: onObject(0, (critter) => critter.data?.poison ?? 0),
  poison(critter, change) {
    adjustPoison(this, critter, change);
  },
  radiation_inc(critter, change) {
    adjustRadiation(this, critter, change);
  },
  radiation_dec(critter, change) {
    adjustRadiation(this, critter, -change);
  },

  party_add: onObject(0, function (object) {
    if (![this.$world.player, ...this.$world.party].some((member) => member.pid === object.pid))
      this.$world.party.push(object);
  }),
  party_remove(object) {
    this.$world.party = this.$world.party.filter((/** @type {GameObject} */ member) => member !== object);
  },
  party_member_obj(pid) {
    return [this.$world.player, ...this.$world.party].find((member) => member.pid === pid) ?? 0;
  },
  party_member_list(hasHidden) {
    return this.$arrays.fromList(hasHidden ? [this.$world.player, ...this.$world.party] : presentParty(this.$world));
  },
};
