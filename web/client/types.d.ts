// Generated from the Rust types by `node tools/generate-types.js`. Do not edit.

export type Compression = "fast" | "small";
/**
 * Whose INI dialect to read and write.
 */
export type IniGame = "eldritch" | "zeta";
/**
 * What to make of a number or bool where an expression belongs.
 */
export type LiteralForExpression = "error" | "warning";
export type MacroBody = string | number | boolean;
export type Select = "all" | "listed";
/**
 * The five lists, in file order.
 */
export type ScriptType = "system" | "spatial" | "timed" | "item" | "critter";
/**
 * What `inspect --format json` prints for a prototype, and `encode` reads.
 */
export type EditableProto = EditableProto1 & EditableProto2;
export type EditableProto1 =
  | (Item & {
      type: "item";
    })
  | (Critter & {
      type: "critter";
    })
  | (Scenery & {
      type: "scenery";
    })
  | (Wall & {
      type: "wall";
    })
  | (Tile & {
      type: "tile";
    })
  | (Common & {
      type: "misc";
    });
/**
 * The fields that all types but tiles begin with.
 */
export type Item = Item1 & Item2;
export type Item1 =
  | {
      armor: Armor;
    }
  | {
      container: Container;
    }
  | {
      drug: Drug;
    }
  | {
      weapon: Weapon;
    }
  | {
      ammo: Ammo;
    }
  | {
      misc: MiscItem;
    }
  | {
      key: Key;
    };
/**
 * The fields that all types but tiles begin with.
 */
export type Scenery = Scenery1 & Scenery2;
export type Scenery1 =
  | {
      door: Door;
    }
  | {
      stairs: Stairs;
    }
  | {
      elevator: Elevator;
    }
  | {
      ladder_up: Ladder;
    }
  | {
      ladder_down: Ladder;
    }
  | {
      generic: Generic;
    };
export type BuildEvent =
  | {
      code: string;
      column?: number;
      file?: string;
      line?: number;
      message: string;
      notes: string[];
      offset?: number;
      severity: Severity;
      type: "diagnostic";
    }
  | {
      /**
       * The manifest's entries for `changed`; in the event stream only.
       */
      assets?: {
        [k: string]: ManifestEntry;
      };
      built: number;
      cached: number;
      changed: string[];
      failed: number;
      /**
       * Files in the layers that nothing is made from.
       */
      ignored: number;
      /**
       * References to things that are in no layer.
       */
      missing: number;
      ms: number;
      removed: string[];
      type: "built";
    }
  | {
      type: "ready";
      url?: string;
    }
  | {
      type: "reset";
    };
export type Severity = "error" | "warning";
/**
 * The record's tail, by what it means.
 */
export type ObjectData =
  | {
      action_points: number;
      ai_packet: number;
      combat_results: number;
      damage_last_turn: number;
      hit_points: number;
      last_attacker: number;
      maneuver: number;
      poison: number;
      radiation: number;
      team: number;
    }
  | {
      ammo_count: number;
      ammo_pid: number;
    }
  | {
      rounds: number;
    }
  | {
      charges: number;
    }
  | {
      key_code: number;
    }
  | {
      open_flags: number;
    }
  | {
      destination: Place | null;
      destination_map: number | null;
    }
  | {
      elevator_type: number;
      level: number;
    }
  | {
      elevation: number;
      map: number;
      rotation: number;
      tile: number;
    }
  | {
      words: number[];
    };
/**
 * What kind of item or scenery a prototype is. It decides the length of a map's record.
 */
export type Subtype =
  | "armor"
  | "container"
  | "drug"
  | "weapon"
  | "ammo"
  | "misc"
  | "key"
  | "door"
  | "stairs"
  | "elevator"
  | "ladder_up"
  | "ladder_down"
  | "generic";
/**
 * The top byte of a pid.
 */
export type ObjectType = "item" | "critter" | "scenery" | "wall" | "tile" | "misc";
/**
 * This interface was referenced by `Protos`'s JSON-Schema definition
 * via the `patternProperty` "^-?\d+$".
 */
export type Proto = Proto1 & Proto2;
export type Proto1 =
  | (Item & {
      type: "item";
    })
  | (Critter & {
      type: "critter";
    })
  | (Scenery & {
      type: "scenery";
    })
  | (Wall & {
      type: "wall";
    })
  | (Tile & {
      type: "tile";
    })
  | (Common & {
      type: "misc";
    });
/**
 * The key of a sprite; null when the fid is none or no layer has the list that names it.
 */
export type ArtKey = string | null;
export type ReactionValue = boolean | number | string;
/**
 * A number, or where to find a number or objects.
 */
export type SockMonkeyOperand = number | SockMonkeyPlace;
export type SockMonkeyQuantifier = "every" | "any";

/**
 * Each type by the name of its schema, which for an asset's `file` is the asset's kind.
 */
export interface Shapes {
  blocks: Blocks;
  config: ConfigToml;
  "editable-map": EditableMap;
  "editable-proto": EditableProto;
  event: BuildEvent;
  font: Font;
  list: List;
  manifest: Manifest;
  map: GameMap;
  palette: Palette;
  proto: Protos;
  reactions: Reactions;
  "sock-monkey": SockMonkey;
  "sock-monkey-lists": SockMonkeyLists;
  sprite: Sheet;
  text: Messages;
  vars: Vars;
}
/**
 * One file of command blocks.
 */
export interface Blocks {
  /**
   * Each block's commands, by its type and then its name.
   */
  blocks: {
    [k: string]: {
      [k: string]: BlockCommand[];
    };
  };
  version: number;
}
export interface BlockCommand {
  /**
   * In the source, from 1.
   */
  line: number;
  name: string;
  parameters: string[];
}
export interface ConfigToml {
  atlas?: Atlas;
  blocks?: BlocksSection;
  diagnostics?: Diagnostics;
  /**
   * Code pages, by language folder or by glob.
   */
  encodings?: {
    [k: string]: string;
  };
  /**
   * Globs over paths in a layer.
   */
  exclude?: string[];
  export?: ExportSection;
  game?: GameSection;
  /**
   * A game folder, read in the engine's load order.
   */
  install?: string;
  /**
   * Where names and descriptions come from.
   */
  language?: string;
  /**
   * Folders or DAT archives, lowest priority first, all above the install.
   */
  layers?: string[];
  names?: NamesSection;
  /**
   * The output folder.
   */
  out?: string;
  /**
   * A file in the layers, else a path.
   */
  palette?: string;
  /**
   * Globs of other files to publish as they are.
   */
  passthrough?: string[];
  reactions?: ReactionsSection;
  scripts?: Scripts;
  server?: Server;
  sock_monkey?: SockMonkeySection;
}
export interface Atlas {
  compression?: Compression;
  /**
   * The largest side of a page.
   */
  max_size?: number;
}
export interface BlocksSection {
  commands?: {
    [k: string]: unknown;
  };
}
export interface Diagnostics {
  /**
   * Codes of warnings to hide.
   */
  allow?: string[];
  /**
   * Codes of warnings to count as errors.
   */
  deny?: string[];
}
export interface ExportSection {
  darkfo?: string;
  rgba?: boolean;
  tiled?: boolean;
}
export interface GameSection {
  archive?: string;
  exclude?: string[];
  folder?: string;
  layers?: string[];
}
export interface NamesSection {
  folder?: string;
  headers?: string[];
}
export interface ReactionsSection {
  dictionary?: string[];
  game?: IniGame;
  literal_for_expression?: LiteralForExpression;
  signatures?: {
    [k: string]: string[];
  };
  tags?: {
    [k: string]: string;
  };
}
export interface Scripts {
  /**
   * Macros.
   */
  define?: {
    [k: string]: MacroBody;
  };
  /**
   * The code page of strings.
   */
  encoding?: string;
  /**
   * Folders searched for headers.
   */
  include?: string[];
  /**
   * sslc's `-O`.
   */
  optimize?: number;
  select?: Select;
  /**
   * sslc's `-s`.
   */
  short_circuit?: boolean;
}
export interface Server {
  /**
   * Host names, beyond loopback, that the server answers to.
   */
  hosts?: string[];
  /**
   * Web origins, beyond loopback, that may read.
   */
  origins?: string[];
}
export interface SockMonkeySection {
  lists?: {
    [k: string]: string;
  };
}
/**
 * What `inspect --format json` prints for a map, and `encode` reads.
 */
export interface EditableMap {
  darkness: number;
  /**
   * @minItems 3
   * @maxItems 3
   */
  elevations: [EditableElevation, EditableElevation, EditableElevation];
  format: "map";
  global_vars: number[];
  id: number;
  last_visit_time: number;
  leftovers?: MapLeftovers;
  local_vars: number[];
  /**
   * 19 for Fallout 1, 20 for Fallout 2.
   */
  map_version: number;
  /**
   * At most 15 characters.
   */
  name: string;
  saved_game: boolean;
  /**
   * 0-based line of `scripts.lst`.
   */
  script_index: number | null;
  scripts: EditableScript[];
  start: EditableStart;
  /**
   * Of this JSON's shape.
   */
  version: number;
}
export interface EditableElevation {
  /**
   * 10,000 lines of `tiles.lst`, by `row * 100 + column`; 1 is blank. Null if the elevation is absent.
   */
  floor: number[] | null;
  /**
   * By square, for those that have any.
   */
  floor_flags?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: number;
  };
  objects: EditableObject[];
  roof: number[] | null;
  roof_flags?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: number;
  };
}
export interface EditableObject {
  data?: EditableData;
  /**
   * Lock and jam flags; for a critter, its reaction to the player.
   */
  data_flags?: number;
  fid: number;
  flags: number;
  frame?: number;
  /**
   * Need not be unique. Without one, the object gets a free one below 18000.
   */
  id?: number;
  inventory?: EditableObject[];
  leftovers?: ObjectLeftovers;
  light_intensity?: number;
  light_radius?: number;
  pid: number;
  /**
   * Only in an inventory, where it is 1 if left out.
   */
  quantity?: number;
  rotation: number;
  /**
   * A copy of that script's own, which is the one that counts.
   */
  script_index?: number;
  /**
   * Names one of the map's `scripts`.
   */
  sid?: number;
  /**
   * The hex, `row * 200 + column`; usually -1 in an inventory.
   */
  tile: number;
  /**
   * With `y`, pixels from the centre of the hex.
   */
  x?: number;
  y?: number;
}
/**
 * Numbers by name. Where the meaning depends on the prototype, the one field is `words`.
 */
export interface EditableData {
  [k: string]: number | number[];
}
/**
 * What the game works out afresh. Deleting it is harmless.
 */
export interface ObjectLeftovers {
  capacity?: number;
  combat_id?: number;
  elevation?: number;
  /**
   * The editor's debug build left a fill pattern where it set no `data_flags`.
   */
  filled?: boolean;
  outline?: number;
  pointer?: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  screen?: [number, number];
  /**
   * The record had values out of range in the file, and is written unchecked.
   */
  unchecked?: boolean;
}
/**
 * Bytes that the game never uses. Deleting them is harmless.
 */
export interface MapLeftovers {
  after_name?: string;
  flags?: number;
  no_global_vars?: number;
  no_local_vars?: number;
  no_script?: number;
  /**
   * The stored total and the true one, where they differed.
   *
   * @minItems 2
   * @maxItems 2
   */
  object_total?: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  reserved?: [
    [
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
    ],
    [
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
      number,
    ],
  ];
  /**
   * By script type.
   */
  script_padding?: {
    [k: string]: ScriptPadding;
  };
  trailing?: string;
  /**
   * The name or the start was out of range in the file, and is written unchecked.
   */
  unchecked?: boolean;
}
/**
 * What one list holds besides its scripts.
 */
export interface ScriptPadding {
  /**
   * The list's count and then each extent's, where they are not the usual ones.
   */
  counts?: number[];
  /**
   * The junk word of each extent.
   */
  pointers?: number[];
  /**
   * The unused slots.
   */
  slots?: string[];
}
export interface EditableScript {
  elevation?: number;
  flags: number;
  leftovers?: ScriptLeftovers;
  local_var_count: number;
  /**
   * Where its variables start in `local_vars`; left out while it has none there.
   */
  local_var_offset?: number;
  /**
   * The `id` of the object that has it.
   */
  owner_id: number;
  radius?: number;
  rotation?: number;
  /**
   * 0-based line of `scripts.lst`.
   */
  script_index: number;
  /**
   * Its top byte is the type's number: 0 system, 1 spatial, 2 timed, 3 item, 4 critter.
   */
  sid: number;
  /**
   * With `elevation` and `radius`, where a spatial script lies.
   */
  tile?: number;
  /**
   * Of a timed script.
   */
  time?: number;
  type: ScriptType;
}
/**
 * The state of its last run. Deleting it is harmless.
 */
export interface ScriptLeftovers {
  /**
   * @minItems 10
   * @maxItems 10
   */
  state?: [number, number, number, number, number, number, number, number, number, number];
  /**
   * The record had values out of range in the file, and is written unchecked.
   */
  unchecked?: boolean;
}
export interface EditableStart {
  elevation: number;
  rotation: number;
  tile: number;
}
export interface Armor {
  armor_class: number;
  damage_resistance: ByDamageType;
  damage_threshold: ByDamageType;
  female_fid: number;
  male_fid: number;
  perk: number;
}
export interface ByDamageType {
  electrical: number;
  emp: number;
  explosion: number;
  fire: number;
  laser: number;
  normal: number;
  plasma: number;
}
export interface Container {
  max_size: number;
  open_flags: number;
}
export interface Drug {
  addiction_chance: number;
  /**
   * @minItems 3
   * @maxItems 3
   */
  amounts: [number, number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  delayed_effects: [DelayedEffect, DelayedEffect];
  /**
   * -1 is none. -2 first makes the first two amounts a random range for the second stat.
   *
   * @minItems 3
   * @maxItems 3
   */
  stats: [number, number, number];
  withdrawal_onset: number;
  withdrawal_perk: number;
}
export interface DelayedEffect {
  /**
   * @minItems 3
   * @maxItems 3
   */
  amounts: [number, number, number];
  /**
   * In game minutes.
   */
  delay: number;
}
export interface Weapon {
  ammo_capacity: number;
  ammo_pid: number;
  animation_code: number;
  burst_rounds: number;
  caliber: number;
  critical_failure_table: number;
  damage_type: number;
  max_damage: number;
  min_damage: number;
  min_strength: number;
  perk: number;
  primary_ap_cost: number;
  primary_range: number;
  projectile_pid: number;
  secondary_ap_cost: number;
  secondary_range: number;
  sound_code: number;
}
export interface Ammo {
  armor_class_modifier: number;
  caliber: number;
  damage_divisor: number;
  damage_multiplier: number;
  damage_resistance_modifier: number;
  quantity: number;
}
export interface MiscItem {
  charges: number;
  power_pid: number;
  power_type: number;
}
export interface Key {
  key_code: number;
}
export interface Item2 {
  cost: number;
  extended_flags: number;
  flags: number;
  inventory_fid: number;
  /**
   * 65536 is full brightness.
   */
  light_intensity: number;
  /**
   * In hexes.
   */
  light_radius: number;
  material: number;
  script_id: number;
  size: number;
  /**
   * One byte, which puts what follows off word alignment.
   */
  sound_id: number;
  /**
   * In pounds.
   */
  weight: number;
}
/**
 * The fields that all types but tiles begin with.
 */
export interface Critter {
  ai_packet: number;
  base_stats: Stats;
  body_type: number;
  bonus_stats: Stats;
  critter_flags: number;
  /**
   * Absent from Fallout 1's critters, which deal normal damage.
   */
  damage_type: number | null;
  experience: number;
  extended_flags: number;
  flags: number;
  head_fid: number;
  kill_type: number;
  /**
   * 65536 is full brightness.
   */
  light_intensity: number;
  /**
   * In hexes.
   */
  light_radius: number;
  script_id: number;
  skills: Skills;
  team: number;
}
export interface Stats {
  age: number;
  agility: number;
  armor_class: number;
  better_criticals: number;
  carry_weight: number;
  charisma: number;
  critical_chance: number;
  damage_resistance: ByDamageType;
  damage_threshold: ByDamageType;
  endurance: number;
  gender: number;
  healing_rate: number;
  intelligence: number;
  luck: number;
  max_action_points: number;
  max_hit_points: number;
  melee_damage: number;
  perception: number;
  poison_resistance: number;
  radiation_resistance: number;
  sequence: number;
  strength: number;
  unarmed_damage: number;
}
export interface Skills {
  barter: number;
  big_guns: number;
  doctor: number;
  energy_weapons: number;
  first_aid: number;
  gambling: number;
  lockpick: number;
  melee_weapons: number;
  outdoorsman: number;
  repair: number;
  science: number;
  small_guns: number;
  sneak: number;
  speech: number;
  steal: number;
  throwing: number;
  traps: number;
  unarmed: number;
}
export interface Door {
  key_code: number;
  open_flags: number;
}
export interface Stairs {
  /**
   * A packed hex, rotation and elevation.
   */
  destination: number;
  destination_map: number;
}
export interface Elevator {
  elevator_type: number;
  level: number;
}
export interface Ladder {
  /**
   * A packed hex, rotation and elevation.
   */
  destination: number;
}
export interface Generic {
  /**
   * The engine reads this word and does nothing with it.
   */
  unused: number;
}
export interface Scenery2 {
  extended_flags: number;
  flags: number;
  /**
   * 65536 is full brightness.
   */
  light_intensity: number;
  /**
   * In hexes.
   */
  light_radius: number;
  material: number;
  script_id: number;
  sound_id: number;
}
/**
 * The fields that all types but tiles begin with.
 */
export interface Wall {
  extended_flags: number;
  flags: number;
  /**
   * 65536 is full brightness.
   */
  light_intensity: number;
  /**
   * In hexes.
   */
  light_radius: number;
  material: number;
  /**
   * -1, or `list << 24 | line of scripts.lst`, 0-based.
   */
  script_id: number;
}
export interface Tile {
  extended_flags: number;
  flags: number;
  material: number;
  script_id: number;
}
/**
 * The fields that all types but tiles begin with.
 */
export interface Common {
  extended_flags: number;
  flags: number;
  /**
   * 65536 is full brightness.
   */
  light_intensity: number;
  /**
   * In hexes.
   */
  light_radius: number;
}
export interface EditableProto2 {
  fid: number;
  format: "pro";
  /**
   * The entry of the name in the type's message file; the description is the next.
   */
  message_id: number;
  pid: number;
  trailing?: number[];
  /**
   * Of this JSON's shape.
   */
  version: number;
}
/**
 * An entry as the manifest lists it.
 */
export interface ManifestEntry {
  /**
   * The other files that belong to it.
   */
  assets: string[];
  /**
   * What to load, from `out/`.
   */
  file: string;
  /**
   * The keys that it refers to, whether or not any layer has them.
   */
  imports: string[];
  kind: string;
  /**
   * The source is broken now, and this is its last good output.
   */
  stale?: boolean;
}
/**
 * BMFont's metrics, as JSON.
 */
export interface Font {
  chars: FontChar[];
  common: FontCommon;
  info: FontInfo;
  /**
   * Relative to this file. Glyphs are white, with their coverage as alpha.
   *
   * @minItems 1
   * @maxItems 1
   */
  pages: [string];
}
export interface FontChar {
  chnl: number;
  /**
   * The byte that stands for it in the game's text.
   */
  code: number;
  height: number;
  /**
   * The Unicode character.
   */
  id: number;
  page: number;
  width: number;
  x: number;
  xadvance: number;
  xoffset: number;
  y: number;
  yoffset: number;
}
export interface FontCommon {
  base: number;
  lineHeight: number;
  pages: number;
  scaleH: number;
  scaleW: number;
}
export interface FontInfo {
  /**
   * The font's key.
   */
  face: string;
  size: number;
}
/**
 * An LST file. A thing's number is its position here.
 */
export interface List {
  /**
   * In `critters.lst`: the line whose art stands in for some of this one's animations.
   */
  aliases?: (number | null)[];
  lines: string[];
  /**
   * In `scripts.lst`: how many local variables each script has.
   */
  local_vars?: number[];
  /**
   * The name on each line in lower case, as the engine reads this list; empty if it has none.
   */
  names?: string[];
}
/**
 * `manifest.json`: the one name that a client needs.
 */
export interface Manifest {
  /**
   * By key: the path that the game asks for, in lower case with `/`.
   */
  assets: {
    [k: string]: ManifestEntry;
  };
  version: 1;
}
export interface GameMap {
  darkness: number;
  /**
   * @minItems 3
   * @maxItems 3
   */
  elevations: [Elevation, Elevation, Elevation];
  global_vars: number[];
  id: number;
  local_vars: number[];
  /**
   * As stored in the file; it need not match the key.
   */
  name: string;
  saved_game: boolean;
  script: string | null;
  /**
   * 0-based, like every `script_index`.
   */
  script_index: number | null;
  scripts: MapScript[];
  start: MapStart;
  /**
   * The art key of each tile number in use, but for the blank one.
   */
  tile_art: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: string | null;
  };
  /**
   * 19 for Fallout 1, 20 for Fallout 2.
   */
  version: number;
}
export interface Elevation {
  /**
   * 10,000 lines of `tiles.lst`, by `row * 100 + column`; 1 is blank. Null if the elevation is absent.
   */
  floor: number[] | null;
  /**
   * By square, for those that have any. 0x1000 hides the square.
   */
  floor_flags?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: number;
  };
  /**
   * In file order.
   */
  objects: MapObject[];
  roof: number[] | null;
  /**
   * 0x1000 hides no roof, since the engine clears it when it loads a map.
   */
  roof_flags?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: number;
  };
}
export interface MapObject {
  /**
   * The sprite that the engine draws; null when no layer has the list that names it.
   */
  art: string | null;
  data?: ObjectData;
  data_flags?: number;
  fid: number;
  /**
   * 0x01 is hidden, 0x08 flat and 0x10 passable.
   */
  flags: number;
  frame: number;
  /**
   * Not unique within a map.
   */
  id: number;
  inventory?: MapObject[];
  light_intensity?: number;
  light_radius?: number;
  pid: number;
  /**
   * What it may be, when neither a prototype nor the record's length settles it.
   */
  possible_subtypes?: Subtype[];
  proto: string | null;
  /**
   * Only in an inventory.
   */
  quantity?: number;
  rotation: number;
  script?: string;
  script_index?: number;
  sid?: number;
  subtype?: Subtype;
  /**
   * The hex, `row * 200 + column`.
   */
  tile: number;
  type: ObjectType | null;
  /**
   * With `y`, pixels from the centre of the hex.
   */
  x: number;
  y: number;
}
/**
 * A hex, rotation and elevation, which files pack into one word.
 */
export interface Place {
  elevation: number;
  rotation: number;
  tile: number;
}
/**
 * A hex, rotation and elevation, which files pack into one word.
 */
export interface MapScript {
  elevation?: number;
  flags: number;
  local_var_count: number;
  local_var_offset: number;
  radius?: number;
  rotation?: number;
  script: string | null;
  script_index: number;
  sid: number;
  tile?: number;
  time?: number;
  type: ScriptType;
}
export interface MapStart {
  elevation: number;
  rotation: number;
  tile: number;
}
export interface Palette {
  /**
   * 256 screen colours. Those that `cycles` covers are as the file has them, usually black.
   */
  colors: [number, number, number][];
  cycles: Cycle[];
}
/**
 * At step `t`, index `first + i` shows `colors[(i - t) mod colors.len()]`.
 */
export interface Cycle {
  colors: [number, number, number][];
  count: number;
  first: number;
  name: string;
  step_ms: number;
}
/**
 * A PRO file's record, by its pid in decimal.
 */
export interface Protos {
  [k: string]: Proto;
}
export interface Proto2 {
  art: ArtKey;
  description: string | null;
  /**
   * For armour.
   */
  female_art?: ArtKey;
  fid: number;
  /**
   * For critters.
   */
  head_art?: ArtKey;
  /**
   * For items.
   */
  inventory_art?: ArtKey;
  /**
   * For armour.
   */
  male_art?: ArtKey;
  message_id: number;
  /**
   * In the config's `language`; null when no layer has the text.
   */
  name: string | null;
  pid: number;
  script: string | null;
  subtype?: Subtype;
}
/**
 * One `.loom` or `.config` file, with its list macros expanded.
 */
export interface Reactions {
  /**
   * By section, the keys whose value is a float although it is whole.
   */
  floats: {
    [k: string]: string[];
  };
  /**
   * Each section's keys and values. Keys before any header are in the section `""`.
   */
  sections: {
    [k: string]: {
      [k: string]: ReactionValue;
    };
  };
  version: number;
}
/**
 * A Sock Monkey script.
 */
export interface SockMonkey {
  /**
   * @minItems 4
   * @maxItems 4
   */
  counters: [number, number, number, number];
  description: string;
  /**
   * Such as `trap` and `auto_remove`. Bits without a name come last, as one hex number.
   */
  flags: string[];
  /**
   * Its source is a `.sock` file.
   */
  from_text?: boolean;
  lines: SockMonkeyLine[];
  /**
   * The 32 local flags that a slot starts with.
   */
  locals: number;
  /**
   * The lines of the script's `.dlg` file.
   */
  messages?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^-?\d+$".
     */
    [k: string]: string;
  };
  /**
   * From the file's name. Only in `out/`, as are `messages` and `from_text`.
   */
  number?: number;
  residue?: SockMonkeyResidue;
  version: number;
}
export interface SockMonkeyLine {
  else: SockMonkeyClause;
  if: SockMonkeyClause;
  then: SockMonkeyClause;
}
export interface SockMonkeyClause {
  args: SockMonkeyOperand[];
  /**
   * The opcode of a `raw` clause.
   */
  code?: number;
  /**
   * The name of a condition or action, or `raw` for an opcode that the game does not have.
   */
  op: string;
  /**
   * The unused slots, in hex.
   */
  unused?: string;
}
export interface SockMonkeyPlace {
  /**
   * The kind byte of a `raw` operand.
   */
  code?: number;
  index?: number;
  /**
   * As in the text form, such as `counter`, `triggerer` or `group`; `raw` for a kind that the game does not have.
   */
  kind: string;
  /**
   * Whose `pcvar` or `pcflag`.
   */
  of?: SockMonkeyPlace;
  /**
   * Of a set.
   */
  quantifier?: SockMonkeyQuantifier;
  /**
   * The slot's value, where this kind does not use it.
   */
  unused?: number;
}
/**
 * What the header holds that has no effect.
 */
export interface SockMonkeyResidue {
  /**
   * The bytes after the description's NUL, in hex.
   */
  description: string;
  pad: number;
  /**
   * How many more lines the game makes room for than there are.
   */
  spare_capacity: number;
  /**
   * The bytes after the last line, in hex.
   */
  tail: string;
}
/**
 * The lists of `[sock_monkey.lists]`.
 */
export interface SockMonkeyLists {
  /**
   * For each sort of thing, such as `item`, its names by number.
   */
  lists: {
    [k: string]: {
      /**
       * This interface was referenced by `undefined`'s JSON-Schema definition
       * via the `patternProperty` "^-?\d+$".
       */
      [k: string]: string;
    };
  };
  version: number;
}
/**
 * A TexturePacker JSON-hash sheet: one page of one sprite, or of several stills.
 */
export interface Sheet {
  /**
   * Frame names, by `<key>#<direction>`.
   */
  animations: {
    [k: string]: string[];
  };
  /**
   * By `<key>#<direction>.<index>`.
   */
  frames: {
    [k: string]: SheetFrame;
  };
  meta: SheetMeta;
  /**
   * Every page, for Phaser, which reads no linked sheets.
   */
  textures?: SheetTexture[];
}
export interface SheetFrame {
  /**
   * The centre of the hex, as a fraction of `sourceSize`.
   */
  anchor: {
    x: number;
    y: number;
  };
  /**
   * Only in `textures`.
   */
  filename?: string;
  frame: Rectangle;
  rotated: boolean;
  sourceSize: Size;
  spriteSourceSize: Rectangle;
  /**
   * The movement from the frame before. `spriteSourceSize` already includes it.
   */
  step: {
    x: number;
    y: number;
  };
  trimmed: boolean;
}
export interface Rectangle {
  h: number;
  w: number;
  x: number;
  y: number;
}
export interface Size {
  h: number;
  w: number;
}
export interface SheetMeta {
  app: string;
  format: string;
  /**
   * Relative to the sheet.
   */
  image: string;
  /**
   * Where `image` is RGBA: the same page with its palette indices.
   */
  indexed_image?: string;
  /**
   * The further sheets, for Pixi; on the first page only.
   */
  related_multi_packs?: string[];
  scale: string;
  size: Size;
  /**
   * By key.
   */
  sprites: {
    [k: string]: SpriteInfo;
  };
}
export interface SpriteInfo {
  action_frame: number;
  /**
   * The names of the palette's cycles that it uses.
   */
  cycles: string[];
  cycling: boolean;
  /**
   * 1 or 6.
   */
  directions: number;
  fps: number;
  /**
   * In each direction.
   */
  frames: number;
  /**
   * It has a palette of its own, and index 0 is a colour.
   */
  opaque: boolean;
  /**
   * `[x, y]` for each direction. The frames' positions already include them.
   */
  shifts: [number, number][];
}
export interface SheetTexture {
  frames: SheetFrame[];
  image: string;
  size: Size;
}
/**
 * An MSG file, by message number.
 */
export interface Messages {
  [k: string]: Message;
}
/**
 * This interface was referenced by `Messages`'s JSON-Schema definition
 * via the `patternProperty` "^-?\d+$".
 */
export interface Message {
  /**
   * The name of a speech file, or empty.
   */
  audio: string;
  text: string;
}
/**
 * A GAM file.
 */
export interface Vars {
  /**
   * A variable's number is its position here.
   */
  variables: Variable[];
}
export interface Variable {
  comment?: string;
  /**
   * Empty for a line that the game counts though it names nothing.
   */
  name: string;
  value: number;
}
