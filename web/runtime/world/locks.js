// Doors, containers and their locks, as in the engine's `proto_instance.cc`. They open at once.

import { FLAG, ITEM, SCENERY, onObject, setFlag, typeOfObject } from "./state.js";

/** @typedef {import("./state.js").GameObject} GameObject */

const [LOCKED, JAMMED] = [0x200_0000, 0x400_0000];

/** @param {GameObject} object */
const canOpen = (object) =>
  [object.subtype, ...(object.possible_subtypes ?? [])].some(
    (subtype) => subtype === "door" || subtype === "container",
  );

/** @type {(object: GameObject) => number} A container keeps its lock in one field, and a door in another. */
const lockOf = (object) =>
  (typeOfObject(object) === ITEM ? object.data_flags : (object.data?.open_flags ?? object.data?.words?.[0])) ?? 0;

/** @type {(object: GameObject, flag: number, isOn: boolean) => void} */
function setLock(object, flag, isOn) {
  if (typeOfObject(object) === ITEM) setFlag(object, flag, isOn, "data_flags");
  if (typeOfObject(object) === SCENERY)
    setFlag((object.data = { ...object.data, open_flags: lockOf(object) }), flag, isOn, "open_flags");
}

export const isLocked = (/** @type {GameObject} */ object) => Boolean(lockOf(object) & LOCKED);
export const isJammed = (/** @type {GameObject} */ object) => Boolean(lockOf(object) & JAMMED);

/** @type {(object: GameObject, isOpen: boolean) => void} */
export function setOpen(object, isOpen) {
  if (!canOpen(object) || isLocked(object) || Boolean(object.frame) === isOpen) return;
  setLock(object, JAMMED, false);
  object.frame = Number(isOpen);
  if (typeOfObject(object) === SCENERY) setFlag(object, FLAG.noBlock, isOpen);
}

/** @type {import("../engine.js").Functions} */
export const lockFunctions = {
  obj_is_locked: onObject(0, isLocked),
  obj_lock: onObject(0, (object) => setLock(object, LOCKED, true)),
  obj_unlock: onObject(0, (object) => setLock(object, LOCKED, false)),
  jam_lock: onObject(0, (object) => void (canOpen(object) && setLock(object, JAMMED, true))),
  unjam_lock: onObject(0, (object) => setLock(object, JAMMED, false)),
  lock_is_jammed: onObject(0, isJammed),
  obj_is_openable: onObject(0, canOpen),
  obj_is_open: onObject(0, (object) => Boolean(object.frame)),
  obj_open: onObject(0, (object) => setOpen(object, true)),
  obj_close: onObject(0, (object) => setOpen(object, false)),
};
