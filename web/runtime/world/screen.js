// What scripts ask to have shown, and the player's settings. It is kept as data, for a client to draw.

import { normalize } from "../ssl.js";
import { isObject } from "./state.js";

const MESSAGES_KEPT = 300;

/** @type {(world: import("./state.js").World, message: import("./state.js").World["messages"][0]) => void} */
function keep({ messages }, message) {
  if (messages.push(message) > MESSAGES_KEPT) messages.shift();
}

/** @type {(world: import("./state.js").World, key: unknown) => string | number | undefined} */
function iniValue({ preferences }, key) {
  return Object.entries(preferences.ini).find(([known]) => known.toLowerCase() === String(key).toLowerCase())?.[1];
}

/** @type {(field: string, value: (given: any) => unknown) => (this: import("../ssl.js").Script, given: any) => void} */
const setting = (field, value) =>
  function (given) {
    this.$world.screen[field] = value(given);
  };

/** @type {import("../engine.js").Functions} */
export const screenFunctions = {
  display_msg(text) {
    keep(this.$world, { text: String(normalize(text)) });
  },
  float_msg(over, text) {
    if (isObject(over) && typeof text === "string" && text !== "") keep(this.$world, { text, over });
  },
  /** The game drops these too, unless its debug log is on. */
  debug_msg() {},

  set_light_level: setting("lightLevel", (level) => level),
  gfade_out: setting("isFaded", () => true),
  gfade_in: setting("isFaded", () => false),
  game_ui_disable: setting("isInterfaceOff", () => true),
  game_ui_enable: setting("isInterfaceOff", () => false),
  gdialog_set_barter_mod: setting("barterModifier", (modifier) => modifier),
  game_ui_is_disabled() {
    return this.$world.screen.isInterfaceOff;
  },

  difficulty_level() {
    return this.$world.preferences.gameDifficulty;
  },
  combat_difficulty() {
    return this.$world.preferences.combatDifficulty;
  },
  /** As with sfall, a setting that is not there is -1. */
  get_ini_setting(key) {
    return parseInt(String(iniValue(this.$world, key) ?? -1)) | 0;
  },
  get_ini_string(key) {
    return String(iniValue(this.$world, key) ?? "");
  },
};
