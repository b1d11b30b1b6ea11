// Messages by number.

import { normalizeKey } from "../client/resolve.js";
import { checked } from "./arguments.js";
import { andThen } from "./instance.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./assets.js").Message} Message */
/** @typedef {import("./assets.js").Assets} Assets */
/** @typedef {{dialog?: number[], game?: number[], extra?: string[]}} NamedFiles */

/** In the order of sfall's numbers. */
const GAME_FILES = `combat combatai scrname misc custom inventry item lsgame map options perk pipboy quests proto script
skill skilldex stat trait worldmap editor`.split(/\s/);
const PROTO_FILES = ["pro_item", "pro_crit", "pro_scen", "pro_wall", "pro_tile", "pro_misc"];
const FIRST_PROTO_FILE = 0x1000;
const FIRST_EXTRA_FILE = 0x3000;
const [STAT_GENDER, FEMALE] = [34, 1];

/** The list and number that stand for the "done" option. */
export const DONE = -2;
/** The list and number of an option with no words. */
export const BLANK = -1;
const [OPTIONS_FILE, DONE_MESSAGE, GO_ON_MESSAGE] = ["game/proto", 650, 655];

/** @type {(text: string) => Message} */
export const unvoiced = (text) => ({ text, audio: "" });

/** @type {(assets: Assets, list: number) => string | undefined} */
function gameFile(assets, list) {
  const name = GAME_FILES[list] ?? PROTO_FILES[list - FIRST_PROTO_FILE];
  return name ? `game/${name}` : (assets.listedFiles.get(list) ?? assets.extraFiles[list - FIRST_EXTRA_FILE]);
}

/** @param {string} name As a script writes it. */
const extraFile = (name) => `game/${normalizeKey(name).replace(/\.msg$/, "")}`;

/**
 * Loads the message file of a script's own name, and those that its module names.
 * @type {(assets: Assets, key: string, named?: NamedFiles) => Promise<unknown>}
 */
export function prepareMessages(assets, key, { dialog = [], game = [], extra = [] } = {}) {
  const own = key.replace(/^scripts\/(.*)\.int$/, "dialog/$1");
  // The game has the listed files from its start, so a script may work out their numbers.
  const files = [
    own,
    ...assets.listedFiles.values(),
    ...game.map((list) => gameFile(assets, list)),
    ...extra.map(extraFile),
  ];
  return Promise.all([assets.prepare(files), assets.prepareLists(dialog)]);
}

/** @type {(script: Script, file: string | undefined, number: number, list: number) => Message} */
function lookUp(script, file, number, list) {
  const message = file && script.$assets.message(file, number, () => script.$isFemale());
  if (message) return message;
  script.$warn(`there is no message ${number} in ${file ? `${file}.msg` : `list ${list}, which names no file`}`);
  return unvoiced("Error");
}

/** @type {(script: Script, list: number, number: number) => Message} */
export function scriptMessage(script, list, number) {
  if (list === number && (list === 0 || list === BLANK)) return unvoiced("");
  if (list === number && list === DONE) return script.$assets.message(OPTIONS_FILE, DONE_MESSAGE) ?? unvoiced("[Done]");
  return lookUp(script, script.$assets.dialogFile(list), number, list);
}

/** @type {(script: Script) => Message} */
export const goOnMessage = (script) => script.$assets.message(OPTIONS_FILE, GO_ON_MESSAGE) ?? unvoiced("[Go on]");

/**
 * A turn of a conversation can wait for its files, so it may name them in any way.
 * @type {(script: Script, lines: {list: number}[]) => unknown}
 */
export function prepareLines({ $assets: assets }, lines) {
  const lists = lines.map(({ list }) => list);
  const hasStockOption = lists.includes(DONE) || lists.includes(BLANK);
  return andThen(assets.prepareLists(lists), () => hasStockOption && assets.prepare([OPTIONS_FILE]));
}

/** @type {import("./engine.js").Functions} */
export const messageFunctions = {
  $setLanguage(language) {
    return this.$assets.setLanguage(language);
  },

  /** Whether the player gets the lines of `dialog_female`. */
  $isFemale() {
    return this.$has("get_critter_stat") && this.get_critter_stat(this.dude_obj(), STAT_GENDER) === FEMALE;
  },

  /** Loads message files, named as `game/misc`, before a script asks for them. */
  async $loadMessages(...files) {
    await this.$assets.prepare(files.map(normalizeKey));
  },

  message_str(list, number) {
    return number < 0 ? "Error" : scriptMessage(this, list, number).text;
  },

  ...checked({
    message_str_game: [
      "ii",
      0,
      function (list, number) {
        return lookUp(this, gameFile(this.$assets, list), number, list).text;
      },
    ],
    add_extra_msg_file: [
      "sI",
      -1,
      function (fileName) {
        const name = extraFile(fileName);
        const { extraFiles } = this.$assets;
        if (!this.$assets.has(name)) return -2;
        if (!extraFiles.includes(name)) extraFiles.push(name);
        return FIRST_EXTRA_FILE + extraFiles.indexOf(name);
      },
    ],
  }),
};
