// Which hexes are blocked (`_obj_blocking_at` in object.cc), and which the player can walk to.

import { BLANK_TILE, HEXES_A_ROW, hexNeighbor, isHex, squareOf } from "../../client/geometry.js";
import { THIS_MAP, destinationOf } from "./passages.js";
import { isExitGrid } from "./stamp.js";

/** @import { EditableMap, EditableObject } from "./edits.js" */
/** @typedef {(pid: number) => string | null | undefined} SubtypeOf */

const HEXES = HEXES_A_ROW ** 2;
const [HIDDEN, NO_BLOCK, MULTIHEX] = [0x1, 0x10, 0x800];
const [CRITTER, SCENERY, WALL] = [1, 2, 3];

/** @param {number} hex */
const neighborsOf = (hex) => [0, 1, 2, 3, 4, 5].map((direction) => hexNeighbor(hex, direction)).filter(isHex);

/** @param {EditableObject[]} objects */
export function blockedHexes(objects) {
  const blocked = new Uint8Array(HEXES);
  for (const { tile, fid, flags = 0 } of objects) {
    if (flags & (HIDDEN | NO_BLOCK) || !isHex(tile) || ![CRITTER, SCENERY, WALL].includes((fid >> 24) & 0xf)) continue;
    for (const hex of flags & MULTIHEX ? [tile, ...neighborsOf(tile)] : [tile]) blocked[hex] = 1;
  }
  return blocked;
}

/**
 * Doors can be opened, and critters move or die.
 * @param {EditableObject} object
 */
const givesWay = ({ pid, data }) =>
  pid >> 24 === CRITTER ||
  data?.open_flags !== undefined ||
  (pid >> 24 === SCENERY && Array.isArray(data?.words) && data.words.length === 1);

/**
 * For each elevation, this lists the free hexes with a floor that the player cannot walk to from the start. The way may
 * lead over stairs, ladders, lifts and exits that stay on the map.
 * @param {EditableMap} map
 * @param {SubtypeOf} subtypeOf
 * @param {number} [ownNumber] It is the map's number in `maps.txt`.
 */
export function unreachableHexes(map, subtypeOf, ownNumber) {
  const levels = map.elevations.map(({ objects = [] }) => {
    const exits = new Set(objects.filter(({ pid }) => isExitGrid(pid)).map(({ tile }) => tile));
    return {
      objects,
      exits,
      blocked: blockedHexes(objects.filter((one) => !givesWay(one))),
      seen: new Uint8Array(HEXES),
    };
  });
  /** @type {(place: {tile: number, elevation: number}) => void} */
  function flood({ tile, elevation }) {
    const level = levels[elevation];
    if (!level || !isHex(tile) || level.seen[tile]) return;
    level.seen[tile] = 1;
    const waiting = [tile];
    for (const hex of waiting) {
      // Whoever steps on an exit grid has left.
      for (const next of level.exits.has(hex) && hex !== tile ? [] : neighborsOf(hex)) {
        if (!level.seen[next] && !level.blocked[next]) level.seen[next] = Math.sign(waiting.push(next));
      }
    }
  }
  const placed = levels.flatMap(({ objects }, elevation) => objects.map((object) => ({ object, elevation })));
  const lifts = placed.filter(({ object }) => subtypeOf(object.pid) === "elevator");
  let ways = placed.flatMap(({ object, elevation }) => {
    const from = { tile: object.tile, elevation };
    if (subtypeOf(object.pid) === "elevator")
      return lifts.map((lift) => ({ from, to: { tile: lift.object.tile, elevation: lift.elevation } }));
    const to = destinationOf(object, subtypeOf(object.pid));
    const stays = to && (to.map === THIS_MAP ? !isExitGrid(object.pid) : to.map === ownNumber);
    return stays ? [{ from, to }] : [];
  });
  flood(map.start);
  for (let count = Infinity; ways.length < count;) {
    count = ways.length;
    ways = ways.filter(({ from: { tile, elevation }, to }) => {
      const isOpen = [tile, ...neighborsOf(tile)].some((hex) => levels[elevation].seen[hex]);
      if (isOpen) flood(to);
      return !isOpen;
    });
  }
  return levels.map(({ blocked, seen }, elevation) => {
    const { floor } = map.elevations[elevation];
    return [...seen.keys()].filter(
      (hex) => !seen[hex] && !blocked[hex] && floor && floor[squareOf(hex)] !== BLANK_TILE,
    );
  });
}
