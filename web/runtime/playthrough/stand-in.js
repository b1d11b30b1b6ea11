// A critter for a script that is tried away from its map.

import { hexNeighbor } from "../../client/geometry.js";
import { newObject } from "../world/objects.js";

/** No prototype has this pid, so the critter is an average one. */
const STAND_IN_PID = 0x1ff_ffff;
const FACING_THE_PLAYER = 3;

/** @type {(world: import("../world/state.js").World, key: string) => import("../world/state.js").GameObject} */
export function placeStandIn(world, key) {
  const critter = Object.assign(newObject(world, STAND_IN_PID), { script: key, rotation: FACING_THE_PLAYER });
  world.putOnMap(critter, hexNeighbor(world.player.tile, 0), world.player.elevation);
  return critter;
}
