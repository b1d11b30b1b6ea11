// Turns the numbers that scripts and maps use into keys, through the lists.

/** @typedef {import("./client.js").Client} Client */

/** A fid's type is an index into these folders of art. The first six are also the folders of prototypes. */
export const FOLDERS = "items critters scenery walls tiles misc intrface inven heads backgrnd skilldex".split(" ");
const HEAD_SUFFIXES = "gv gf gn ng nf nb bn bf bv gp np bp".split(" ");
const WEAPON_LETTERS = "defghijklmopqst";
/** For these animations, a critter uses the art of its line's alias. */
const ALIASED = [27, 29, 30, 33, 55, 57, 58, 64];
/** The engine's player model, which stands in for a critter that names no alias. */
const DEFAULT_ALIAS = "hmwarr";

/**
 * @param {Client} client
 * @param {string} key
 * @returns {Promise<{names?: string[], aliases?: (number | null)[]}>}
 */
const list = async (client, key) => (client.has(key) ? client.load(key) : {});

/**
 * @param {Client} client
 * @param {number} fid
 * @param {string} [language]
 */
export async function artKey(client, fid, language) {
  const folder = FOLDERS[(fid >> 24) & 0xf];
  if (!folder) return null;
  const [line, weapon, animation] = [fid & 0xfff, (fid >> 12) & 0xf, (fid >> 16) & 0xff];
  const { names, aliases } = await list(client, `art/${folder}/${folder}.lst`);
  let name = names?.[line];
  if (name !== undefined && folder === "critters" && ALIASED.includes(animation)) {
    const alias = aliases?.[line];
    name = typeof alias === "number" ? names?.[alias] : DEFAULT_ALIAS;
  }
  if (!name) return null;

  let files = [name];
  if (folder === "critters") files = critterFiles(name, animation, weapon, (fid & 0x7000_0000) !== 0);
  if (folder === "heads") files = headFiles(name, animation, weapon);
  if (files.length === 0) return null;
  const folders = [...(language ? [`art/${language}/${folder}`] : []), `art/${folder}`];
  const keys = files.flatMap((file) => folders.map((place) => `${place}/${file}`));
  return normalizeKey(keys.find((key) => client.has(key)) ?? `art/${folder}/${files[0]}`);
}

/**
 * Gives the files that may hold an animation, the likeliest first. A split set goes by its `.fr0`.
 * @param {string} name
 * @param {number} animation
 * @param {number} weapon
 * @param {boolean} isSplit
 */
function critterFiles(name, animation, weapon, isSplit) {
  const suffix = critterSuffix(animation, WEAPON_LETTERS[weapon - 1]);
  const maybeSplit = animation >= 20 && animation <= 35 && animation !== 33;
  const extensions = isSplit ? ["fr0", "frm"] : maybeSplit ? ["frm", "fr0"] : ["frm"];
  return suffix ? extensions.map((extension) => `${name}${suffix}.${extension}`) : [];
}

/**
 * @param {number} animation
 * @param {string | undefined} weapon
 */
function critterSuffix(animation, weapon) {
  const letter = (/** @type {number} */ firstAnimation) => String.fromCharCode(97 + animation - firstAnimation);
  if (weapon && animation <= 1) return weapon + letter(0);
  if (weapon && animation === 13) return `${weapon}e`;
  if ((weapon === "d" || weapon === "g") && animation === 18) return `${weapon}m`;
  if (animation <= 19) return `a${letter(0)}`;
  if (animation <= 35) return `b${letter(20)}`;
  if (animation <= 37) return animation === 36 ? "ch" : "cj";
  if (animation <= 47) return weapon && weapon + letter(36);
  if (animation <= 63) return `r${letter(48)}`;
  return animation === 64 ? "na" : undefined;
}

/**
 * @param {string} name
 * @param {number} animation
 * @param {number} fidget
 */
function headFiles(name, animation, fidget) {
  const suffix = HEAD_SUFFIXES[animation];
  return suffix ? [`${name}${suffix}${suffix.endsWith("f") ? fidget : ""}.frm`] : [];
}

/**
 * @param {Client} client
 * @param {number} pid
 */
export async function protoKey(client, pid) {
  const [type, number] = [pid >>> 24, pid & 0xff_ffff];
  if (type > 5 || number === 0) return null;
  const folder = `proto/${FOLDERS[type]}`;
  const name = (await list(client, `${folder}/${FOLDERS[type]}.lst`)).names?.[number - 1];
  if (name) return normalizeKey(`${folder}/${name}`);
  // If no list has the pid's line, a file named after the number is taken, provided that it holds this very pid.
  const guess = `${folder}/${String(number).padStart(8, "0")}.pro`;
  return client.has(guess) && pid in (await client.load(guess)) ? guess : null;
}

/**
 * @param {Client} client
 * @param {number} index
 */
export async function scriptKey(client, index) {
  const name = (await list(client, "scripts/scripts.lst")).names?.[index];
  return name ? normalizeKey(`scripts/${name}.int`) : null;
}

/**
 * The key of a path as the game or a script would write it.
 * @param {string} path
 */
export const normalizeKey = (path) => path.toLowerCase().replaceAll("\\", "/");
