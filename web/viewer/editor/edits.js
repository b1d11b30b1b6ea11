// Changes to an editable map. Each gives a new state that shares what did not change, so undo is cheap.

import { BLANK_TILE, SQUARES, SQUARES_A_ROW, hexAt, hexCenter } from "../../client/geometry.js";

/** @typedef {import("../../client/types.js").EditableMap} EditableMap */
/** @typedef {import("../../client/types.js").EditableObject} EditableObject */
/** @typedef {import("../../client/types.js").EditableScript} EditableScript */
/** @typedef {import("../../client/types.js").EditableElevation} EditableElevation */
/** @typedef {"floor" | "roof"} Layer */

/**
 * @typedef {object} State
 * @property {EditableMap} map It stays the same object if an edit changed nothing.
 * @property {number} elevation
 * @property {EditableObject[]} selection
 * @property {number[]} [squares] These lie in the box with which the selection was made.
 */

/** @typedef {{object: EditableObject, scripts: EditableScript[]}} Stamp An object to place, and the scripts that it names. */

export const SCRIPT_TYPES = /** @type {const} */ (["system", "spatial", "timed", "item", "critter"]);
/** The engine keeps ids from here up for the player's party. */
const PARTY_IDS = 18_000;

/** @type {(state: State) => EditableObject[]} */
export const objectsOf = ({ map, elevation }) => map.elevations[elevation].objects ?? [];

/** @type {(objects: EditableObject[]) => EditableObject[]} */
export const withContents = (objects) => objects.flatMap((object) => [object, ...withContents(object.inventory ?? [])]);

/** @type {(map: EditableMap) => EditableObject[]} */
const everyObject = (map) => withContents(map.elevations.flatMap(({ objects }) => objects ?? []));

/** @type {(state: State, fields: Partial<EditableElevation>) => EditableMap} */
export function withLevel({ map, elevation }, fields) {
  const elevations = map.elevations.with(elevation, { ...map.elevations[elevation], ...fields });
  return { ...map, elevations: /** @type {EditableMap["elevations"]} */ (elevations) };
}

/**
 * Sets fields of each selected object.
 * @param {State} state
 * @param {(object: EditableObject) => Partial<EditableObject>} fieldsFor
 * @returns {State}
 */
export function change(state, fieldsFor) {
  const changed = new Map(state.selection.map((object) => [object, { ...object, ...fieldsFor(object) }]));
  if (JSON.stringify([...changed.values()]) === JSON.stringify(state.selection)) return state;
  const objects = objectsOf(state).map((object) => changed.get(object) ?? object);
  return { ...state, map: withLevel(state, { objects }), selection: [...changed.values()] };
}

/** @type {(state: State, turns: number) => State} */
export const rotate = (state, turns) => change(state, ({ rotation = 0 }) => ({ rotation: (rotation + turns + 6) % 6 }));

/**
 * The hex that lies as far from `tile` as one hex does from another, or -1.
 * @type {(tile: number, from: number, to: number) => number}
 */
export function shifted(tile, from, to) {
  const [own, start, end] = [tile, from, to].map(hexCenter);
  return hexAt(own.x + end.x - start.x, own.y + end.y - start.y);
}

/**
 * Moves the selection as far as from one hex to another, unless some of it would leave the map.
 * @type {(state: State, from: number, to: number) => State}
 */
export function move(state, from, to) {
  const moved = (/** @type {EditableObject} */ { tile }) => shifted(tile, from, to);
  const fits = to >= 0 && state.selection.every((object) => moved(object) >= 0);
  return fits ? change(state, (object) => ({ tile: moved(object) })) : state;
}

/**
 * Deletes the selection, with what it carries and the scripts that nothing else has.
 * @type {(state: State) => State}
 */
export function remove(state) {
  if (state.selection.length === 0) return state;
  const map = withLevel(state, { objects: objectsOf(state).filter((object) => !state.selection.includes(object)) });
  return { ...state, map: withoutScriptsOf(map, withContents(state.selection)), selection: [] };
}

/**
 * Drops the scripts that these objects had, unless one that is still on the map has them too.
 * @type {(map: EditableMap, gone: EditableObject[]) => EditableMap}
 */
export function withoutScriptsOf(map, gone) {
  const orphans = new Set(gone.map(({ sid }) => sid));
  for (const { sid } of everyObject(map)) orphans.delete(sid);
  return { ...map, scripts: map.scripts?.filter(({ sid }) => !orphans.has(sid)) };
}

/**
 * Hands out the numbers from `first` to `end`: those above the highest in use, and then the gaps.
 * @type {(numbers: number[], first: number, end: number) => () => number}
 */
function freeNumbers(numbers, first, end) {
  const taken = new Set(numbers);
  let next = numbers.reduce((highest, one) => (one < end ? Math.max(highest, one + 1) : highest), first);
  return () => {
    if (next >= end) next = first;
    while (taken.has(next)) next++;
    taken.add(next);
    return next++;
  };
}

/** Makes new objects and scripts for a map, with ids and sids of their own. */
export class Maker {
  /** @type {EditableScript[]} These are the map's scripts, and those that were made. */
  scripts;
  #nextId;
  #nextSids;

  /** @param {EditableMap} map */
  constructor(map) {
    const objects = everyObject(map);
    this.scripts = [...(map.scripts ?? [])];
    const ids = [...objects.map(({ id }) => id ?? 0), ...this.scripts.map(({ owner_id }) => owner_id ?? 0)];
    // An object may name a script that the map lacks, and must not be given one by chance.
    const sids = [...objects, ...this.scripts].map(({ sid }) => sid ?? -1);
    this.#nextId = freeNumbers(ids, 1, PARTY_IDS);
    this.#nextSids = SCRIPT_TYPES.map((_, list) => freeNumbers(sids, list << 24, (list + 1) << 24));
  }

  /**
   * Adds a script like the model that has never run, and gives its sid.
   * @param {Pick<EditableScript, "type" | "script_index"> & Partial<EditableScript>} model
   * @param {number} [owner] It is the id of its object.
   */
  script(model, owner = 0) {
    const sid = this.#nextSids[SCRIPT_TYPES.indexOf(model.type)]();
    const fresh = { flags: 0, local_var_offset: undefined, local_var_count: 0, leftovers: undefined };
    this.scripts.push({ ...model, ...fresh, sid, owner_id: owner });
    return sid;
  }

  /**
   * @param {Stamp} stamp
   * @param {{tile: number, elevation: number}} place
   * @returns {EditableObject}
   */
  object({ object: model, scripts }, place) {
    const [id, script] = [this.#nextId(), scripts.find(({ sid }) => sid === model.sid)];
    const sid = script && this.script({ ...script, ...(script.type === "spatial" && place) }, id);
    const inventory = model.inventory?.map((object) => this.object({ object, scripts }, place));
    // What the file kept of the old object includes its elevation.
    return { ...model, id, sid, leftovers: undefined, inventory };
  }
}

/**
 * Puts new objects on their hexes, and selects them.
 * @type {(state: State, placings: {stamp: Stamp, tile: number}[]) => State}
 */
export function placeAll(state, placings) {
  const [maker, { elevation }] = [new Maker(state.map), state];
  const added = placings.map(({ stamp, tile }) => ({ ...maker.object(stamp, { tile, elevation }), tile }));
  const map = withLevel(state, { objects: [...objectsOf(state), ...added] });
  return { ...state, map: { ...map, scripts: maker.scripts }, selection: added, squares: undefined };
}

/** @type {(state: State, stamp: Stamp, tile: number) => State} */
export const place = (state, stamp, tile) => placeAll(state, [{ stamp, tile }]);

/** @type {(state: State, layer: Layer, squares: number[], tile: number) => State} */
export function paint(state, layer, squares, tile) {
  const level = state.map.elevations[state.elevation];
  const [old, flagsField] = [level[layer] ?? Array(SQUARES).fill(BLANK_TILE), /** @type {const} */ (`${layer}_flags`)];
  const tiles = [...old];
  /** @type {Record<number, unknown>} */
  const flags = { ...level[flagsField] };
  const painted = squares.filter((square) => square >= 0 && old[square] !== tile);
  for (const square of painted) {
    tiles[square] = tile;
    // A flag could hide the new tile.
    delete flags[square];
  }
  return painted.length === 0 ? state : { ...state, map: withLevel(state, { [layer]: tiles, [flagsField]: flags }) };
}

/**
 * The squares that can be reached from one, side by side, without meeting another tile.
 * @type {(tiles: number[], first: number) => number[]}
 */
export function patchAround(tiles, first) {
  const patch = new Set([first]);
  for (const square of patch) {
    const column = square % SQUARES_A_ROW;
    const beside = [column > 0 ? square - 1 : -1, column < SQUARES_A_ROW - 1 ? square + 1 : -1];
    for (const next of [...beside, square - SQUARES_A_ROW, square + SQUARES_A_ROW])
      if (next >= 0 && next < SQUARES && tiles[next] === tiles[first]) patch.add(next);
  }
  return [...patch];
}
