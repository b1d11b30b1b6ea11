// `metarule` and `metarule3`, whose first argument picks what they do. The rule about AI, 109, stays a stub.

import { presentParty } from "./critters.js";
import { dropAll, unwield } from "./inventory.js";
import { isCritter, isObject } from "./state.js";
import { DAMAGE_TYPES } from "./stats.js";
import { WORLD_MAP, entrancesTo, mapNumber } from "./travel.js";

/** @typedef {Record<number, (world: import("./state.js").World, ...args: any[]) => unknown>} Rules */

const BARTERS = 0x2;
const EXPLOSION_FID = 0x500_000a;
const [KNOWN, VISITED] = [1, 2];
const [PIXELS_A_SQUARE, MOST_SQUARES_A_SIDE] = [50, 100];

const squareAt = (/** @type {number} */ pixel) => Math.trunc(pixel / PIXELS_A_SQUARE);

/** @type {(world: import("./state.js").World, object: any) => any} */
const prototypeOf = (world, object) => (object?.pid === undefined ? undefined : world.prototypes.get(object.pid));

/** @type {Rules} */
const RULES = {
  13: ({ screen }) => void (screen.isGameOver = true),
  // Whether this is the first visit, an elevator's panel, how many are in the party, and whether a town is known.
  14: ({ map }) => !map.saved_game,
  15: ({ screen }, kind) => void (screen.elevator = kind),
  16: (world) => presentParty(world).length,
  17: ({ areas }, number) => (areas[number]?.known ? (areas[number].visited ?? 0) : 0),
  // Nobody takes drugs here.
  18: () => 0,
  19: (world, number) => entrancesTo(world, number)[0]?.entrance.known ?? false,
  // No saved game is ever being loaded.
  22: () => 0,
  30: ({ car }) => car.area,
  31(world) {
    if (world.car.fuel <= 0) return -1;
    [world.car.isDriven, world.destination] = [true, WORLD_MAP];
    return 0;
  },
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
  101({ squares }, x, y, radius) {
    const [column, row] = [x, y].map(squareAt);
    const reach = Math.min(radius, MOST_SQUARES_A_SIDE);
    for (let across = column - reach; across <= column + reach; across++) {
      for (let down = row - reach; down <= row + reach; down++)
        if (!squares.has(`${across},${down}`)) squares.set(`${across},${down}`, KNOWN);
    }
    squares.set(`${column},${row}`, VISITED);
  },
  103: ({ kills }, kind) => kills.get(kind) ?? 0,
  104(world, number, elevation, state) {
    const found = entrancesTo(world, number).find(
      ({ entrance }) => [-1, entrance.elevation].includes(elevation) || entrance.elevation === -1,
    );
    if (found) found.entrance.known = state === 1;
    return found ? 0 : -1;
  },
  105: ({ squares }, x, y) => squares.get([x, y].map(squareAt).join()),
  // The next critter on a hex, after this one.
  106(world, tile, elevation, previous) {
    const critters = world.objectsAt(tile, elevation).filter(isCritter);
    return (!previous || critters.includes(previous) ? critters[critters.indexOf(previous) + 1] : 0) ?? 0;
  },
  107: (_world, object, line) => void (isObject(object) && (object.fid = (object.fid & ~0xfff) | (line & 0xfff))),
  108: ({ screen }, hex) => void (screen.centre = hex),
  110: ({ car }) => car.fuel <= 0,
  111: (world) => world.areas.indexOf(entrancesTo(world, mapNumber(world))[0]?.area),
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
