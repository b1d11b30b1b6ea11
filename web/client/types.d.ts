// Generated from the Rust types by `node tools/generate-types.js`. Do not edit.

export type AiAreaAttackMode = "always" | "sometimes" | "be_sure" | "be_careful" | "be_absolutely_sure";
export type AiAttackWho = "whomever_attacking_me" | "strongest" | "weakest" | "whomever" | "closest";
export type AiBestWeapon =
  | "no_pref"
  | "melee"
  | "melee_over_ranged"
  | "ranged_over_melee"
  | "ranged"
  | "unarmed"
  | "unarmed_over_thrown"
  | "random";
export type AiChemUse =
  "clean" | "stims_when_hurt_little" | "stims_when_hurt_lots" | "sometimes" | "anytime" | "always";
export type AiDisposition = "none" | "custom" | "coward" | "defensive" | "aggressive" | "berserk";
export type AiDistance = "stay_close" | "charge" | "snipe" | "on_your_own" | "stay";
export type AiInjury = "blind" | "crippled" | "crippled_legs" | "crippled_arms";
export type AiRunAwayMode =
  "none" | "coward" | "finger_hurts" | "bleeding" | "not_feeling_good" | "tourniquet" | "never";
export type AreaSize = "large" | "medium" | "small";
export type Compression = "fast" | "small";
export type DatFormat = "dat1" | "dat2";
/**
 * Says which game's INI dialect to read and write.
 */
export type IniGame = "eldritch" | "zeta";
/**
 * What to make of a number or bool where an expression belongs.
 */
export type LiteralForExpression = "error" | "warning";
export type MacroBody = string | number | boolean;
export type Select = "all" | "listed";
export type Translations = "ready-made" | "po";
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
       * Holds the manifest's entries for `changed`. Only the event stream has them.
       */
      assets?: {
        [k: string]: ManifestEntry;
      };
      built: number;
      cached: number;
      changed: string[];
      failed: number;
      /**
       * Counts the files in the layers that nothing is made from.
       */
      ignored: number;
      /**
       * Counts the references to things that are in no layer.
       */
      missing: number;
      ms: number;
      removed: string[];
      type: "built";
    }
  | {
      assets: {
        [k: string]: ManifestEntry;
      };
      changed: string[];
      type: "updated";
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
 * The key of a sprite. It is null when the fid is none, or when no layer has the list that names it.
 */
export type ArtKey = string | null;
export type ReactionValue = boolean | number | string;
/**
 * A number, or where to find a number or objects.
 */
export type SockMonkeyOperand = number | SockMonkeyPlace;
export type SockMonkeyQuantifier = "every" | "any";
export type GroupFormation = "surrounding" | "straight_line" | "double_line" | "wedge" | "cone" | "huddle";
/**
 * All but `random` compare something with `value`.
 */
export type EncounterCondition =
  | {
      chance: number;
      type: "random";
    }
  | {
      global: number;
      operator: EncounterComparison;
      type: "global";
      value: number;
    }
  | {
      operator: EncounterComparison;
      type: "player_level";
      value: number;
    }
  | {
      operator: EncounterComparison;
      type: "days_played";
      value: number;
    }
  | {
      operator: EncounterComparison;
      type: "hour";
      value: number;
    }
  | {
      operator: EncounterComparison;
      type: "critter_count";
      value: number;
    };
export type EncounterComparison = "==" | "!=" | "<" | ">";
export type EncounterRelation = "nothing" | "ambush" | "fighting" | "and";
export type EncounterScenery = "none" | "light" | "normal" | "heavy";
export type EncounterFrequency = "none" | "rare" | "uncommon" | "common" | "frequent" | "forced";
/**
 * The direction in which a visit to a square uncovers others.
 */
export type SquareFill =
  "no_fill" | "fill_n" | "fill_s" | "fill_e" | "fill_w" | "fill_nw" | "fill_ne" | "fill_sw" | "fill_se";

/**
 * Each type by the name of its schema, which for an asset's `file` is the asset's kind.
 */
export interface Shapes {
  "ai-packets": AiTable;
  areas: AreaTable;
  biography: Biography;
  blocks: Blocks;
  character: Character;
  config: ConfigToml;
  deaths: DeathTable;
  edges: Edges;
  "editable-map": EditableMap;
  "editable-proto": EditableProto;
  endings: EndingTable;
  event: BuildEvent;
  font: Font;
  holodisks: HolodiskTable;
  karma: KarmaTable;
  lips: Lips;
  list: List;
  manifest: Manifest;
  map: GameMap;
  "map-table": MapTable;
  palette: Palette;
  party: PartyTable;
  proto: Protos;
  quests: QuestTable;
  reactions: Reactions;
  reputations: ReputationTable;
  "sock-monkey": SockMonkey;
  "sock-monkey-lists": SockMonkeyLists;
  sprite: Sheet;
  subtitles: Subtitles;
  text: Messages;
  translation: TranslationProgress;
  vars: Vars;
  "world-map": WorldMapTable;
}
/**
 * `data/ai.txt`.
 */
export interface AiTable {
  /**
   * Sorted by name, as the game does. A critter has the first with its `number`, or else the first of all.
   */
  packets: AiPacket[];
}
/**
 * Most fields are named as in the file. A word that is missing, or that the game does not know, is left out.
 */
export interface AiPacket {
  aggression: number;
  area_attack_mode?: AiAreaAttackMode;
  attack_who?: AiAttackWho;
  best_weapon?: AiBestWeapon;
  body_type?: string;
  called_freq: number;
  /**
   * The pids of the drugs that it prefers.
   */
  chem_primary_desire: number[];
  chem_use?: AiChemUse;
  disposition?: AiDisposition;
  distance?: AiDistance;
  general_type?: string;
  /**
   * It runs away when it has one of these.
   */
  hurt_too_much: AiInjury[];
  max_dist: number;
  min_hp: number;
  min_to_hit: number;
  /**
   * The heading of its section.
   */
  name: string;
  /**
   * The number by which prototypes and maps refer to it.
   */
  number: number;
  run_away_mode?: AiRunAwayMode;
  secondary_freq: number;
  taunts: AiTaunts;
}
/**
 * What floats above a critter in combat. Those named `hit_` are for when it is hit there.
 */
export interface AiTaunts {
  attack: TauntRange;
  /**
   * In percent.
   */
  chance: number;
  /**
   * An index of the palette.
   */
  color: number;
  font: number;
  hit_eyes: TauntRange;
  hit_groin: TauntRange;
  hit_head: TauntRange;
  hit_left_arm: TauntRange;
  hit_left_leg: TauntRange;
  hit_right_arm: TauntRange;
  hit_right_leg: TauntRange;
  hit_torso: TauntRange;
  miss: TauntRange;
  move: TauntRange;
  /**
   * An index of the palette.
   */
  outline_color: number;
  run: TauntRange;
}
/**
 * Messages of `game/combatai.msg`, with both ends included. There are none if `last` is less than `first`.
 * These are the file's numbers, though the game adds 1 to the `last` of `hit_groin`.
 */
export interface TauntRange {
  first: number;
  last: number;
}
/**
 * `data/city.txt`.
 */
export interface AreaTable {
  /**
   * An area's number, which scripts use, is its position here.
   */
  areas: WorldArea[];
}
export interface WorldArea {
  /**
   * Its town map: a position in `art/intrface/intrface.lst`, from 0.
   */
  art_index?: number;
  entrances: AreaEntrance[];
  /**
   * Whether a new game shows it.
   */
  known: boolean;
  /**
   * Its label in the list of towns, likewise.
   */
  label_art_index?: number;
  /**
   * Whether `known` changes only when a script forces it.
   */
  locked: boolean;
  /**
   * The author's name for it. Players see `name_message`.
   */
  name: string;
  /**
   * In `game/map.msg`.
   */
  name_message: number;
  /**
   * The size of its circle.
   */
  size: AreaSize;
  /**
   * The file's `world_pos`, in pixels. The square around its circle has its top-left corner at
   * (`x` - 22, `y` - 21) of the world map.
   */
  x: number;
  y: number;
}
export interface AreaEntrance {
  /**
   * This is -1 for the map's own start.
   */
  elevation: number;
  /**
   * Whether a new game shows it.
   */
  known: boolean;
  /**
   * The `name` of a map in `maps.txt`.
   */
  map: string;
  rotation: number;
  /**
   * The number of a hex. It and `rotation` count only if `elevation` is not -1.
   */
  tile: number;
  /**
   * Its place on the town map, in pixels. It has no button if this or `y` is -1.
   */
  x: number;
  y: number;
}
/**
 * A BIO file: the story of a ready-made character.
 */
export interface Biography {
  /**
   * The game does not wrap these.
   */
  lines: string[];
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
   * This is the line in the source, counted from 1.
   */
  line: number;
  name: string;
  parameters: string[];
}
/**
 * A GCD file: a character that the player can choose.
 */
export interface Character {
  base_stats: Stats;
  /**
   * The key that its biography has, if it has one.
   */
  biography: string;
  bonus_stats: Stats;
  /**
   * The points that are left to spend on stats.
   */
  character_points: number;
  name: string;
  /**
   * These are the points spent on each skill, above what the stats give.
   */
  skills: Skills;
  /**
   * A skill's number is its position in `skills`.
   */
  tagged_skills: number[];
  traits: number[];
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
export interface ByDamageType {
  electrical: number;
  emp: number;
  explosion: number;
  fire: number;
  laser: number;
  normal: number;
  plasma: number;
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
export interface ConfigToml {
  /**
   * How sprites are packed into PNG pages.
   */
  atlas?: Atlas;
  /**
   * How `.blocks` files are checked.
   */
  blocks?: BlocksSection;
  /**
   * Which warnings are hidden, and which count as errors.
   */
  diagnostics?: Diagnostics;
  /**
   * The code page of text files, for a language's folder or for a glob.
   */
  encodings?: {
    [k: string]: string;
  };
  /**
   * Globs of paths in a layer to leave out. A script can still include an excluded header.
   */
  exclude?: string[];
  /**
   * Further outputs, for programs that cannot read the usual ones.
   */
  export?: ExportSection;
  /**
   * A playable copy of the mod, which every build keeps up to date.
   */
  game?: GameSection;
  /**
   * A game's folder, whose files are read in the engine's load order.
   */
  install?: string;
  /**
   * The folder of `text/` that names and descriptions come from. The default is `"english"`.
   */
  language?: string;
  /**
   * The folders and DAT archives to read, lowest priority first. They all lie above the install. With neither this
   * key nor `install`, the config's folder is the one layer.
   */
  layers?: string[];
  /**
   * Where the names of decompiled scripts come from.
   */
  names?: NamesSection;
  /**
   * The output folder. The default is `"out"`.
   */
  out?: string;
  /**
   * An archive, a zip or a folder that `vaultbake package` makes.
   */
  packages?: PackageSection[];
  /**
   * The game's palette. It is looked for in the layers first, and then as a path. The default is `"color.pal"`.
   */
  palette?: string;
  /**
   * Globs of further files to publish as they are.
   */
  passthrough?: string[];
  /**
   * How `.loom` and `.config` files are read.
   */
  reactions?: ReactionsSection;
  /**
   * How SSL scripts are compiled.
   */
  scripts?: Scripts;
  /**
   * Who may read from `watch --listen`, besides this machine.
   */
  server?: Server;
  /**
   * Settings for the editor of Sock Monkey scripts.
   */
  sock_monkey?: SockMonkeySection;
  /**
   * Which wins where one layer has a text file both ready-made and in a `.po`. The default is `"ready-made"`. With
   * `"po"`, a mistake in a `.po` is an error and not a warning.
   */
  translations?: Translations;
}
export interface Atlas {
  /**
   * How hard pages are compressed. The default is `"fast"`. `"small"` is several times slower, and suits a release.
   */
  compression?: Compression;
  /**
   * The longest side that a page may have, in pixels. The default is 4096.
   */
  max_size?: number;
}
export interface BlocksSection {
  /**
   * The game's commands, each with its count of parameters or with `[least, most]`. Without this table, any command
   * is accepted.
   */
  commands?: {
    [k: string]: unknown;
  };
}
export interface Diagnostics {
  /**
   * The codes of warnings to hide.
   */
  allow?: string[];
  /**
   * A file of accepted warnings, which `--write-baseline` writes. They are neither shown nor denied.
   */
  baseline?: string;
  /**
   * The codes of warnings to count as errors.
   */
  deny?: string[];
  /**
   * The codes of warnings to show although they are off by default.
   */
  warn?: string[];
}
export interface ExportSection {
  /**
   * A folder to keep in the layout that DarkFO reads.
   */
  darkfo?: string;
  /**
   * Whether pages and pictures are RGBA in place of indexed colour.
   */
  rgba?: boolean;
  /**
   * Whether each map is also published as a Tiled map.
   */
  tiled?: boolean;
}
export interface GameSection {
  /**
   * An archive to keep up to date. Its name must end in `.dat`. It is a DAT1 for Fallout 1, and otherwise a DAT2.
   */
  archive?: string;
  /**
   * Globs of paths to leave out of the playable mod.
   */
  exclude?: string[];
  /**
   * A folder to keep in the game's own layout.
   */
  folder?: string;
  /**
   * Whether text that `[encodings]` says is UTF-8 stays so, for an engine that reads it. By default it is converted to
   * its language's code page.
   */
  keep_utf8?: boolean;
  /**
   * Which of the layers are the mod's own. The default is every folder in `layers`, which leaves out the install and
   * all archives.
   */
  layers?: string[];
}
export interface NamesSection {
  /**
   * The folder of the names files. The default is `"names"`.
   */
  folder?: string;
  /**
   * The headers whose macros give names to numbers. The default is the games' own, such as `global.h` and
   * `itempid.h`.
   */
  headers?: string[];
}
export interface PackageSection {
  /**
   * Files from elsewhere in the repository, or other packages. A later one replaces an earlier file of its path.
   */
  add?: AdditionSection[];
  /**
   * Makes one package for each of these words, which takes the place of `{each}` in every other key.
   */
  each?: string[];
  /**
   * Globs of paths to leave out, of added files too. Here and in `include`, a later glob that starts with `!` makes an
   * exception.
   */
  exclude?: string[];
  /**
   * The format of a `.dat`. The default is `"dat1"` for Fallout 1, and otherwise `"dat2"`.
   */
  format?: DatFormat;
  /**
   * Globs of the paths to take from the layers. The default is everything.
   */
  include?: string[];
  /**
   * Whether text that is kept as UTF-8 stays so, as under `[game]`.
   */
  keep_utf8?: boolean;
  /**
   * The layers that its files come from, as under `[game]`. It may also name a folder that is no layer of the build.
   */
  layers?: string[];
  /**
   * The name that `vaultbake package` and other packages know it by.
   */
  name: string;
  /**
   * Text to replace in some of its files, such as a version in a message.
   */
  stamp?: StampSection[];
  /**
   * What to write: a `.dat`, a `.zip`, or else a folder. It may hold `{version}`.
   */
  to: string;
}
export interface AdditionSection {
  /**
   * A file, or a folder whose files are all taken.
   */
  from?: string;
  /**
   * In place of `from`, the name of another package or a glob of such names.
   */
  package?: string;
  /**
   * The folder that it gets in the package, which is the top by default. For one file, a name with an extension is
   * its new name.
   */
  to?: string;
}
export interface StampSection {
  /**
   * The text to replace, wherever it stands in those files.
   */
  find: string;
  /**
   * Globs of paths in the package.
   */
  match: string[];
  /**
   * The text to put there. It may hold `{version}`.
   */
  replace: string;
}
export interface ReactionsSection {
  /**
   * Files and folders of names to try when a `.ccf` is turned back into text.
   */
  dictionary?: string[];
  /**
   * The game whose INI dialect is read and written. The default is `"zeta"`.
   */
  game?: IniGame;
  /**
   * How a number or a bool is reported where an expression belongs. The default is `"error"`.
   */
  literal_for_expression?: LiteralForExpression;
  /**
   * A game's own types, each with the names of its positional arguments.
   */
  signatures?: {
    [k: string]: string[];
  };
  /**
   * The tag in the names of a Loom file's generated sections, by the file's path in its layer. The default is the
   * hash of that path in lower case.
   */
  tags?: {
    [k: string]: string;
  };
}
export interface Scripts {
  /**
   * Macros to define in every script. A value is a number, a boolean, or the text of the macro's body.
   */
  define?: {
    [k: string]: MacroBody;
  };
  /**
   * The code page in which strings are decoded for JavaScript. Bytecode keeps their bytes. The default is
   * `"cp1252"`.
   */
  encoding?: string;
  /**
   * The folders that are searched for a header which is not beside the file that includes it.
   */
  include?: string[];
  /**
   * The optimisation level, as sslc's `-O` sets it. The default is 1, and 3 is taken as 2.
   */
  optimize?: number;
  /**
   * Other settings for some of the scripts. Where several rules match a script, the later one wins.
   */
  rules?: RuleSection[];
  /**
   * Which sources are compiled. The default is `"all"`. `"listed"` takes only those in `scripts.lst`, and sfall's
   * `gl*` and `hs_*`.
   */
  select?: Select;
  /**
   * Whether `and` and `or` short-circuit, as with sslc's `-s`.
   */
  short_circuit?: boolean;
}
export interface RuleSection {
  /**
   * Further macros for these scripts. Each takes the place of an earlier one of its name.
   */
  define?: {
    [k: string]: MacroBody;
  };
  /**
   * Globs over a script's name, without its folder or its extension.
   */
  match: string[];
  /**
   * The optimisation level of these scripts.
   */
  optimize?: number;
  /**
   * Whether `and` and `or` short-circuit in these scripts.
   */
  short_circuit?: boolean;
}
export interface Server {
  /**
   * The host names that the server answers to, besides loopback.
   */
  hosts?: string[];
  /**
   * The origins of web pages that may read, besides those on loopback.
   */
  origins?: string[];
}
export interface SockMonkeySection {
  /**
   * For each sort of number, the file that gives the numbers names. It is looked for in the layers first, and then
   * as a path.
   */
  lists?: {
    [k: string]: string;
  };
}
/**
 * `data/enddeath.txt`.
 */
export interface DeathTable {
  deaths: DeathNarration[];
}
/**
 * It may be chosen if each of the conditions that it has holds.
 */
export interface DeathNarration {
  below: number;
  /**
   * This global variable must be less than `below`.
   */
  global?: number;
  /**
   * The player must know this area of `city.txt`.
   */
  known_area?: number;
  min_level: number;
  /**
   * The stem of `sound/speech/narrator/*.acm` and of `text/<language>/cuts/*.txt`, in lower case.
   */
  narration: string;
  /**
   * The player must not know this area of `city.txt`.
   */
  unknown_area?: number;
  /**
   * Its share of the sum over all that may be chosen.
   */
  weight: number;
}
/**
 * An EDG file: how far the view may scroll on a map.
 */
export interface Edges {
  /**
   * @minItems 3
   * @maxItems 3
   */
  elevations: [EdgeElevation, EdgeElevation, EdgeElevation];
  /**
   * The key of the map.
   */
  map: string;
}
/**
 * The edges of one elevation.
 */
export interface EdgeElevation {
  /**
   * The view stays within one of these. Each side is given by a hex that lies on it.
   */
  areas: EdgeSides[];
  /**
   * For each side of `squares`, 1 says that the black also covers objects. Only version 2 has this.
   *
   * @minItems 4
   * @maxItems 4
   */
  covers_objects?: [number, number, number, number];
  /**
   * Squares beyond these columns and rows are drawn black. Only version 2 has them.
   */
  squares?: EdgeSides;
}
/**
 * The four sides of an area, as the screen shows them.
 */
export interface EdgeSides {
  bottom: number;
  left: number;
  right: number;
  top: number;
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
   * This is 19 for Fallout 1 and 20 for Fallout 2.
   */
  map_version: number;
  /**
   * The name has at most 15 characters.
   */
  name: string;
  saved_game: boolean;
  /**
   * This is a line of `scripts.lst`, counted from 0.
   */
  script_index: number | null;
  scripts: EditableScript[];
  start: EditableStart;
  /**
   * This is the version of this JSON's shape.
   */
  version: number;
}
export interface EditableElevation {
  /**
   * Each of the 10,000 squares, at `row * 100 + column`, has a line of `tiles.lst`, and 1 is blank. An absent
   * elevation has null here.
   */
  floor: number[] | null;
  /**
   * Holds the flags of each square that has any.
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
   * These are the lock and jam flags, or for a critter its reaction to the player.
   */
  data_flags?: number;
  fid: number;
  flags: number;
  frame?: number;
  /**
   * The id need not be unique. Without one, the object gets a free one below 18000.
   */
  id?: number;
  inventory?: EditableObject[];
  leftovers?: ObjectLeftovers;
  light_intensity?: number;
  light_radius?: number;
  pid: number;
  /**
   * Only an object in an inventory has a quantity, which is 1 if left out.
   */
  quantity?: number;
  rotation: number;
  /**
   * In place of `sid`, this gives the object a new script from that line of `scripts.lst`. It is never printed.
   */
  script?: number;
  /**
   * This is a copy of that script's own index, which is the one that counts.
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
   * The object is drawn `x` and `y` pixels from the centre of its hex.
   */
  x?: number;
  y?: number;
}
/**
 * Holds the record's numbers by name. Where their meaning depends on the prototype, the one field is `words`.
 */
export interface EditableData {
  [k: string]: number | number[];
}
/**
 * The game works these out afresh, so deleting them is harmless.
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
   * Holds the stored total and the true one, if they differed.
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
   * Each type of script has its own list, and so its own padding.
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
   * Holds the list's count and then each extent's, if they are not the usual ones.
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
   * The script's variables start here in `local_vars`. This is left out while it has none there.
   */
  local_var_offset?: number;
  /**
   * The `id` of the object that has it.
   */
  owner_id: number;
  radius?: number;
  rotation?: number;
  /**
   * This is a line of `scripts.lst`, counted from 0.
   */
  script_index: number;
  /**
   * Its top byte is the type's number: 0 system, 1 spatial, 2 timed, 3 item, 4 critter. Without one, the script
   * gets a free one.
   */
  sid: number;
  /**
   * A spatial script lies on this hex, and also has an `elevation` and a `radius`.
   */
  tile?: number;
  /**
   * Only a timed script has this.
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
   * A stat of -1 means none. If the first is -2, the first two amounts are a random range for the second stat.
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
   * The delay is in game minutes.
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
   * Full brightness is 65536.
   */
  light_intensity: number;
  /**
   * The radius is in hexes.
   */
  light_radius: number;
  material: number;
  script_id: number;
  size: number;
  /**
   * This is a single byte, so the fields after it are not aligned to words.
   */
  sound_id: number;
  /**
   * The weight is in pounds.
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
   * Fallout 1's critters lack this field, and deal normal damage.
   */
  damage_type: number | null;
  experience: number;
  extended_flags: number;
  flags: number;
  head_fid: number;
  kill_type: number;
  /**
   * Full brightness is 65536.
   */
  light_intensity: number;
  /**
   * The radius is in hexes.
   */
  light_radius: number;
  script_id: number;
  skills: Skills;
  team: number;
}
export interface Door {
  key_code: number;
  open_flags: number;
}
export interface Stairs {
  /**
   * This word packs a hex, a rotation and an elevation.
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
   * This word packs a hex, a rotation and an elevation.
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
   * Full brightness is 65536.
   */
  light_intensity: number;
  /**
   * The radius is in hexes.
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
   * Full brightness is 65536.
   */
  light_intensity: number;
  /**
   * The radius is in hexes.
   */
  light_radius: number;
  material: number;
  /**
   * This is -1 for no script, or else `list << 24 | line`, where the line of `scripts.lst` counts from 0.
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
   * Full brightness is 65536.
   */
  light_intensity: number;
  /**
   * The radius is in hexes.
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
   * This is the version of this JSON's shape.
   */
  version: number;
}
/**
 * `data/endgame.txt`.
 */
export interface EndingTable {
  /**
   * In the order in which they are shown.
   */
  slides: EndingSlide[];
}
export interface EndingSlide {
  /**
   * A position in `art/intrface/intrface.lst`, from 0.
   */
  art_index: number;
  /**
   * It is shown if this global variable equals `value`.
   */
  global: number;
  /**
   * The stem of `sound/speech/narrator/*.acm` and of `text/<language>/cuts/*.txt`, in lower case.
   */
  narration: string;
  /**
   * Only for the picture that the game pans across: 1 is to the right, and -1 to the left.
   */
  pan?: number;
  value: number;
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
   * The path is relative to this file. Glyphs are white, with their coverage as alpha.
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
 * `data/holodisk.txt`.
 */
export interface HolodiskTable {
  holodisks: Holodisk[];
}
export interface Holodisk {
  /**
   * It is listed while this global variable is not 0.
   */
  global: number;
  /**
   * In `game/pipboy.msg`.
   */
  name_message: number;
  /**
   * Its first line in `game/pipboy.msg`. The text goes on to a message that reads `**END-DISK**`.
   */
  text_message: number;
}
/**
 * `data/karmavar.txt`.
 */
export interface KarmaTable {
  /**
   * Sorted by `global`, as the game does.
   */
  titles: KarmaTitle[];
}
export interface KarmaTitle {
  /**
   * A position in `art/skilldex/skilldex.lst`, from 0.
   */
  art_index: number;
  /**
   * In `game/editor.msg`.
   */
  description_message: number;
  /**
   * It is listed while this global variable is not 0. Variable 0 is the karma itself, which `genrep.txt` names.
   */
  global: number;
  /**
   * In `game/editor.msg`.
   */
  name_message: number;
}
/**
 * A LIP file: how a talking head's mouth moves during one line of speech.
 */
export interface Lips {
  /**
   * Each cue holds until the next one.
   */
  cues: LipCue[];
  head: HeadArt;
  /**
   * The key of the speech.
   */
  sound: string;
}
export interface LipCue {
  /**
   * The frame of the head's sprite that shows the phoneme.
   */
  frame: number;
  phoneme: number;
  /**
   * This many samples of the speech come before the cue, counting those of all channels.
   */
  sample: number;
}
/**
 * The keys of the sprites that have the head's mouth, for each of its moods.
 */
export interface HeadArt {
  bad: string;
  good: string;
  neutral: string;
}
/**
 * An LST file. A thing's number is its position here.
 */
export interface List {
  /**
   * Only `critters.lst` has these. Each is the line whose art stands in for some of this one's animations.
   */
  aliases?: (number | null)[];
  lines: string[];
  /**
   * Only `scripts.lst` has these. Each says how many local variables a script has.
   */
  local_vars?: number[];
  /**
   * The name on each line in lower case, as the engine reads this list. It is empty for a line that has none.
   */
  names?: string[];
  /**
   * Only `sndlist.lst` has these. They are the sound effects that the game can find.
   */
  sounds?: ListedSound[];
}
export interface ListedSound {
  /**
   * Its size in bytes once decoded.
   */
  decoded_size: number;
  file_size: number;
  /**
   * The key of the sound.
   */
  sound: string;
}
/**
 * `manifest.json`: the one name that a client needs.
 */
export interface Manifest {
  /**
   * Each asset's key is the path that the game asks for, in lower case with `/`.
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
   * This is the name stored in the file, which need not match the key.
   */
  name: string;
  saved_game: boolean;
  script: string | null;
  /**
   * Like every `script_index`, this counts lines of `scripts.lst` from 0.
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
   * This is 19 for Fallout 1 and 20 for Fallout 2.
   */
  version: number;
}
export interface Elevation {
  /**
   * Each of the 10,000 squares, at `row * 100 + column`, has a line of `tiles.lst`, and 1 is blank. An absent
   * elevation has null here.
   */
  floor: number[] | null;
  /**
   * Holds the flags of each square that has any. Flag 0x1000 hides the square.
   */
  floor_flags?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: number;
  };
  /**
   * The objects are in the order of the file.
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
   * Several objects of a map may have the same id.
   */
  id: number;
  inventory?: MapObject[];
  light_intensity?: number;
  light_radius?: number;
  pid: number;
  /**
   * Lists the subtypes that the object may have, when neither a prototype nor the record's length settles it.
   */
  possible_subtypes?: Subtype[];
  proto: string | null;
  /**
   * Only an object in an inventory has this.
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
   * The object is drawn `x` and `y` pixels from the centre of its hex.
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
/**
 * `data/maps.txt`.
 */
export interface MapTable {
  /**
   * A map's number, which exits and scripts use, is its position here.
   */
  maps: ListedMap[];
}
export interface ListedMap {
  ambient_sounds: AmbientSound[];
  /**
   * Whether the Pip-Boy lists its automap. Without this, the game goes by a list of its own.
   */
  automap?: boolean;
  /**
   * For each elevation.
   *
   * @minItems 3
   * @maxItems 3
   */
  can_rest_here: [boolean, boolean, boolean];
  dead_bodies_age: boolean;
  /**
   * The key of the map.
   */
  key: string;
  /**
   * The key of its music.
   */
  music?: string;
  /**
   * What `city.txt` and `worldmap.txt` call it, in lower case.
   */
  name: string;
  pipboy_active: boolean;
  /**
   * Where a random encounter may put its critters.
   */
  random_start_points: RandomStartPoint[];
  /**
   * Whether it stays as the player left it.
   */
  saved: boolean;
}
export interface AmbientSound {
  /**
   * The key of the sound.
   */
  sound: string;
  /**
   * Its share of the sum over the map's sounds.
   */
  weight: number;
}
export interface RandomStartPoint {
  /**
   * fallout2-ce reads this, and puts the critters on the player's elevation.
   */
  elevation: number;
  /**
   * The number of a hex, or -1.
   */
  tile: number;
}
export interface Palette {
  /**
   * Lists the 256 screen colours. Those that `cycles` covers are as the file has them, usually black.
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
 * `data/party.txt`.
 */
export interface PartyTable {
  /**
   * A member's number is its position here. The first stands for the player.
   */
  members: PartyMember[];
}
/**
 * Each list of words is what the player may choose from for that field of the member's AI packet.
 */
export interface PartyMember {
  area_attack_mode: AiAreaAttackMode[];
  attack_who: AiAttackWho[];
  best_weapon: AiBestWeapon[];
  chem_use: AiChemUse[];
  disposition: AiDisposition[];
  distance: AiDistance[];
  /**
   * It gains no level before the player has this one.
   */
  level_minimum: number;
  /**
   * The prototypes whose stats it takes, one for each level that it gains.
   */
  level_pids: number[];
  /**
   * It gains a level for this many of the player's; 0 is never.
   */
  level_up_every: number;
  pid: number;
  run_away_mode: AiRunAwayMode[];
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
   * Only armour has this.
   */
  female_art?: ArtKey;
  fid: number;
  /**
   * Only critters have this.
   */
  head_art?: ArtKey;
  /**
   * Only items have this.
   */
  inventory_art?: ArtKey;
  /**
   * Only armour has this.
   */
  male_art?: ArtKey;
  message_id: number;
  /**
   * The name is in the config's `language`. It is null when no layer has the text.
   */
  name: string | null;
  pid: number;
  script: string | null;
  subtype?: Subtype;
}
/**
 * `data/quests.txt`.
 */
export interface QuestTable {
  /**
   * Sorted by `location_message`, as the game does.
   */
  quests: Quest[];
}
export interface Quest {
  /**
   * It is struck out while the variable is at least this.
   */
  completed_from: number;
  /**
   * In `game/quests.msg`.
   */
  description_message: number;
  /**
   * The number of the global variable that holds its state.
   */
  global: number;
  /**
   * The name of its town, in `game/map.msg`.
   */
  location_message: number;
  /**
   * It is listed while the variable is at least this.
   */
  shown_from: number;
}
/**
 * One `.loom` or `.config` file, with its list macros expanded.
 */
export interface Reactions {
  /**
   * Lists, for each section, the keys whose value is a float although it is whole.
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
 * `data/genrep.txt`.
 */
export interface ReputationTable {
  /**
   * The highest comes first. The player has the first whose `min_karma` global variable 0 reaches.
   */
  reputations: Reputation[];
}
export interface Reputation {
  min_karma: number;
  /**
   * In `game/editor.msg`.
   */
  name_message: number;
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
   * Flags have names such as `trap` and `auto_remove`. Bits without a name come last, as one hex number.
   */
  flags: string[];
  /**
   * This is true if the script's source is a `.sock` file.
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
   * The number comes from the file's name. Like `messages` and `from_text`, it appears only in `out/`.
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
   * The kind is spelled as in the text form, such as `counter`, `triggerer` or `group`. It is `raw` if the game does
   * not have it.
   */
  kind: string;
  /**
   * Says whose `pcvar` or `pcflag` this is.
   */
  of?: SockMonkeyPlace;
  /**
   * Only a set has a quantifier.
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
   * Each animation is named `<key>#<direction>`, and lists the names of its frames.
   */
  animations: {
    [k: string]: string[];
  };
  /**
   * Each frame is named `<key>#<direction>.<index>`.
   */
  frames: {
    [k: string]: SheetFrame;
  };
  meta: SheetMeta;
  /**
   * Lists every page, because Phaser reads no linked sheets.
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
   * Only the frames in `textures` have this.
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
   * The path is relative to the sheet.
   */
  image: string;
  /**
   * When `image` is RGBA, this is the same page with its palette indices.
   */
  indexed_image?: string;
  /**
   * Lists the further sheets for Pixi. Only the first page has them.
   */
  related_multi_packs?: string[];
  scale: string;
  size: Size;
  /**
   * Describes each sprite under its key.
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
   * A sprite has 1 direction or 6.
   */
  directions: number;
  fps: number;
  /**
   * Each direction has this many frames.
   */
  frames: number;
  /**
   * The sprite has a palette of its own, in which index 0 is a colour.
   */
  opaque: boolean;
  /**
   * Each direction has an `[x, y]`. The frames' positions already include them.
   */
  shifts: [number, number][];
}
export interface SheetTexture {
  frames: SheetFrame[];
  image: string;
  size: Size;
}
/**
 * An SVE file: the subtitles of a movie.
 */
export interface Subtitles {
  /**
   * Each is shown until the next one. An empty one clears the screen.
   */
  subtitles: Subtitle[];
}
export interface Subtitle {
  /**
   * The frame of the movie at which it appears.
   */
  frame: number;
  text: string;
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
   * This names a speech file, or is empty.
   */
  audio: string;
  text: string;
}
/**
 * A `.po` file: how much of each text file is translated.
 */
export interface TranslationProgress {
  /**
   * The files go by their paths below that folder.
   */
  files: {
    [k: string]: FileProgress;
  };
  /**
   * The folder of `text/` that it is the source of.
   */
  language: string;
}
/**
 * The counts are of messages. The game shows a fuzzy one in English.
 */
export interface FileProgress {
  fuzzy: number;
  translated: number;
  untranslated: number;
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
   * The name is empty for a line that the game counts though it names nothing.
   */
  name: string;
  value: number;
}
/**
 * `data/worldmap.txt`.
 */
export interface WorldMapTable {
  frequencies: EncounterChances;
  /**
   * Those that some table names, sorted by name. The game reads no others.
   */
  groups: EncounterGroup[];
  /**
   * A table's number is its position here.
   */
  tables: EncounterTable[];
  terrains: WorldTerrain[];
  /**
   * By rows, from the top left. Each is 350 by 300 pixels.
   */
  tiles: WorldTile[];
  /**
   * How many of `tiles` make a row.
   */
  tiles_across: number;
}
/**
 * The chance of an encounter for each frequency, in percent.
 */
export interface EncounterChances {
  common: number;
  forced: number;
  frequent: number;
  none: number;
  rare: number;
  uncommon: number;
}
export interface EncounterGroup {
  /**
   * In hexes, from the player. fallout2-ce reads this and does not use it.
   */
  distance?: number;
  formation: GroupFormation;
  members: GroupMember[];
  /**
   * In lower case.
   */
  name: string;
  /**
   * In hexes, between its members.
   */
  spacing: number;
  /**
   * The team that its critters join.
   */
  team?: number;
}
export interface GroupMember {
  /**
   * It appears only if all of these hold.
   */
  conditions: EncounterCondition[];
  dead: boolean;
  /**
   * In hexes from the player, when the group surrounds the player.
   */
  distance?: number;
  items: GroupItem[];
  /**
   * Without this, nothing appears.
   */
  pid?: number;
  /**
   * Its share of the group's count, in percent, but at least one appears. Without this, exactly one does.
   */
  ratio?: number;
  /**
   * A position in `scripts/scripts.lst`, from 0, which is one less than the file's number.
   */
  script_index?: number;
  /**
   * The number of the hex near which it appears, in place of `distance`.
   */
  tile?: number;
}
export interface GroupItem {
  /**
   * Whether it is wielded or worn.
   */
  equipped: boolean;
  max: number;
  /**
   * Its quantity is a random number from `min` to `max`.
   */
  min: number;
  pid: number;
}
export interface EncounterTable {
  encounters: WorldEncounter[];
  /**
   * Where an encounter without a map of its own takes place. Each is the `name` of a map in `maps.txt`.
   */
  maps: string[];
  /**
   * In lower case.
   */
  name: string;
}
export interface WorldEncounter {
  /**
   * It can happen only if all of these hold.
   */
  conditions: EncounterCondition[];
  /**
   * How many times it can happen. Without this, there is no limit.
   */
  limit?: number;
  /**
   * The `name` of a map in `maps.txt`.
   */
  map?: string;
  /**
   * Its description, in `game/worldmap.msg`. If sfall's `EncounterTableSize` is over 50, each table has 100
   * numbers, so add 50 times the table's number.
   */
  message: number;
  parties: EncounterParty[];
  scenery: EncounterScenery;
  special: boolean;
  /**
   * The file's `Chance`: its share of the sum over those of the table that can happen.
   */
  weight: number;
}
export interface EncounterParty {
  /**
   * The `name` of one of `groups`. Without this, the party is the player.
   */
  group?: string;
  max: number;
  /**
   * Its count is a random number from `min` to `max`, before the difficulty changes it.
   */
  min: number;
  /**
   * The word between it and the next party.
   */
  relation: EncounterRelation;
}
export interface WorldTerrain {
  /**
   * The higher this is, the slower the party travels.
   */
  difficulty: number;
  /**
   * Where an encounter takes place if its table names no map. Each is the `name` of a map in `maps.txt`.
   */
  maps: string[];
  /**
   * In lower case.
   */
  name: string;
}
export interface WorldTile {
  /**
   * A position in `art/intrface/intrface.lst`, from 0.
   */
  art_index: number;
  /**
   * This is added to the Outdoorsman skill when the party may notice an encounter.
   */
  encounter_difficulty: number;
  /**
   * The key of the mask that says where the party cannot go.
   */
  mask?: string;
  /**
   * Six rows of seven, from the top left: `squares[y][x]` is the file's `x_y`. Each is 50 by 50 pixels.
   */
  squares: WorldSquare[][];
}
export interface WorldSquare {
  afternoon: EncounterFrequency;
  fill: SquareFill;
  morning: EncounterFrequency;
  night: EncounterFrequency;
  /**
   * The `name` of one of `tables`.
   */
  table: string;
  /**
   * The `name` of one of `terrains`.
   */
  terrain: string;
}
