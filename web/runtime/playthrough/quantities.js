// The things that a playthrough can set and expect: variables, and what the player is and has.

import { instanceOf } from "../instance.js";
import { presentParty } from "../world/critters.js";
import { MONEY, changeCount, countOf } from "../world/inventory.js";
import { skillOf } from "../world/skills.js";
import * as stats from "../world/stats.js";

/** @typedef {import("../ssl.js").Script} Script */
/** @typedef {import("../ssl.js").Value} Value */
/** @typedef {{kind: string, number?: number, pid?: number, script?: string, name?: string}} Quantity */

/** @type {(map: Map<number, Value>, number: number) => {get(): Value, set(value: Value): unknown}} */
const entryOf = (map, number) => ({ get: () => map.get(number) ?? 0, set: (value) => map.set(number, value) });

/** @type {(world: import("../world/state.js").World, stat: number, value: number) => void} */
function setStat(world, stat, value) {
  const { player } = world;
  if (stat === stats.HIT_POINTS) return void (player.data = { ...player.data, hit_points: value });
  // Traits and perks add to the base, and the sum is cut to the stat's limits.
  const { base } = stats.sheetOf(world, player);
  base[stat] = value;
  base[stat] += value - stats.statOf(world, player, stat);
  stats.updateDerived(world, player);
}

/**
 * @param {import("../engine.js").Engine} engine It has the world layer.
 * @param {Quantity} quantity
 * @param {() => Script} owner Gives the script whose variable this is.
 * @returns {{get(): Value, set(value: Value): unknown}}
 */
export function accessTo(engine, { kind, number = 0, pid = MONEY, name = "" }, owner) {
  /** @type {import("../world/state.js").World} */
  const world = engine.$world;
  const { player } = world;
  switch (kind) {
    case "global":
      return entryOf(engine.$globals, number);
    case "map":
      return entryOf(engine.$mapVars, number);
    case "local":
      return entryOf(instanceOf(owner()).locals, number);
    case "variable": {
      const script = owner();
      const own = Object.getOwnPropertyNames(script).filter(
        (known) => known[0] !== "$" && typeof script[known] !== "function",
      );
      const found = own.find((known) => known.toLowerCase() === name);
      if (!found) throw new Error(`the script has no variable \`${name}\`; it has: ${own.join(", ") || "none"}`);
      return { get: () => script[found], set: (value) => (script[found] = value) };
    }
    case "item":
    case "money":
      return {
        get: () => countOf(player, pid),
        set: (value) => changeCount(world, player, pid, value - countOf(player, pid)),
      };
    case "stat":
      return { get: () => stats.statOf(world, player, number), set: (value) => setStat(world, number, value) };
    case "skill": {
      const [get, { skillOffsets }] = [() => skillOf(world, player, number), stats.sheetOf(world, player)];
      return { get, set: (value) => (skillOffsets[number] += value - get()) };
    }
    case "perk":
      return {
        get: () => stats.perkRank(world, player, number),
        set: (rank) => stats.setPerkRank(world, player, number, rank),
      };
    case "trait":
      return {
        get: () => Number(world.traits.has(number)),
        set: (has) => world.traits[has ? "add" : "delete"](number),
      };
    case "experience":
      return { get: () => world.experience, set: (value) => stats.setExperience(world, value) };
    case "level":
      return {
        get: () => world.level,
        set: (level) => (stats.setExperience(world, stats.experienceFor(level)), (world.level = level)),
      };
    default:
      return { get: () => presentParty(world).length - 1, set() {} };
  }
}
