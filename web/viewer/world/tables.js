// How each of the world's tables is laid out as rows.

import { loadIfThere, messageMention } from "../shell/mentions.js";
import { usualLanguage } from "../shell/names.js";
import { h } from "../ui/dom.js";
import { section } from "../ui/widgets.js";
import { moversOf } from "../uses/movers.js";
import { artIn, messageIn } from "./meanings.js";

/** @import { AreaTable, Holodisk, Quest, TauntRange, WorldMapTable } from "../../client/types.js" */
/** @typedef {import("../shell/context.js").Context} Context */

/**
 * @typedef {object} Layout
 * @property {string} noun
 * @property {(table: any) => Record<string, any>[]} records
 * @property {string} [id] This field names a row in the URL. Without it, the row's position does.
 * @property {Record<string, string>} columns Each field has its width. The first heads the panel, which has all fields.
 * @property {import("./meanings.js").Meanings} [meanings]
 * @property {string} [family] The index takes a row as this word, a colon and the row's name.
 * @property {boolean} [isTitled] The first column is plain text, so that a click on it opens the panel.
 * @property {(context: Context, record: any) => Promise<import("../ui/dom.js").Child>} [more] It ends the panel.
 */

const [NARROW, MEDIUM, WIDE] = ["96px", "minmax(140px, 1fr)", "minmax(200px, 2fr)"];
const [EDITOR_TEXT, PIPBOY_TEXT] = [messageIn("game/editor.msg"), messageIn("game/pipboy.msg")];
const HIT_PLACES = ["head", "left_arm", "right_arm", "torso", "right_leg", "left_leg", "eyes", "groin"];
const TAUNTS = ["run", "move", "attack", "miss", ...HIT_PLACES.map((place) => `hit_${place}`)];
/** The game reads no further into a holodisk. */
const MOST_HOLODISK_LINES = 500;

/** @type {(shared: import("../shell/context.js").Shared, range: TauntRange) => Promise<import("../ui/words.js").Words>} */
const tauntWords = async (shared, { first, last }) =>
  last < first ? [] : [`${first}–${last}: `, await messageMention(shared, "game/combatai.msg", first)];

/** @type {(context: Context, holodisk: Holodisk) => Promise<HTMLElement | false>} */
async function holodiskText(context, { text_message: first }) {
  const messages = await loadIfThere(context, `text/${usualLanguage(context.client)}/game/pipboy.msg`);
  const lines = [];
  for (let number = first; number < first + MOST_HOLODISK_LINES; number++) {
    const text = messages?.[number]?.text;
    if (text === undefined || text === "**END-DISK**") break;
    lines.push(text === "**END-PAR**" ? "" : text);
  }
  return lines.length > 0 && section("Text", h("p", { class: "words" }, lines.join("\n")));
}

/** @type {(quest: Quest, value: number) => string} The Pip-Boy leaves out a quest that is not shown, even if it is complete. */
const questStage = ({ shown_from, completed_from }, value) =>
  value < shown_from ? "hidden" : value < completed_from ? "shown" : "completed";

/** @param {WorldMapTable} world */
const groupsOf = ({ groups, tables }) =>
  groups.map((group) => {
    const users = tables.filter(({ encounters }) =>
      encounters.some(({ parties }) => parties.some((party) => party.group === group.name)),
    );
    return { ...group, tables: users.map(({ name }) => name) };
  });

/** @satisfies {Record<string, Layout>} */
export const LAYOUTS = {
  quests: {
    noun: "quest",
    records: ({ quests }) => quests,
    columns: {
      description_message: WIDE,
      location_message: MEDIUM,
      global: WIDE,
      shown_from: NARROW,
      completed_from: NARROW,
    },
    meanings: { location_message: messageIn("game/map.msg"), description_message: messageIn("game/quests.msg") },
    isTitled: true,
    more: (context, quest) => moversOf(context, quest.global, (value) => questStage(quest, value)),
  },
  packets: {
    noun: "packet",
    records: ({ packets }) => [...packets].sort((a, b) => a.number - b.number),
    id: "number",
    family: "ai",
    columns: {
      name: MEDIUM,
      aggression: NARROW,
      min_to_hit: NARROW,
      min_hp: NARROW,
      disposition: MEDIUM,
      best_weapon: MEDIUM,
      run_away_mode: MEDIUM,
    },
    meanings: Object.fromEntries(TAUNTS.map((name) => [name, tauntWords])),
  },
  party: {
    noun: "member",
    records: ({ members }) => members,
    columns: { pid: MEDIUM, level_minimum: NARROW, level_up_every: NARROW, level_pids: WIDE, best_weapon: WIDE },
  },
  areas: {
    noun: "area",
    family: "area",
    records: (/** @type {AreaTable} */ { areas }) =>
      areas.map(({ name_message, ...rest }, area) => ({ area, shown_as: name_message, ...rest, name: undefined })),
    columns: { area: MEDIUM, shown_as: MEDIUM, size: NARROW, known: NARROW, entrances: "minmax(300px, 3fr)" },
    meanings: { shown_as: messageIn("game/map.msg") },
  },
  maps: {
    noun: "map",
    family: "map",
    records: ({ maps }) => maps,
    columns: { name: MEDIUM, key: MEDIUM, music: MEDIUM, ambient_sounds: WIDE, saved: NARROW },
  },
  encounters: {
    noun: "encounter",
    records: (/** @type {WorldMapTable} */ { tables }) =>
      tables.flatMap(({ name, maps, encounters }) =>
        encounters.map((encounter) => ({ table: name, ...encounter, maps: encounter.map ? undefined : maps })),
      ),
    columns: { message: WIDE, table: MEDIUM, weight: NARROW, parties: WIDE, conditions: WIDE },
    meanings: { message: messageIn("game/worldmap.msg") },
  },
  groups: {
    noun: "group",
    records: groupsOf,
    id: "name",
    columns: { formation: "130px", members: "minmax(300px, 5fr)" },
  },
  terrains: {
    noun: "terrain",
    records: (/** @type {WorldMapTable} */ { terrains }) =>
      terrains.map(({ name, ...rest }) => ({ terrain: name, ...rest })),
    columns: { terrain: MEDIUM, difficulty: NARROW, maps: "minmax(300px, 5fr)" },
  },
  holodisks: {
    noun: "holodisk",
    records: ({ holodisks }) => holodisks,
    columns: { name_message: WIDE, global: WIDE, text_message: WIDE },
    meanings: { name_message: PIPBOY_TEXT, text_message: PIPBOY_TEXT },
    more: holodiskText,
  },
  karma: {
    noun: "title",
    records: ({ titles }) => titles,
    columns: { name_message: MEDIUM, global: MEDIUM, art_index: MEDIUM, description_message: WIDE },
    meanings: { name_message: EDITOR_TEXT, description_message: EDITOR_TEXT, art_index: artIn("skilldex") },
  },
  reputations: {
    noun: "reputation",
    records: ({ reputations }) => reputations,
    columns: { name_message: MEDIUM, min_karma: MEDIUM },
    meanings: { name_message: EDITOR_TEXT },
  },
  endings: {
    noun: "slide",
    records: ({ slides }) => slides,
    columns: { narration: MEDIUM, global: WIDE, value: NARROW, art_index: MEDIUM },
    more: (context, slide) => moversOf(context, slide.global, (value) => (value === slide.value ? "this slide" : "")),
  },
  deaths: {
    noun: "narration",
    records: ({ deaths }) => deaths,
    columns: { narration: MEDIUM, weight: NARROW, min_level: NARROW, global: WIDE, below: NARROW },
  },
  sounds: {
    noun: "sound",
    records: ({ sounds }) => sounds ?? [],
    columns: { sound: MEDIUM, decoded_size: MEDIUM, file_size: MEDIUM },
  },
};
