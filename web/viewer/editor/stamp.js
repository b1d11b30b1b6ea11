// A new object from a prototype, with the values that the engine gives one.

import { FOLDERS } from "../../client/resolve.js";
import { SCRIPT_TYPES } from "./edits.js";

/** @typedef {import("./edits.js").Stamp} Stamp */

/** An object takes these from its prototype: flat, no block, multihex, no highlight, end of wall, light and shoot through. */
const INHERITED_FLAGS = 0xb000_1818;
/** An object takes only the first of these that its prototype has. */
const TRANSLUCENCIES = [0x8000, 0x1_0000, 0x2_0000, 0x4_0000, 0x8_0000, 0x4000];
export const GIVES_LIGHT = 0x20;
export const MOST_LIGHT_RADIUS = 8;
export const SPATIAL_RADIUS = 3;

export const FIRST_EXIT_GRID = 0x0500_0010;
export const isExitGrid = (/** @type {number} */ pid) => pid >= FIRST_EXIT_GRID && pid < FIRST_EXIT_GRID + 8;

/**
 * @param {number} pid
 * @param {any} proto
 * @param {number} mapVersion
 */
function dataOf(pid, proto, mapVersion) {
  const { weapon, ammo, misc, key, door, stairs, elevator, base_stats: base, bonus_stats: bonus } = proto;
  const ladder = proto.ladder_up ?? proto.ladder_down;
  if (weapon) return { ammo_count: weapon.ammo_capacity, ammo_pid: weapon.ammo_pid };
  if (ammo) return { rounds: ammo.quantity };
  if (misc) return { charges: misc.charges };
  if (key) return { key_code: key.key_code };
  if (door) return { open_flags: door.open_flags | 0 };
  if (stairs) return { words: [stairs.destination, stairs.destination_map] };
  if (elevator) return { elevator_type: elevator.elevator_type, level: elevator.level };
  // The engine takes a ladder prototype's one word for the map.
  if (ladder) return { words: mapVersion === 19 ? [ladder.destination] : [ladder.destination, 0] };
  if (isExitGrid(pid)) return { map: -1, tile: -1, elevation: 0, rotation: 0 };
  if (proto.type !== "critter") return undefined;
  return {
    hit_points: base.max_hit_points + bonus.max_hit_points,
    action_points: base.max_action_points + bonus.max_action_points,
    ai_packet: proto.ai_packet,
    team: proto.team,
    last_attacker: -1,
    damage_last_turn: 0,
    maneuver: 0,
    combat_results: 0,
    radiation: 0,
    poison: 0,
  };
}

/**
 * @param {number} pid
 * @param {any} proto This is the prototype's published record.
 * @param {number} mapVersion
 * @returns {Stamp}
 */
export function stampOf(pid, proto, mapVersion) {
  const isLit = proto.light_intensity > 0;
  const translucency = TRANSLUCENCIES.find((flag) => proto.flags & flag) ?? 0;
  /** @type {Stamp["object"]} */
  const object = {
    pid,
    tile: -1,
    fid: proto.fid,
    rotation: 0,
    flags: ((proto.flags & INHERITED_FLAGS) | translucency | (isLit ? GIVES_LIGHT : 0)) >>> 0,
    light_radius: isLit ? Math.min(proto.light_radius, MOST_LIGHT_RADIUS) : 0,
    light_intensity: isLit ? proto.light_intensity : 0,
    data: /** @type {Stamp["object"]["data"]} */ (dataOf(pid, proto, mapVersion)),
  };
  const sid = proto.script_id ?? -1;
  const [type, script_index] = [SCRIPT_TYPES[sid >> 24], sid & 0xff_ffff];
  if (!type) return { object, scripts: [] };
  const ofType = type === "spatial" ? { radius: SPATIAL_RADIUS } : type === "timed" ? { time: 0 } : {};
  const script = { sid, type, script_index, flags: 0, owner_id: 0, local_var_count: 0, ...ofType };
  return { object: { ...object, sid, script_index }, scripts: [script] };
}

/**
 * The pid by which a map can name a prototype: its line in the list. It is undefined if no pid leads there.
 * @param {import("../../client/index.js").Client} client
 * @param {string} key
 */
export async function pidOf(client, key) {
  const [, folder, name] = key.split("/");
  const list = `proto/${folder}/${folder}.lst`;
  const line = client.has(list) ? (await client.load(list)).names.indexOf(name) : -1;
  const pid = line >= 0 ? (FOLDERS.indexOf(folder) << 24) | (line + 1) : Number(Object.keys(await client.load(key))[0]);
  return (await client.protoKey(pid)) === key ? pid : undefined;
}

/**
 * @param {import("../../client/index.js").Client} client
 * @param {string} key It is a prototype's.
 * @param {number} mapVersion
 */
export async function stampOfKey(client, key, mapVersion) {
  const pid = await pidOf(client, key);
  if (pid === undefined) throw new Error(`${key} is not in its folder's list, so no pid leads to it.`);
  return stampOf(pid, await client.proto(pid), mapVersion);
}
