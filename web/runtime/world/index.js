// The world layer: the engine functions that need only the game's data. Combat, AI, path-finding and animation are
// left to the client, as is all that is seen and heard.
//
//   const engine = { __proto__: withWorld(createEngine({ client })), display_msg(text) { console.log(text); } };

import { critterFunctions } from "./critters.js";
import { hexFunctions } from "./hexes.js";
import { inventoryFunctions } from "./inventory.js";
import { lockFunctions } from "./locks.js";
import { ruleFunctions } from "./metarules.js";
import { objectFunctions } from "./objects.js";
import { prototypeFunctions } from "./prototypes.js";
import { screenFunctions } from "./screen.js";
import { skillFunctions } from "./skills.js";
import { World } from "./state.js";
import { statFunctions } from "./stats.js";
import { travelFunctions } from "./travel.js";

/** @typedef {import("../engine.js").Engine} Engine */

/**
 * @param {Engine} base
 * @param {Partial<import("./state.js").Preferences>} [preferences]
 * @returns {Engine}
 */
export function withWorld(base, preferences = {}) {
  return Object.assign(
    Object.create(base),
    critterFunctions,
    hexFunctions,
    inventoryFunctions,
    lockFunctions,
    objectFunctions,
    prototypeFunctions,
    ruleFunctions(base),
    screenFunctions,
    skillFunctions,
    statFunctions,
    travelFunctions(base),
    { $world: new World(base.$assets, base.$clock, preferences) },
  );
}
