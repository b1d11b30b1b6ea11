// What the fields of the world's tables refer to, in words with links.

import { hexCenter } from "../../client/geometry.js";
import {
  artMention,
  assetMention,
  globalMention,
  loadIfThere,
  messageMention,
  protoMention,
  scriptMention,
  unlistedMention,
} from "../shell/mentions.js";
import { usualLanguage } from "../shell/names.js";
import { fields, isRecord, spaced } from "../ui/fields.js";
import { joined, written } from "../ui/words.js";

/** @import { AreaEntrance, EncounterCondition, EncounterParty, GroupItem, GroupMember, ListedMap } from "../../client/types.js" */
/** @typedef {import("../shell/context.js").Shared} Shared */
/** @typedef {import("../ui/words.js").Words} Words */
/** @typedef {(shared: Shared, value: any) => Words | Words[0] | Promise<Words | Words[0]>} Meaning */
/** @typedef {Record<string, Meaning | undefined>} Meanings They go by the name of the field. */

export const [WORLD_MAP, AREAS, MAPS] = ["data/worldmap.txt", "data/city.txt", "data/maps.txt"];

/** @type {(meaning: Meaning, shared: Shared, value: unknown) => Promise<Words>} */
const wordsBy = async (meaning, shared, value) => [await meaning(shared, value)].flat();

/** @type {(meaning: Meaning, separator?: string) => (shared: Shared, values: unknown[]) => Promise<Words>} */
export const each =
  (meaning, separator = ", ") =>
  async (shared, values) =>
    joined(await Promise.all(values.map((value) => wordsBy(meaning, shared, value))), separator);

/** @type {(path: string) => Meaning} */
export const messageIn = (path) => (shared, number) => messageMention(shared, path, number);

/** @type {(folder: string) => Meaning} */
export const artIn = (folder) => (shared, index) => artMention(shared, folder, index);

/** @type {(min: number, max: number) => string} */
const range = (min, max) => (min === max ? `${min}` : `${min}–${max}`);

/**
 * @param {Shared} shared
 * @param {string} name It is the name that `maps.txt` gives the map.
 * @param {import("../ui/route.js").Parameters} [place]
 */
async function mapNamed(shared, name, place) {
  /** @type {ListedMap[]} */
  const maps = (await loadIfThere(shared, MAPS))?.maps ?? [];
  const listed = maps.find((map) => map.name === name);
  return listed ? assetMention(shared, listed.key, name, place) : unlistedMention(shared, MAPS, name);
}

/** @type {(shared: Shared, entrance: AreaEntrance) => Promise<Words>} */
export async function entranceWords(shared, { map, elevation, tile: given, known }) {
  // Without an elevation, the game takes the map's own start.
  const tile = elevation === -1 ? -1 : given;
  const place = { ...(elevation >= 0 && { elevation }), ...(tile >= 0 && hexCenter(tile)) };
  const notes = [elevation >= 0 && `elevation ${elevation}`, tile >= 0 && `hex ${tile}`, !known && "hidden at first"];
  return [await mapNamed(shared, map, place), ...notes.flatMap((note) => (note ? `, ${note}` : []))];
}

/** @type {Meaning} */
async function areaNumbered(shared, number) {
  const area = (await loadIfThere(shared, AREAS))?.areas[number];
  if (!area) return unlistedMention(shared, AREAS, `area ${number}`);
  const parameters = { view: "world", area: number };
  return { label: area.name, key: AREAS, parameters, title: `area ${number}`, thing: `area:${number}` };
}

const COMPARED = { player_level: "player's level", days_played: "days played", hour: "hour", critter_count: "count" };

/** @type {(shared: Shared, condition: EncounterCondition) => Promise<Words>} */
async function conditionWords(shared, condition) {
  if (condition.type === "random") return [`${condition.chance}% of the time`];
  const subject =
    condition.type === "global" ? await globalMention(shared, condition.global) : COMPARED[condition.type];
  return [subject, ` ${condition.operator} ${condition.value}`];
}
const conditions = each(conditionWords, " and ");

/** @type {(shared: Shared, party: EncounterParty) => Words} */
function partyWords(_shared, { group, min, max, relation }) {
  const who = group
    ? [`${range(min, max)} `, { label: group, key: WORLD_MAP, parameters: { view: "groups", row: group } }]
    : ["the player"];
  return relation === "nothing" ? who : [...who, ` ${relation}`];
}

/** @type {(shared: Shared, item: GroupItem) => Promise<Words>} */
const itemWords = async (shared, { pid, min, max, equipped }) => [
  min === 1 && max === 1 ? "" : `${range(min, max)} `,
  await protoMention(shared, pid),
  equipped ? " (equipped)" : "",
];

/** @type {(shared: Shared, member: GroupMember) => Promise<Words>} */
async function memberWords(shared, member) {
  const { pid, ratio, dead, items, script_index: script } = member;
  return [
    `${ratio === undefined ? "1" : `${ratio}%`} ${dead ? "dead " : ""}`,
    pid === undefined ? "nothing" : await protoMention(shared, pid),
    ...(script === undefined ? [] : [", running ", await scriptMention(shared, script)]),
    ...(items.length > 0 ? [", with ", ...(await each(itemWords)(shared, items))] : []),
    member.distance === undefined ? "" : `, ${member.distance} hexes away`,
    member.tile === undefined ? "" : `, near hex ${member.tile}`,
    ...(member.conditions.length > 0 ? [", if ", ...(await conditions(shared, member.conditions))] : []),
  ];
}

/** @type {Meaning} */
const narration = (shared, stem) => [
  assetMention(shared, `sound/speech/narrator/${stem}.acm`, stem),
  " (",
  assetMention(shared, `text/${usualLanguage(shared.client)}/cuts/${stem}.txt`, "subtitles"),
  ")",
];

/** @type {(show: string) => Meaning} It leads to the squares that have this value. */
export const squaresWith = (show) => (_shared, only) => ({ label: only, key: WORLD_MAP, parameters: { show, only } });

/** @type {Meanings} These fields mean the same in every table. */
const COMMON = {
  global: globalMention,
  pid: protoMention,
  level_pids: each(protoMention),
  chem_primary_desire: each(protoMention),
  art_index: artIn("intrface"),
  label_art_index: artIn("intrface"),
  key: assetMention,
  music: assetMention,
  sound: assetMention,
  mask: assetMention,
  ambient_sounds: each((shared, { sound, weight }) => [assetMention(shared, sound), ` × ${weight}`]),
  random_start_points: each((_shared, { elevation, tile }) => `hex ${tile}, elevation ${elevation}`, "\n"),
  map: mapNamed,
  maps: each(mapNamed),
  entrances: each(entranceWords, "\n"),
  area: areaNumbered,
  known_area: areaNumbered,
  unknown_area: areaNumbered,
  narration,
  table: squaresWith("table"),
  tables: each(squaresWith("table")),
  terrain: squaresWith("terrain"),
  parties: each(partyWords, " "),
  members: each(memberWords, "\n"),
  conditions,
};

/** @type {(value: unknown) => string} */
function plain(value) {
  if (Array.isArray(value)) return value.map(plain).join(", ");
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
}

/**
 * One field of a record. A field that the record lacks has no words.
 * @param {Shared} shared
 * @param {Record<string, any>} record
 * @param {string} name
 * @param {Meanings} [own] These come before the common ones.
 * @returns {Promise<Words>}
 */
export async function fieldWords(shared, record, name, own) {
  const [value, meaning] = [record[name], own?.[name] ?? COMMON[name]];
  if (value === undefined) return [];
  return meaning ? wordsBy(meaning, shared, value) : [plain(value)];
}

/**
 * Whether some field of a record, at any depth, refers to a thing.
 * @param {Shared} shared
 * @param {Record<string, any>} record
 * @param {string} thing It is a key, a form such as `gvar:12`, or a name.
 * @param {Meanings} [own]
 * @returns {Promise<boolean>}
 */
export async function refersTo(shared, record, thing, own) {
  const isIt = (/** @type {Words[0]} */ word) =>
    typeof word !== "string" && [word.key, word.thing, word.label.toLowerCase()].includes(thing.toLowerCase());
  const found = Object.entries(record).map(async ([name, value]) =>
    hasFields(name, value, own)
      ? refersTo(shared, value, thing, own)
      : (await fieldWords(shared, record, name, own)).some(isIt),
  );
  return (await Promise.all(found)).includes(true);
}

/** @type {(name: string, value: unknown, own?: Meanings) => boolean} */
const hasFields = (name, value, own) => isRecord(value) && !own?.[name] && !COMMON[name];

/**
 * A number is shown as the thing that it stands for, so its field's name loses the ending.
 * @param {string} name
 */
export const fieldTitle = (name) => spaced(name.replace(/_(message|index)$/, ""));

/**
 * All the fields of a record that have a value.
 * @param {Shared} shared
 * @param {Record<string, any>} record
 * @param {Meanings} [own]
 */
export async function recordFields(shared, record, own) {
  /** @type {(nested: Record<string, any>) => Promise<object>} */
  async function explained(nested) {
    const entries = Object.entries(nested).map(async ([name, value]) => {
      if (hasFields(name, value, own)) return [name, await explained(value)];
      const words = await fieldWords(shared, nested, name, own);
      return [fieldTitle(name), words.some(Boolean) ? written(words) : undefined];
    });
    return Object.fromEntries(await Promise.all(entries));
  }
  return fields(shared.client, await explained(record));
}
