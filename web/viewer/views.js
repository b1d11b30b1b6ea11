// Which views an asset has. Each is a tab, and has a module of its own.

import { isUnmerged } from "./merge/unmerged.js";

/** @typedef {import("./shell/context.js").Context} Context */

/**
 * @typedef {object} View
 * @property {string} name The URL names the view by this, in `view=`.
 * @property {string} title
 * @property {() => Promise<{show(context: Context): unknown}>} load
 * @property {(entry: import("../client/index.js").Entry, key: string) => boolean} [when] Whether an asset has this tab.
 */

/** @type {(name: string, title: string, load: View["load"], when?: View["when"]) => View} */
const view = (name, title, load, when) => ({ name, title, load, when });

/** @type {View["when"]} */
const isDecompiled = ({ assets }) => assets.some((path) => path.endsWith(".ssl"));

const SOCK_MONKEY = view("editor", "Editor", () => import("./dialects/sock-monkey/view.js"));
const CHARACTER = view("character", "Character", () => import("./views/character.js"));
const IMAGE = view("image", "Image", () => import("./views/image.js"));

const MAP_EDITOR = view("edit", "Edit", () => import("./editor/view.js"));

const PROTO_FORM = view("edit", "Edit", () => import("./editor/proto-form.js"));
const CONFLICTS = view("conflicts", "Conflicts", () => import("./merge/view.js"));

const WORLD = view("world", "World map", () => import("./world/view.js"));

/** @type {(layout: import("./world/table-view.js").LayoutName, title: string, when?: View["when"]) => View} */
const table = (layout, title, when) =>
  view(layout, title, async () => (await import("./world/table-view.js")).viewOf(layout), when);

/** @type {Record<string, View[]>} */
const WORLD_TABLES = {
  "world-map": [WORLD, table("encounters", "Encounters"), table("groups", "Groups"), table("terrains", "Terrains")],
  areas: [table("areas", "Towns"), WORLD],
  "map-table": [table("maps", "Maps")],
  quests: [table("quests", "Quests")],
  "ai-packets": [table("packets", "AI packets")],
  party: [table("party", "Party members")],
  holodisks: [table("holodisks", "Holodisks")],
  karma: [table("karma", "Karma titles")],
  reputations: [table("reputations", "Reputations")],
  endings: [table("endings", "Endings")],
  deaths: [table("deaths", "Deaths")],
};

/** Each kind of the world's tables, and what to call it. */
export const WORLD_TITLES = Object.entries(WORLD_TABLES).map(([kind, [{ title }]]) => ({ kind, title }));

/** @type {Record<string, View[]>} These are the views of each kind. The first is the default. */
const BY_KIND = {
  map: [view("map", "Map", () => import("./map/view.js")), MAP_EDITOR],
  sprite: [view("sprite", "Sprite", () => import("./views/sprite.js"))],
  proto: [view("proto", "Prototype", () => import("./views/proto.js")), PROTO_FORM],
  text: [view("text", "Messages", () => import("./views/text.js"))],
  list: [
    table("sounds", "Sounds", (_entry, key) => key === "sound/sfx/sndlist.lst"),
    view("list", "List", () => import("./views/list.js")),
  ],
  palette: [view("palette", "Palette", () => import("./views/palette.js"))],
  vars: [view("vars", "Variables", () => import("./views/vars.js"))],
  sound: [view("sound", "Sound", () => import("./views/sound.js"))],
  lips: [view("lips", "Talking head", () => import("./views/lips.js"))],
  subtitles: [view("subtitles", "Subtitles", () => import("./views/subtitles.js"))],
  character: [CHARACTER],
  biography: [CHARACTER],
  edges: [view("edges", "Edges", () => import("./views/edges.js"))],
  translation: [view("translation", "Translation", () => import("./views/translation.js"))],
  font: [view("font", "Font", () => import("./views/font.js"))],
  image: [IMAGE],
  mask: [IMAGE],
  file: [view("file", "File", () => import("./views/file.js"))],
  script: [
    view("decompiled", "Decompiled", () => import("./decompiled/view.js"), isDecompiled),
    view("script", "Script", () => import("./script/view.js")),
  ],
  reactions: [
    view("reactions", "Reactions", () => import("./dialects/reactions.js")),
    view("keys", "Keys", () => import("./dialects/keys.js")),
  ],
  "sock-monkey": [SOCK_MONKEY],
  "sock-monkey-lists": [view("lists", "Lists", () => import("./dialects/sock-monkey/lists.js"))],
  blocks: [view("blocks", "Blocks", () => import("./dialects/blocks.js"))],
  ...WORLD_TABLES,
};

const DETAILS = view("details", "Details", () => import("./views/details.js"));
const CONVERSATION = view("conversation", "Conversation", () => import("./conversation/view.js"));
const USES = view("uses", "Uses", () => import("./uses/view.js"));
/** The index knows who uses assets of these kinds. */
const USED_KINDS = ["map", "sprite", "proto", "text", "vars", "sound", "script"];
const HEADER = view("header", "Header", () => import("./views/header.js"));
const FOLDER = view("folder", "Folder", () => import("./views/folder.js"));
const HOME = [
  view("home", "Overview", () => import("./views/home.js")),
  view("problems", "Problems", () => import("./views/problems.js")),
  view("new", "New", () => import("./views/new.js")),
];

/**
 * @param {string} key It is an asset's, or a folder's with its last `/`, or empty for the first page.
 * @param {import("../client/index.js").Entry | undefined} entry
 * @param {{hasDraft: boolean, hasIndex: boolean}} situation
 * @returns {View[]}
 */
export function viewsOf(key, entry, { hasDraft, hasIndex }) {
  // A mod also uses what only the base game has.
  const uses = hasIndex && (!entry || USED_KINDS.includes(entry.kind)) ? [USES] : [];
  if (key === "") return [...HOME, ...uses];
  if (key.endsWith("/")) return [FOLDER];
  // The editor also makes new scripts.
  if (!entry && key.endsWith(".scr")) return [SOCK_MONKEY, DETAILS];
  // Edits must stay within reach when their file has gone.
  if (!entry && hasDraft) return [key.endsWith(".pro") ? PROTO_FORM : MAP_EDITOR, DETAILS];
  if (!entry && key.endsWith(".h")) return [HEADER, ...uses];
  const own = entry ? (BY_KIND[entry.kind] ?? []).filter(({ when }) => when?.(entry, key) ?? true) : [];
  const conversation = hasIndex && entry?.kind === "script" ? [CONVERSATION] : [];
  return [...own, ...conversation, ...(isUnmerged(key) ? [CONFLICTS] : []), DETAILS, ...uses];
}

/** Loads every view, one at a time. A browser never asks again for a module that it once failed to get. */
export async function loadAllViews() {
  for (const { load } of new Set([
    ...Object.values(BY_KIND).flat(),
    ...HOME,
    CONVERSATION,
    DETAILS,
    USES,
    HEADER,
    FOLDER,
  ]))
    await load();
}
