// Prototypes by pid. An engine function cannot wait for one, so it does without one that has not arrived.

import { FOLDERS, normalizeKey } from "../../client/resolve.js";
import { andThen } from "../instance.js";

export const ITEM_SUBTYPES = ["armor", "container", "drug", "weapon", "ammo", "misc", "key"];
const SCENERY_SUBTYPES = ["door", "stairs", "elevator", "ladder_up", "ladder_down", "generic"];
const TEXT_FILES = ["pro_item", "pro_crit", "pro_scen", "pro_wall", "pro_tile", "pro_misc"].map(
  (name) => `game/${name}`,
);
export const NAME_FILES = ["game/scrname", ...TEXT_FILES.slice(0, 3)];
const [NAME, DESCRIPTION, WEAPON_RANGE] = [1, 2, 555];

const COMMON = "pid - - fid light_radius light_intensity flags extended_flags script_id";
/** For each type of object, the field that each number of `proto_data` stands for. */
const MEMBERS = [
  `${COMMON} subtype - material size weight cost inventory_fid`,
  `${COMMON} - head_fid body_type`,
  `${COMMON} subtype - material`,
  `${COMMON} material`,
  "",
  COMMON,
].map((names) => names.split(" "));

export class Prototypes {
  /** @type {Map<string, any>} JSON, nothing for a file that no layer has, or a promise of either. */
  #files = new Map();
  #assets;

  /** @param {import("../assets.js").Assets} assets */
  constructor(assets) {
    this.#assets = assets;
  }

  /** @param {string} key */
  #file(key) {
    if (!this.#files.has(key)) {
      const keep = (/** @type {unknown} */ json) => (this.#files.set(key, json), json);
      const loaded = andThen(this.#assets.load(key), keep);
      this.#files.set(key, loaded?.catch?.(() => void this.#files.delete(key)) ?? loaded);
    }
    return this.#files.get(key);
  }

  /**
   * Gives a promise only if there is something to wait for.
   * @param {number} pid
   */
  load(pid) {
    const [folder, number] = [FOLDERS[pid >>> 24], pid & 0xff_ffff];
    if (pid >>> 24 >= MEMBERS.length || number === 0) return undefined;
    return andThen(this.#file(`proto/${folder}/${folder}.lst`), (list) => {
      const name = list?.names?.[number - 1] || `${String(number).padStart(8, "0")}.pro`;
      return andThen(this.#file(normalizeKey(`proto/${folder}/${name}`)), (file) => file && Object.values(file)[0]);
    });
  }

  /** @param {number} pid */
  get(pid) {
    const prototype = this.load(pid);
    return prototype instanceof Promise ? undefined : prototype;
  }

  /** @param {string[]} keys */
  forget(keys) {
    for (const key of keys) this.#files.delete(key);
  }
}

/**
 * A prototype's name, or with `offset` 1 its description, in the engine's language.
 * @type {(script: import("../ssl.js").Script, pid: number, offset?: number) => string}
 */
export function prototypeText(script, pid, offset = 0) {
  const number = script.$world.prototypes.get(pid)?.message_id ?? (pid & 0xff_ffff) * 100;
  const file = TEXT_FILES[pid >>> 24];
  return (file && script.$assets.message(file, number + offset)?.text) ?? "";
}

/** @type {import("../engine.js").Functions} */
export const prototypeFunctions = {
  /** Loads prototypes before a script asks for them. */
  async $loadPrototypes(/** @type {number[]} */ pids) {
    await Promise.all([...new Set(pids)].map((pid) => this.$world.prototypes.load(pid)));
  },

  proto_data(pid, member) {
    if (member === NAME || member === DESCRIPTION) return prototypeText(this, pid, member - NAME);
    const [prototype, field] = [this.$world.prototypes.get(pid), MEMBERS[pid >>> 24]?.[member]];
    if (member === WEAPON_RANGE) return prototype?.weapon?.primary_range ?? 0;
    if (field === "subtype" && prototype)
      return (pid >>> 24 === 0 ? ITEM_SUBTYPES : SCENERY_SUBTYPES).indexOf(prototype.subtype);
    return prototype?.[field] ?? 0;
  },
};
