// Changes to an editable map. Each gives a new state that shares what did not change, so undo is cheap.

import { BLANK_TILE, SQUARES, hexAt, hexCenter } from "../../client/geometry.js";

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
 */

/** @typedef {{object: EditableObject, scripts: EditableScript[]}} Stamp An object to place, and the scripts that it names. */

/** The engine keeps ids from here up for the player's party. */
const PARTY_IDS = 18_000;

/** @type {(state: State) => EditableObject[]} */
export const objectsOf = ({ map, elevation }) => map.elevations[elevation].objects ?? [];

/** @type {(objects: EditableObject[]) => EditableObject[]} */
const withContents = (objects) => objects.flatMap((object) => [object, ...withContents(object.inventory ?? [])]);

/** @type {(map: EditableMap) => EditableObject[]} */
const everyObject = (map) => withContents(map.elevations.flatMap(({ objects }) => objects ?? []));

/** @type {(state: State, fields: Partial<EditableElevation>) => EditableMap} */
function withLevel({ map, elevation }, fields) {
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
 * Moves the selection as far as from one hex to another, unless some of it would leave the map.
 * @type {(state: State, from: number, to: number) => State}
 */
export function move(state, from, to) {
  const [start, end] = [hexCenter(from), hexCenter(to)];
  const moved = (/** @type {EditableObject} */ { tile }) =>
    hexAt(hexCenter(tile).x + end.x - start.x, hexCenter(tile).y + end.y - start.y);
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
  const orphans = new Set(withContents(state.selection).map(({ sid }) => sid));
  for (const { sid } of everyObject(map)) orphans.delete(sid);
  return { ...state, map: { ...map, scripts: map.scripts?.filter(({ sid }) => !orphans.has(sid)) }, selection: [] };
}

/** @type {(numbers: number[], first: number, end: number) => number} */
const nextFree = (numbers, first, end) => {
  const taken = new Set(numbers);
  let next = numbers.reduce((highest, one) => (one < end ? Math.max(highest, one + 1) : highest), first);
  if (next === end) for (next = first; taken.has(next);) next++;
  return next;
};

/**
 * Puts a new object on a hex. It and its contents get ids and scripts of their own.
 * @type {(state: State, stamp: Stamp, tile: number) => State}
 */
export function place(state, stamp, tile) {
  const [others, scripts] = [everyObject(state.map), [...(state.map.scripts ?? [])]];
  const ids = [...others.map(({ id }) => id ?? 0), ...scripts.map(({ owner_id }) => owner_id ?? 0)];
  // An object may name a script that the map lacks, and must not be given one by chance.
  const sids = [...others, ...scripts].map(({ sid }) => sid ?? -1);

  /** @type {(model: EditableObject) => EditableObject} */
  function copy(model) {
    const object = { ...model, id: nextFree(ids, 1, PARTY_IDS), sid: /** @type {number | undefined} */ (undefined) };
    ids.push(object.id);
    const script = stamp.scripts.find(({ sid }) => sid === model.sid);
    if (script) {
      const first = script.sid & 0xff00_0000;
      sids.push((object.sid = nextFree(sids, first, first + 0x100_0000)));
      const where = script.type === "spatial" ? { tile, elevation: state.elevation } : {};
      const fresh = { flags: 0, local_var_offset: undefined, local_var_count: 0, leftovers: undefined };
      scripts.push({ ...script, ...fresh, ...where, sid: object.sid, owner_id: object.id });
    }
    // What the file kept of the old object includes its elevation.
    return { ...object, leftovers: undefined, inventory: model.inventory?.map(copy) };
  }
  const object = { ...copy(stamp.object), tile };
  const map = withLevel(state, { objects: [...objectsOf(state), object] });
  return { ...state, map: { ...map, scripts }, selection: [object] };
}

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
