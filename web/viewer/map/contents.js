// What is on a map, in the same form for a published map and for one that is being edited, and the search through it.

import { nameOf } from "../ui/route.js";

/** @typedef {import("../../client/index.js").Client} Client */
/** @typedef {import("../shell/names.js").Names} Names */

/**
 * @typedef {object} Keys These are the assets that an object or a spatial script refers to.
 * @property {number} [pid] A spatial script has none.
 * @property {string | null} [proto]
 * @property {string | null} [art]
 * @property {string | null} [script]
 */

/** @typedef {Keys & {carried: Keys[]}} Described `carried` has the inventory, at any depth. */
/** @typedef {Described & {record: any, tile: number, elevation: number}} Placed `record` is the map's own object. */
/** @typedef {{placed: Placed, name: string, reason?: string}} Hit */

/** @param {Keys} keys */
const isCritter = ({ pid = 0 }) => pid >> 24 === 1;

/**
 * As in the game, a critter is named by its script before its prototype.
 * @param {Names} names
 * @param {Keys} keys
 */
export function objectName(names, keys) {
  const { pid, proto, art, script } = keys;
  if (pid === undefined) return "Spatial script";
  return (isCritter(keys) && names.get(script)) || names.get(proto) || (art ? nameOf(art) : `pid ${pid}`);
}

/** @type {(objects: any[]) => any[]} */
const withContents = (objects) => objects.flatMap((object) => [object, ...withContents(object.inventory ?? [])]);

/**
 * @param {number[]} numbers
 * @param {(number: number) => Promise<string | null>} find
 */
async function keysByNumber(numbers, find) {
  const distinct = [...new Set(numbers)];
  const keys = await Promise.all(distinct.map(find));
  return new Map(distinct.map((number, at) => [number, keys[at]]));
}

/**
 * An editable map has only numbers, so the keys are looked up in the lists, each number once.
 * @param {Client} client
 * @param {any} map
 * @param {any[]} objects
 * @returns {Promise<(record: any) => Described>} It describes any of those objects, or a script of the map.
 */
export async function describer(client, map, objects) {
  const all = withContents(objects);
  /** @type {Map<number, number>} */
  const lines = new Map((map.scripts ?? []).map((/** @type {any} */ one) => [one.sid, one.script_index]));
  const [pids, fids] = [all.map(({ pid }) => pid), all.map(({ fid }) => fid)];
  const [protos, arts, scripts] = await Promise.all([
    keysByNumber(pids, (pid) => client.protoKey(pid)),
    keysByNumber(fids, (fid) => client.artKey(fid)),
    keysByNumber([...lines.values()], (line) => client.scriptKey(line)),
  ]);
  /** @type {(record: any) => Keys} */
  const keysOf = ({ pid, fid, sid, script }) => ({
    pid,
    proto: protos.get(pid),
    art: arts.get(fid),
    script: script ?? scripts.get(lines.get(sid) ?? -1),
  });
  return (record) => ({ ...keysOf(record), carried: withContents(record.inventory ?? []).map(keysOf) });
}

/**
 * Lists the objects and the spatial scripts of all elevations.
 * @param {Client} client
 * @param {any} map
 * @returns {Promise<Placed[]>}
 */
export async function contentsOf(client, map) {
  /** @type {any[][]} */
  const levels = map.elevations.map((/** @type {any} */ { objects }) => objects ?? []);
  const describe = await describer(client, map, levels.flat());
  /** @type {(record: any, elevation: number) => Placed} */
  const place = (record, elevation) => ({ ...describe(record), record, tile: record.tile, elevation });
  /** @type {any[]} */
  const spatials = (map.scripts ?? []).filter((/** @type {any} */ { type, tile }) => type === "spatial" && tile >= 0);
  return [
    ...levels.flatMap((objects, elevation) => objects.map((object) => place(object, elevation))),
    ...spatials.map((script) => place(script, script.elevation ?? 0)),
  ];
}

/**
 * With no text, this finds everything that has a script. Otherwise the best match comes first. The order is a hex or a
 * pid, a name, a script or a prototype, something carried, and last the name of an art file.
 * @param {Placed[]} contents
 * @param {Names} names
 * @param {string} query
 * @returns {Hit[]}
 */
export function search(contents, names, query) {
  const text = query
    .trim()
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/\.ssl$/, ".int");
  const number = /^(\d+|0x[\da-f]+)$/.test(text) ? Number(text) : undefined;
  /** @type {(key: string | null | undefined) => boolean} Digits would match part of almost any prototype's key. */
  const isIn = (key) =>
    Boolean(key && (number === undefined ? key.includes(text) : nameOf(key).startsWith(`${text}.`)));
  const isNamed = (/** @type {Keys} */ keys) => {
    const own = keys.pid === undefined ? [objectName(names, keys)] : [names.get(keys.proto)];
    return [...own, isCritter(keys) && names.get(keys.script)].some(
      (name) => name && name.toLowerCase().includes(text),
    );
  };
  const hasPid = (/** @type {Keys} */ { pid }) => number !== undefined && pid === number;
  const hasKey = (/** @type {Keys} */ { script, proto }) => isIn(script) || isIn(proto);

  /** @type {(placed: Placed) => [rank: number, reason?: string] | undefined} */
  function match(placed) {
    if (text === "") return placed.script || placed.pid === undefined ? [0] : undefined;
    if (placed.tile === number || hasPid(placed)) return [0];
    if (isNamed(placed)) return [1];
    if (hasKey(placed)) return [2];
    const item = placed.carried.find((one) => hasPid(one) || isNamed(one) || hasKey(one));
    if (item) return [3, `has ${objectName(names, item)}`];
    const drawn = [placed, ...placed.carried].find(
      ({ art }) => (art && nameOf(art).includes(text)) || (text.includes("/") && isIn(art)),
    );
    return drawn && [4, `${drawn === placed ? "" : "has "}${nameOf(drawn.art ?? "")}`];
  }

  const hits = contents.flatMap((placed) => {
    const [rank, reason] = match(placed) ?? [];
    return rank === undefined ? [] : { placed, name: objectName(names, placed), rank, reason };
  });
  return hits.sort((a, b) => a.rank - b.rank || Number(isCritter(b.placed)) - Number(isCritter(a.placed)));
}
