// What objects carry, as in the engine's `item.cc`. A carried object stands for a stack, and has its `quantity`.

import { instanceOf } from "../instance.js";
import { newObject } from "./objects.js";
import { FLAG, isCritter, isObject, onObject, setFlag, withContents } from "./state.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./state.js").World} World */

export const MONEY = 41;
const EQUIPPED = FLAG.leftHand | FLAG.rightHand | FLAG.worn;
/** These are the slots in the order of `critter_inven_obj`. */
const SLOTS = [FLAG.worn, FLAG.rightHand, FLAG.leftHand];
const [COUNT_OF_STACKS, STACK_AT] = [-2, 13];
const LARGEST_STACK = 99_999;
/** The engine puts what a script takes from an inventory on this hex of the first elevation. */
const NOWHERE = 1;

/** @type {(owner: GameObject) => GameObject[]} */
const stacksOf = (owner) => owner.inventory ?? [];
/** @type {(stacks: GameObject[]) => number} */
const total = (stacks) => stacks.reduce((sum, stack) => sum + (stack.quantity ?? 1), 0);
/** @type {(owner: GameObject, pid: number) => GameObject[]} */
export const stacksWith = (owner, pid) => withContents(stacksOf(owner)).filter((stack) => stack.pid === pid);
/** @type {(owner: GameObject, pid: number) => number} */
export const countOf = (owner, pid) => total(stacksWith(owner, pid));

/** @type {(a: GameObject, b: GameObject) => boolean} */
const canStack = (a, b) =>
  a.pid === b.pid && [a, b].every((one) => !(one.flags & EQUIPPED) && !one.script && one.subtype !== "container");

/** @type {(world: World, owner: GameObject, item: GameObject) => number} */
export const carriedCount = (world, owner, item) =>
  world.owners.has(item) && withContents(stacksOf(owner)).includes(item) ? (item.quantity ?? 1) : 0;

/**
 * The new object takes the place of a stack that it joins.
 * @type {(world: World, owner: GameObject, item: GameObject, count: number) => void}
 */
export function addItem(world, owner, item, count) {
  const stacks = (owner.inventory ??= []);
  if (count < 1 || withContents([item]).includes(owner) || stacks.includes(item)) return;
  if (world.owners.has(item))
    removeItem(world, /** @type {GameObject} */ (world.owners.get(item)), item, item.quantity ?? 1);
  const twin = stacks.find((/** @type {GameObject} */ stack) => canStack(stack, item));
  world.takeOffMap(item);
  Object.assign(item, { quantity: count + (twin ? (twin.quantity ?? 1) : 0), tile: -1 });
  stacks.splice(twin ? stacks.indexOf(twin) : stacks.length, 1, item);
  if (twin) world.owners.delete(twin);
  world.owners.set(item, owner);
}

/**
 * A copy stays behind for the rest of the stack. It returns whether there were that many.
 * @type {(world: World, owner: GameObject, item: GameObject, count: number) => boolean}
 */
export function removeItem(world, owner, item, count) {
  const [holder, held] = [world.owners.get(item), carriedCount(world, owner, item)];
  if (!holder || count < 1 || held < count) return false;
  const rest = held > count ? [{ ...item, quantity: held - count }] : [];
  holder.inventory.splice(holder.inventory.indexOf(item), 1, ...rest);
  for (const stack of rest) world.owners.set(stack, holder);
  world.owners.delete(item);
  item.quantity = 1;
  setFlag(item, EQUIPPED, false);
  return true;
}

/** @type {(world: World, owner: GameObject, pid: number, change: number) => boolean} */
export function changeCount(world, owner, pid, change) {
  if (countOf(owner, pid) < -change) return false;
  if (change > 0) addItem(world, owner, newObject(world, pid), change);
  for (let left = -change; left > 0;) {
    const [stack] = stacksWith(owner, pid);
    const taken = Math.min(left, stack.quantity ?? 1);
    if (!removeItem(world, owner, stack, taken)) return false;
    left -= taken;
  }
  return true;
}

/** @type {(world: World, from: GameObject, to: GameObject) => void} */
export function moveAll(world, from, to) {
  for (const stack of from === to ? [] : [...stacksOf(from)]) addItem(world, to, stack, stack.quantity ?? 1);
}

/** @type {(world: World, owner: GameObject) => void} */
export function dropAll(world, owner) {
  for (const stack of [...stacksOf(owner)]) {
    const { quantity = 1 } = stack;
    removeItem(world, owner, stack, quantity);
    world.putOnMap(Object.assign(stack, { quantity }), owner.tile, owner.elevation);
  }
}

/** @type {(owner: GameObject, slot: number) => GameObject | 0} */
const inSlot = (owner, slot) => stacksOf(owner).find((stack) => stack.flags & slot) ?? 0;

/** @type {(critter: GameObject, pid: number) => boolean} */
export const holds = (critter, pid) =>
  stacksOf(critter).some((stack) => stack.pid === pid && stack.flags & (FLAG.leftHand | FLAG.rightHand));

/** @param {GameObject} critter */
export function unwield(critter) {
  for (const stack of stacksOf(critter)) setFlag(stack, FLAG.rightHand, false);
}

/** @type {(world: World, owner: GameObject) => number} */
export const carriedWeight = (world, owner) =>
  stacksOf(owner).reduce(
    (sum, stack) =>
      sum + ((world.prototypes.get(stack.pid)?.weight ?? 0) + carriedWeight(world, stack)) * (stack.quantity ?? 1),
    0,
  );

/** @type {(critter: GameObject, slot: number) => unknown} */
function slotOf(critter, slot) {
  if (!isCritter(critter)) return 0;
  return slot === COUNT_OF_STACKS ? stacksOf(critter).length : inSlot(critter, SLOTS[slot] ?? 0);
}

/** @type {import("../engine.js").Functions} */
export const inventoryFunctions = {
  obj_is_carrying_obj_pid: onObject(0, countOf),
  obj_carrying_pid_obj: onObject(0, (owner, pid) => stacksWith(owner, pid)[0] ?? 0),
  inven_cmds: onObject(0, (owner, command, index) => (command === STACK_AT && stacksOf(owner)[index]) || 0),
  /** The player's active hand is the right one, and the engine shows scripts only that. */
  critter_inven_obj: onObject(0, function (critter, slot) {
    return critter === this.$world.player && SLOTS[slot] === FLAG.leftHand ? 0 : slotOf(critter, slot);
  }),
  critter_inven_obj2: onObject(0, slotOf),

  add_obj_to_inven: onObject(0, function (owner, item) {
    if (isObject(item) && !this.$world.owners.has(item)) addItem(this.$world, owner, item, 1);
  }),
  add_mult_objs_to_inven: onObject(0, function (owner, item, count) {
    if (isObject(item)) addItem(this.$world, owner, item, count < 0 ? 1 : Math.min(count, LARGEST_STACK));
  }),
  rm_obj_from_inven: onObject(0, function (owner, item) {
    if (isObject(item) && removeItem(this.$world, owner, item, 1)) this.$world.putOnMap(item, NOWHERE, 0);
  }),
  rm_mult_objs_from_inven: onObject(0, function (owner, item, most) {
    const count = isObject(item) ? Math.min(carriedCount(this.$world, owner, item), most) : 0;
    if (removeItem(this.$world, owner, item, count)) this.$world.putOnMap(item, NOWHERE, 0);
    return count;
  }),
  move_obj_inven_to_obj: onObject(0, function (from, to) {
    if (isObject(to)) moveAll(this.$world, from, to);
  }),

  item_caps_total: onObject(0, (owner) => countOf(owner, MONEY)),
  item_caps_adjust: onObject(-1, function (owner, change) {
    return changeCount(this.$world, owner, MONEY, change) ? 0 : -1;
  }),

  wield_obj_critter: onObject(0, (critter, item) => {
    if (!isCritter(critter) || !isObject(item)) return;
    const slot = item.subtype === "armor" ? FLAG.worn : FLAG.rightHand;
    for (const stack of stacksOf(critter)) setFlag(stack, slot, false);
    setFlag(item, slot, true);
  }),
  inven_unwield() {
    unwield(instanceOf(this).self ?? {});
  },
  get_weapon_ammo_pid: onObject(-1, (weapon) => weapon.data?.ammo_pid ?? -1),
  get_weapon_ammo_count: onObject(
    0,
    (weapon) => weapon.data?.ammo_count ?? weapon.data?.rounds ?? weapon.data?.charges ?? 0,
  ),
  set_weapon_ammo_pid: onObject(0, (weapon, pid) => void (weapon.data = { ...weapon.data, ammo_pid: pid })),
  set_weapon_ammo_count: onObject(0, (weapon, count) => void (weapon.data = { ...weapon.data, ammo_count: count })),
};
