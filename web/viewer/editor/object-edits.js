// Changes to the script and the inventory of the one selected object.

import { Maker, change, withContents, withoutScriptsOf } from "./edits.js";

/** @import { EditableObject, Stamp, State } from "./edits.js" */
/** @typedef {number[]} Path It leads from the selected object down through inventories, and is empty for that object. */

export const [LEFT_HAND, RIGHT_HAND, WORN] = [0x100_0000, 0x200_0000, 0x400_0000];
const EQUIPPED = LEFT_HAND | RIGHT_HAND | WORN;
const WEAPON_BITS = 0xf000;

/** @param {EditableObject} object */
export const isCritter = ({ pid }) => pid >> 24 === 1;

/** @type {(object: EditableObject, path: Path) => EditableObject} */
export const itemAt = (object, path) => path.reduce((holder, index) => (holder.inventory ?? [])[index], object);

/**
 * Sets fields of the selected object, or of something that it carries.
 * @type {(state: State, path: Path, fieldsFor: (object: EditableObject) => Partial<EditableObject>) => State}
 */
export function changeAt(state, path, fieldsFor) {
  /** @type {(object: EditableObject, path: Path) => Partial<EditableObject>} */
  const below = (object, [index, ...rest]) => {
    if (index === undefined) return fieldsFor(object);
    const item = itemAt(object, [index]);
    return { inventory: object.inventory?.with(index, { ...item, ...below(item, rest) }) };
  };
  return change(state, (object) => below(object, path));
}

/**
 * Gives an object a new script from a line of `scripts.lst`, or with -1 none.
 * @type {(state: State, path: Path, line: number) => State}
 */
export function setScript(state, path, line) {
  const [old, maker] = [itemAt(state.selection[0], path), new Maker(state.map)];
  if ((state.map.scripts?.find(({ sid }) => sid === old.sid)?.script_index ?? -1) === line) return state;
  const type = isCritter(old) ? "critter" : "item";
  const sid = line < 0 ? undefined : maker.script({ type, script_index: line }, old.id);
  const next = changeAt(state, path, () => ({ sid, script_index: line < 0 ? undefined : line }));
  return { ...next, map: withoutScriptsOf({ ...next.map, scripts: maker.scripts }, [old]) };
}

/** @type {(state: State, path: Path, stamp: Stamp) => State} */
export function addItem(state, path, stamp) {
  const maker = new Maker(state.map);
  const item = { ...maker.object(stamp, { tile: state.selection[0].tile, elevation: state.elevation }), quantity: 1 };
  const next = changeAt(state, path, ({ inventory = [] }) => ({ inventory: [...inventory, item] }));
  return { ...next, map: { ...next.map, scripts: maker.scripts } };
}

/** @type {(state: State, path: Path) => State} */
export function removeItem(state, path) {
  const [item, index] = [itemAt(state.selection[0], path), path[path.length - 1]];
  const unarmed = path.length === 1 ? equip(state, index, 0, 0) : state;
  const next = changeAt(unarmed, path.slice(0, -1), ({ inventory }) => ({ inventory: inventory?.toSpliced(index, 1) }));
  return { ...next, map: withoutScriptsOf(next.map, withContents([item])) };
}

/**
 * Puts an item in a hand or on the body, in place of what was there, or with a slot of 0 in the pack. The game draws a
 * critter by its fid, so that follows the weapon in its right hand.
 * @type {(state: State, index: number, slot: number, animationCode: number) => State}
 */
export const equip = (state, index, slot, animationCode) =>
  change(state, (critter) => {
    const { fid, inventory = [] } = critter;
    /** @type {(flags: number, at: number) => number} */
    const flagsOf = (flags, at) => (at === index ? (flags & ~EQUIPPED) | slot : flags & ~slot) >>> 0;
    const isRearmed = isCritter(critter) && (slot | (inventory[index].flags ?? 0)) & RIGHT_HAND;
    return {
      fid: isRearmed ? (fid & ~WEAPON_BITS) | (slot === RIGHT_HAND ? (animationCode << 12) & WEAPON_BITS : 0) : fid,
      inventory: inventory.map((item, at) => ({ ...item, flags: flagsOf(item.flags ?? 0, at) })),
    };
  });
