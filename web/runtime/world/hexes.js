// Distances, directions, and who notices whom.

import { HEXES_A_ROW, hexAt, hexCenter, hexDirection, hexDistance, hexNeighbor, isHex } from "../../client/geometry.js";
import { SNEAK, skillOf } from "./skills.js";
import { CRITTER, FLAG, WALL, isObject, onObject, setFlag, typeOfObject } from "./state.js";
import { PERCEPTION, statOf } from "./stats.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./state.js").World} World */

const NO_DISTANCE = 9999;
const MASTERLY_SNEAK = 120;
/** A line of sight is followed in steps of this many pixels. */
const SIGHT_STEP = 2;
/** Half of the 640 by 380 pixels in which the game shows the map, with the player in their middle. */
const HALF_VIEW = { x: 320, y: 190 };

/** @param {number} hex */
function isEdge(hex) {
  return [hex % HEXES_A_ROW, Math.floor(hex / HEXES_A_ROW)].some((place) => place === 0 || place === HEXES_A_ROW - 1);
}

/** @type {(hex: number, rotation: number, distance: number) => number} */
function hexAway(hex, rotation, distance) {
  let reached = hex;
  for (let step = 0; step < distance && isHex(reached) && !isEdge(reached); step++)
    reached = hexNeighbor(reached, rotation);
  return reached;
}

/** @type {(a: unknown, b: any) => boolean} */
const areOnOneLevel = (/** @type {any} */ a, b) =>
  isObject(a) && isObject(b) && a.elevation === b.elevation && isHex(a.tile) && isHex(b.tile);

/** @param {GameObject} object */
const blocks = (object) =>
  !(object.flags & (FLAG.hidden | FLAG.noBlock)) && typeOfObject(object) >= CRITTER && typeOfObject(object) <= WALL;

/** @type {(world: World, elevation: number, ignored: GameObject[]) => Set<number>} */
function blockedHexes(world, elevation, ignored) {
  const blockers = world.objectsOn(elevation).filter((object) => blocks(object) && !ignored.includes(object));
  const around = (/** @type {GameObject} */ { tile, flags }) =>
    flags & FLAG.multihex ? [0, 1, 2, 3, 4, 5].map((rotation) => hexNeighbor(tile, rotation)) : [];
  return new Set(blockers.flatMap((object) => [object.tile, ...around(object)]));
}

/**
 * A critter sees five times as far ahead as it hears all round.
 * @type {(world: World, critter: GameObject, target: GameObject) => boolean}
 */
function notices(world, critter, target) {
  const sizes = [critter, target].filter((object) => object.flags & FLAG.multihex).length;
  const isAhead = [0, 1, 5].includes(Math.abs((critter.rotation ?? 0) - hexDirection(critter.tile, target.tile)));
  const perception = statOf(world, critter, PERCEPTION);
  const range = isAhead
    ? Math.max((perception * 5) >> Number(Boolean(target.flags & FLAG.glass)), perception)
    : perception;
  const isSneaking = target === world.player && world.isSneaking;
  const reach = isSneaking ? (range >> 2) - Number(skillOf(world, target, SNEAK) > MASTERLY_SNEAK) : range;
  return Math.max(hexDistance(critter.tile, target.tile) - sizes, 0) <= reach;
}

/** @type {(world: World, from: GameObject, to: GameObject) => boolean} */
function isInPlainSight(world, from, to) {
  const [start, end, blocked] = [
    hexCenter(from.tile),
    hexCenter(to.tile),
    blockedHexes(world, from.elevation, [from, to]),
  ];
  const steps = Math.ceil(Math.max(Math.abs(end.x - start.x), Math.abs(end.y - start.y)) / SIGHT_STEP);
  for (let step = 1; step < steps; step++) {
    const hex = hexAt(start.x + ((end.x - start.x) * step) / steps, start.y + ((end.y - start.y) * step) / steps);
    if (hex !== from.tile && hex !== to.tile && blocked.has(hex)) return false;
  }
  // The engine's line has to end on the target itself, which it cannot if that does not block.
  return blocks(to);
}

/** @type {(world: World, hex: number) => boolean} */
function isInView({ player }, hex) {
  const [middle, point] = [hexCenter(player.tile), hexCenter(hex)];
  return isHex(hex) && Math.abs(point.x - middle.x) <= HALF_VIEW.x && Math.abs(point.y - middle.y) <= HALF_VIEW.y;
}

/** @type {import("../engine.js").Functions} */
export const hexFunctions = {
  tile_distance: (from, to) => (isHex(from) && isHex(to) ? hexDistance(from, to) : NO_DISTANCE),
  tile_distance_objs: (from, to) => (areOnOneLevel(from, to) ? hexDistance(from.tile, to.tile) : NO_DISTANCE),
  tile_num_in_direction: (hex, rotation, distance) =>
    isHex(hex) && rotation >= 0 && rotation < 6 && distance !== 0 ? hexAway(hex, rotation, distance) : -1,
  rotation_to_tile: (from, to) => hexDirection(from, to),
  /** The engine looks only at the first and the fourth corner. */
  tile_in_tile_rect(first, _second, _third, fourth, hex) {
    const [a, b, point] = [first, fourth, hex].map((one) => ({
      x: one % HEXES_A_ROW,
      y: Math.trunc(one / HEXES_A_ROW),
    }));
    return point.x >= b.x && point.x <= a.x && point.y >= a.y && point.y <= b.y;
  },

  obj_can_hear_obj(critter, target) {
    return areOnOneLevel(critter, target) && notices(this.$world, critter, target);
  },
  obj_can_see_obj(critter, target) {
    return (
      areOnOneLevel(critter, target) &&
      notices(this.$world, critter, target) &&
      isInPlainSight(this.$world, critter, target)
    );
  },
  obj_on_screen: onObject(0, function (object) {
    return object.elevation === this.$world.player.elevation && isInView(this.$world, object.tile);
  }),

  /** It takes the nearest free hex in a straight line. The engine also asks whether the player could walk there. */
  critter_attempt_placement: onObject(-1, function (object, hex, elevation) {
    if (!isHex(hex) || !this.$world.map.elevations[elevation] || this.$world.owners.has(object)) return -1;
    const blocked = blockedHexes(this.$world, elevation, [object]);
    const near = [0, 1, 2, 3, 4, 5, 6].flatMap((distance) =>
      [0, 1, 2, 3, 4, 5].map((way) => hexAway(hex, way, distance)),
    );
    if (object.flags & FLAG.hidden) setFlag(object, FLAG.hidden, false);
    this.$world.putOnMap(object, near.find((one) => !blocked.has(one)) ?? hex, elevation);
    return 0;
  }),
};
