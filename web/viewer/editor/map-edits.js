// Changes to a map as a whole: its header, its elevations, its spatial scripts and its edges.

import { BLANK_TILE, SQUARES, hexAt, hexCenter, hexDistance, hexNeighbor } from "../../client/geometry.js";
import { Maker, objectsOf, placeAll, remove, withContents, withLevel, withoutScriptsOf } from "./edits.js";
import { FIRST_EXIT_GRID, isExitGrid } from "./stamp.js";

/** @import { Point } from "../../client/index.js" */
/** @import { EdgeSides } from "../../client/types.js" */
/** @import { EditableMap, EditableScript, State } from "./edits.js" */
/** @typedef {{map: number, tile: number, elevation: number, rotation: number}} Destination */

export const SCROLL_BLOCKER = 0x0500_000c;
/** These are the values that the games' own maps have. */
const [FIRST_EXIT_FID, EXIT_FLAGS, BLOCKER_FID, BLOCKER_FLAGS] = [0x0500_0011, 0xa000_8018, 0x0500_0001, 0xa000_0018];
/** Exit grids come in pairs, for the two sides of a line. Each of these points to the side of its pair's first. */
const EXIT_FACINGS = [
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: -0.6, y: 0.8 },
  { x: 0.24, y: 0.97 },
];

/** @type {(state: State, fields: Partial<EditableMap>) => State} */
export function setHeader(state, fields) {
  const isSame = Object.entries(fields).every(
    ([name, value]) => JSON.stringify(state.map[/** @type {keyof EditableMap} */ (name)]) === JSON.stringify(value),
  );
  return isSame ? state : { ...state, map: { ...state.map, ...fields } };
}

/** @type {(state: State, elevation: number) => State} */
export function addElevation(state, elevation) {
  const there = { ...state, elevation, selection: [], squares: undefined };
  const blank = Array(SQUARES).fill(BLANK_TILE);
  return { ...there, map: withLevel(there, { floor: blank, roof: blank }) };
}

/** @param {EditableMap} map */
export const presentElevations = (map) => [0, 1, 2].filter((level) => map.elevations[level].floor);

/**
 * Its objects and scripts go with it. If the start was there, it moves to the first elevation that is left.
 * @type {(state: State, elevation: number) => State}
 */
export function removeElevation(state, elevation) {
  const there = { ...state, elevation };
  const emptied = withLevel(there, {
    floor: null,
    roof: null,
    floor_flags: undefined,
    roof_flags: undefined,
    objects: [],
  });
  const map = withoutScriptsOf(emptied, withContents(objectsOf(there)));
  const scripts = map.scripts?.filter((script) => script.type !== "spatial" || script.elevation !== elevation);
  const kept = (/** @type {number} */ level) => (level === elevation ? presentElevations(map)[0] : level);
  const start = { ...map.start, elevation: kept(map.start.elevation) };
  return { map: { ...map, scripts, start }, elevation: kept(state.elevation), selection: [] };
}

/** @type {(state: State) => EditableScript[]} */
export const spatialsOf = ({ map, elevation }) =>
  (map.scripts ?? []).filter((script) => script.type === "spatial" && (script.elevation ?? 0) === elevation);

/**
 * The new scripts are the last of the map's.
 * @type {(state: State, models: {script_index: number, tile: number, radius: number}[]) => State}
 */
export function addSpatials(state, models) {
  const maker = new Maker(state.map);
  for (const model of models) maker.script({ ...model, type: "spatial", elevation: state.elevation });
  return setHeader(state, { scripts: maker.scripts });
}

/** @type {(state: State, sid: number, fields: Partial<EditableScript>) => State} */
export function changeSpatial(state, sid, fields) {
  // Another script has another number of variables.
  const fresh = "script_index" in fields && { local_var_offset: undefined, local_var_count: 0 };
  const scripts = state.map.scripts?.map((script) =>
    script.sid === sid ? { ...script, ...fields, ...fresh } : script,
  );
  return setHeader(state, { scripts });
}

/** @type {(state: State, sid: number) => State} */
export function removeSpatial(state, sid) {
  // A prototype can give its object a spatial script.
  const objects = objectsOf(state).map((one) =>
    one.sid === sid ? { ...one, sid: undefined, script_index: undefined } : one,
  );
  const map = { ...withLevel(state, { objects }), scripts: state.map.scripts?.filter((script) => script.sid !== sid) };
  return { ...state, map, selection: [] };
}

/**
 * The hexes from one to another. Each touches the next, so that nobody can slip between them.
 * @type {(from: number, to: number) => number[]}
 */
export function hexLine(from, to) {
  const [start, end, line] = [hexCenter(from), hexCenter(to), [from]];
  const offLine = (/** @type {number} */ hex) =>
    Math.abs((hexCenter(hex).x - start.x) * (end.y - start.y) - (hexCenter(hex).y - start.y) * (end.x - start.x));
  for (let left = hexDistance(from, to) - 1; left >= 0; left--) {
    const around = [0, 1, 2, 3, 4, 5].map((direction) => hexNeighbor(line[line.length - 1], direction));
    line.push(
      around.filter((hex) => hex >= 0 && hexDistance(hex, to) === left).sort((a, b) => offLine(a) - offLine(b))[0],
    );
  }
  return line;
}

/**
 * The ends of the four sides of a box that is upright on the screen, or nothing if a corner is off the map.
 * @type {(from: number, to: number) => [number, number][]}
 */
export function boxSides(from, to) {
  const [start, end] = [from, to].map(hexCenter);
  const corners = [from, hexAt(end.x, start.y), to, hexAt(start.x, end.y)];
  return corners.includes(-1) ? [] : corners.map((corner, at) => [corner, corners[(at + 1) % 4]]);
}

/**
 * Picks the one of the eight grids that lies along a line, on the side away from a hex within the map.
 * @type {(from: number, to: number, inside: number) => number}
 */
function exitShape(from, to, inside) {
  const [start, end, middle] = [from, to, inside].map(hexCenter);
  const outward = { x: start.x - middle.x, y: start.y - middle.y };
  const along = from === to ? { x: -outward.y, y: outward.x } : { x: end.x - start.x, y: end.y - start.y };
  const slants = EXIT_FACINGS.map(({ x, y }) => Math.abs(x * along.x + y * along.y));
  const pair = slants.indexOf(Math.min(...slants));
  return 2 * pair + Number(EXIT_FACINGS[pair].x * outward.x + EXIT_FACINGS[pair].y * outward.y < 0);
}

/**
 * Puts one object on each hex, in place of those of its sort that are there.
 * @type {(state: State, hexes: number[], object: import("./edits.js").EditableObject, isAlike: (pid: number) => boolean) => State}
 */
function lay(state, hexes, object, isAlike) {
  const selection = objectsOf(state).filter(({ pid, tile }) => isAlike(pid) && hexes.includes(tile));
  const placings = hexes.map((tile) => ({ stamp: { object, scripts: [] }, tile }));
  return { ...placeAll(remove({ ...state, selection }), placings), selection: [] };
}

/** @type {(state: State, from: number, to: number, destination: Destination, isFlipped: boolean) => State} */
export function layExits(state, from, to, destination, isFlipped) {
  const shape = exitShape(from, to, state.map.start.tile) ^ Number(isFlipped);
  const exit = { pid: FIRST_EXIT_GRID + shape, fid: FIRST_EXIT_FID + shape, tile: -1, rotation: 0, flags: EXIT_FLAGS };
  return lay(state, hexLine(from, to), { ...exit, data: { ...destination } }, isExitGrid);
}

/** @type {(state: State, from: number, to: number) => State} */
export function layScrollBlockers(state, from, to) {
  const blocker = { pid: SCROLL_BLOCKER, fid: BLOCKER_FID, tile: -1, rotation: 0, flags: BLOCKER_FLAGS };
  return lay(state, hexLine(from, to), blocker, (pid) => pid === SCROLL_BLOCKER);
}

/** sfall takes this area for a map that has no edges. */
export const WHOLE_MAP = { left: 199, top: 0, right: 39_800, bottom: 39_999 };
const MIDDLE_HEX = 20_100;

/**
 * Only one of a hex's coordinates counts for a side, so each is taken on the way from the middle to a corner of the map.
 * @type {(one: Point, other: Point) => EdgeSides}
 */
export function areaBetween(one, other) {
  const middle = hexCenter(MIDDLE_HEX);
  /** @type {(axis: "x" | "y", wanted: number, ends: number[]) => number} */
  function hexWith(axis, wanted, ends) {
    const last = ends[Number(wanted > middle[axis])];
    const end = hexCenter(last);
    const part = (wanted - middle[axis]) / (end[axis] - middle[axis]);
    const hex = hexAt(middle.x + (end.x - middle.x) * part, middle.y + (end.y - middle.y) * part);
    return hex < 0 ? last : hex;
  }
  const across = (/** @type {number} */ x) => hexWith("x", x, [WHOLE_MAP.left, WHOLE_MAP.right]);
  const down = (/** @type {number} */ y) => hexWith("y", y, [WHOLE_MAP.top, WHOLE_MAP.bottom]);
  return {
    left: across(Math.min(one.x, other.x)),
    top: down(Math.min(one.y, other.y)),
    right: across(Math.max(one.x, other.x)),
    bottom: down(Math.max(one.y, other.y)),
  };
}
