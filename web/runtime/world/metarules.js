// `metarule` and `metarule3`, whose first argument picks what they do. A rule that is not here stays a stub.

import { presentParty } from "./critters.js";
import { dropAll, unwield } from "./inventory.js";
import { isCritter, isObject } from "./state.js";
import { DAMAGE_TYPES } from "./stats.js";
import { entrancesTo } from "./travel.js";

/** @typedef {Record<number, (world: import("./state.js").World, ...args: any[]) => unknown>} Rules */

const BARTERS = 0x2;
const EXPLOSION_FID = 0x500_000a;

/** @type {(world: import("./state.js").World, object: any) => any} */
const prototypeOf = (world, object) => (object?.pid === undefined ? undefined : world.prototypes.get(object.pid));

/** @type {Rules} */
const RULES = {
  13: ({ screen }) => void (screen.isGameOver = true),
  // Whether this is the first visit, how many are in the party, and whether a town and a map are known.
  14: ({ map }) => !map.saved_game,
  16: (world) => presentParty(world).length,
  17: ({ areas }, number) => (areas[number]?.known ? (areas[number].visited ?? 0) : 0),
  19: (world, number) => entrancesTo(world, number)[0]?.entrance.known ?? false,
  // No saved game is ever being loaded.
  22: () => 0,
  30: ({ car }) => car.area,
  32({ car }, fuel) {
    const room = car.tank - car.fuel;
    car.fuel += Math.min(fuel, room);
    return fuel > room ? room : 0;
  },
  40: ({ taggedSkills }, skill) => taggedSkills.has(skill),
  42: (world, owner) => void (isObject(owner) && dropAll(world, owner)),
  43: (_world, critter) => void (isObject(critter) && unwield(critter)),
  44: ({ areas, area }) => areas[area]?.x ?? 0,
  45: ({ areas, area }) => areas[area]?.y ?? 0,
  46: ({ area }) => area,
  47: ({ preferences }) => preferences.languageFilter,
  48: ({ preferences }) => preferences.violence,
  49: (world, weapon) =>
    weapon?.fid === EXPLOSION_FID
      ? DAMAGE_TYPES.indexOf("explosion")
      : (prototypeOf(world, weapon)?.weapon?.damage_type ?? 0),
  50: (world, critter) => Boolean(prototypeOf(world, critter)?.critter_flags & BARTERS),
  51: (world, critter) => (isCritter(critter) ? (prototypeOf(world, critter)?.kill_type ?? 0) : -1),
  52: ({ car }, size) => ((car.trunk = size), 1),
  53: ({ car }) => car.trunk,
};

/** @type {Rules} */
const RULES_3 = {
  103: ({ kills }, kind) => kills.get(kind) ?? 0,
  104(world, number, elevation, state) {
    const found = entrancesTo(world, number).find(
      ({ entrance }) => [-1, entrance.elevation].includes(elevation) || entrance.elevation === -1,
    );
    if (found) found.entrance.known = state === 1;
    return found ? 0 : -1;
  },
  // The next critter on a hex, after this one.
  106(world, tile, elevation, previous) {
    const critters = world.objectsAt(tile, elevation).filter(isCritter);
    return (!previous || critters.includes(previous) ? critters[critters.indexOf(previous) + 1] : 0) ?? 0;
  },
  107: (_world, object, line) => void (isObject(object) && (object.fid = (object.fid & ~0xfff) | (line & 0xfff))),
  110: ({ car }) => car.fuel <= 0,
};

/**
 * @param {import("../engine.js").Engine} base
 * @returns {import("../engine.js").Functions}
 */
export const ruleFunctions = (base) => ({
  metarule(rule, ...args) {
    return RULES[rule] ? (RULES[rule](this.$world, ...args) ?? 0) : base.metarule.call(this, rule, ...args);
  },
  metarule3(rule, ...args) {
    return RULES_3[rule] ? (RULES_3[rule](this.$world, ...args) ?? 0) : base.metarule3.call(this, rule, ...args);
  },
});
