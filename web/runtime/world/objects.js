// Making, moving, naming and destroying objects.

import { isHex } from "../../client/geometry.js";
import { andThen, findOwn, instanceOf } from "../instance.js";
import { carriedCount, removeItem } from "./inventory.js";
import { ITEM_SUBTYPES, prototypeText } from "./prototypes.js";
import { FLAG, ITEM, engineOf, isCritter, onObject, scriptOf, setFlag, typeOfObject } from "./state.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./state.js").World} World */
/** @typedef {import("../ssl.js").Script} Script */

const TYPES = ["item", "critter", "scenery", "wall", "tile", "misc"];
const FIRST_SCRIPT_NAME = 101;
const EXIT_GRIDS = { first: 0x500_0010, last: 0x500_0017 };

/**
 * An object that is nowhere yet. A prototype that no layer has may be the base game's, so the object is made anyway.
 * @type {(world: World, pid: number) => GameObject}
 */
export function newObject(world, pid) {
  /** @type {GameObject} */
  const object = { pid, type: TYPES[pid >>> 24] ?? null, fid: pid & 0xf00_0000, tile: -1, elevation: 0 };
  Object.assign(object, { rotation: 0, frame: 0, flags: 0, x: 0, y: 0 });
  andThen(world.prototypes.load(pid), (prototype) => {
    if (!prototype) return;
    Object.assign(object, { fid: prototype.fid, art: prototype.art, subtype: prototype.subtype });
    setFlag(object, prototype.flags, true);
  });
  return object;
}

/**
 * Gives an object the script with this key. That happens later, since the script has to be loaded.
 * @type {(caller: Script, object: GameObject, key: string) => void}
 */
export function giveScript(caller, object, key) {
  const engine = engineOf(caller);
  /** @type {World} */
  const world = engine.$world;
  const load = async () => {
    const script = await engine.$load(key, { self: object });
    instanceOf(script).onMap = true;
    await (object.isDestroyed ? script.$remove() : script.$send("start"));
  };
  object.script = key;
  const loading = load().catch((error) => world.problems.push({ key, self: object, error }));
  world.pending.add(loading);
  void loading.then(() => world.pending.delete(loading));
}

/** @type {(caller: Script, object: GameObject) => void} */
export function destroy(caller, object) {
  /** @type {World} */
  const world = caller.$world;
  if (object.isDestroyed || object === world.player) return;
  object.isDestroyed = true;
  world.takeOffMap(object);
  world.party = world.party.filter((member) => member !== object);
  const script = scriptOf(caller, object);
  // A script that destroys its own object is in the middle of another handler.
  if (script && instanceOf(script) !== instanceOf(caller) && findOwn(script, "destroy_p_proc"))
    script.$send("destroy_p_proc");
  script?.$remove();
}

/** @type {(caller: Script, object: GameObject, most: number) => number} */
function destroySome(caller, object, most) {
  const owner = caller.$world.owners.get(object);
  const count = owner ? Math.min(carriedCount(caller.$world, owner, object), most) : 0;
  if (owner) removeItem(caller.$world, owner, object, count);
  destroy(caller, object);
  return count;
}

/** @type {import("../engine.js").Functions} */
export const objectFunctions = {
  /** The script that an object has, if it has one. */
  $scriptOf(object) {
    return scriptOf(this, object);
  },

  dude_obj() {
    return this.$world.player;
  },
  source_obj() {
    return instanceOf(this).details.source ?? 0;
  },
  obj_being_used_with() {
    return instanceOf(this).details.usedWith ?? 0;
  },
  action_being_used() {
    return instanceOf(this).details.skill ?? -1;
  },
  scr_return(value) {
    instanceOf(this).result = value;
  },

  create_object_sid(pid, tile, elevation, number) {
    if (pid <= 0 || !TYPES[pid >>> 24]) return 0;
    const object = newObject(this.$world, pid);
    if (isHex(Math.max(tile, 0)) && this.$world.map.elevations[elevation])
      this.$world.putOnMap(object, Math.max(tile, 0), elevation);
    const listed = this.$assets.dialogFile(number)?.replace(/^dialog\/(.*)/, "scripts/$1.int");
    const key = number === -1 ? this.$world.prototypes.get(pid)?.script : listed;
    if (listed) object.script_index = number - 1;
    if (key) giveScript(this, object, key);
    return object;
  },
  destroy_object: onObject(0, function (object) {
    destroySome(this, object, Infinity);
  }),
  destroy_mult_objs: onObject(0, function (object, count) {
    return destroySome(this, object, count);
  }),

  obj_pid: onObject(-1, (object) => object.pid ?? -1),
  obj_type: onObject(-1, (object) => (object.fid === undefined ? -1 : (object.fid >> 24) & 0xf)),
  obj_item_subtype: onObject(-1, (object) =>
    typeOfObject(object) === ITEM ? ITEM_SUBTYPES.indexOf(object.subtype) : -1,
  ),
  obj_art_fid: onObject(0, (object) => object.fid ?? 0),
  art_anim: (fid) => (fid >> 16) & 0xff,
  obj_name: onObject("", function (object) {
    const number = isCritter(object) && object.script_index >= 0 ? FIRST_SCRIPT_NAME + object.script_index : undefined;
    const ofScript = number && this.$assets.message("game/scrname", number)?.text;
    return object.name ?? (ofScript || prototypeText(this, object.pid ?? -1));
  }),
  tile_num: onObject(-1, (object) => object.tile ?? -1),
  elevation: onObject(0, (object) => object.elevation ?? 0),

  move_to: onObject(-1, function (object, tile, elevation) {
    if (!isHex(tile) || !this.$world.map.elevations[elevation] || this.$world.owners.has(object)) return -1;
    if (object.pid !== undefined && !object.isDestroyed) this.$world.putOnMap(object, tile, elevation);
    return 0;
  }),
  set_obj_visibility: onObject(0, (object, isHidden) => {
    if (Boolean(object.flags & FLAG.hidden) === Boolean(isHidden)) return;
    setFlag(object, FLAG.hidden | (isCritter(object) ? FLAG.noBlock : 0), isHidden);
  }),
  obj_set_light_level: onObject(0, (object, percent, radius) => {
    // The engine has 65636 for 65536.
    Object.assign(object, { light_intensity: Math.trunc((percent * 65_636) / 100), light_radius: radius });
  }),
  tile_contains_pid_obj(tile, elevation, pid) {
    return this.$world.objectsAt(tile, elevation).find((/** @type {GameObject} */ one) => one.pid === pid) ?? 0;
  },
  tile_contains_obj_pid(tile, elevation, pid) {
    return this.$world.objectsAt(tile, elevation).some((/** @type {GameObject} */ one) => one.pid === pid);
  },
  set_exit_grids(onElevation, map, elevation, tile) {
    for (const object of this.$world.objectsOn(onElevation)) {
      if (object.pid >= EXIT_GRIDS.first && object.pid <= EXIT_GRIDS.last)
        object.data = { ...object.data, map, elevation, tile };
    }
  },
  /** sfall's lists of all critters, items on the ground, scenery, walls, tiles, other objects, spatials, or all. */
  list_as_array(kind) {
    const spatials = (this.$world.map.scripts ?? []).filter((/** @type {any} */ { type }) => type === "spatial");
    const type = [1, 0, 2, 3, 4, 5][kind];
    const objects = this.$world
      .objects()
      .filter((/** @type {GameObject} */ one) => kind === 9 || typeOfObject(one) === type);
    return this.$arrays.fromList(kind === 6 ? spatials : objects);
  },
};
