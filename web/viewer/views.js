// Which views an asset has. Each is a tab, and its module is loaded when it is first shown.

/** @typedef {import("./shell/context.js").Context} Context */

/**
 * @typedef {object} View
 * @property {string} name Its `view=` in the URL.
 * @property {string} title
 * @property {() => Promise<{show(context: Context): unknown}>} load
 * @property {(entry: import("../client/index.js").Entry) => boolean} [when] Whether an asset has this tab.
 */

/** @type {(name: string, title: string, load: View["load"], when?: View["when"]) => View} */
const view = (name, title, load, when) => ({ name, title, load, when });

/** @type {View["when"]} */
const isDecompiled = ({ assets }) => assets.some((path) => path.endsWith(".ssl"));

const SOCK_MONKEY = view("editor", "Editor", () => import("./dialects/sock-monkey/view.js"));
const IMAGE = view("image", "Image", () => import("./views/image.js"));

/** @type {Record<string, View[]>} By kind. The first is the default. */
const BY_KIND = {
  map: [view("map", "Map", () => import("./map/view.js")), view("edit", "Edit", () => import("./editor/view.js"))],
  sprite: [view("sprite", "Sprite", () => import("./views/sprite.js"))],
  proto: [view("proto", "Prototype", () => import("./views/proto.js"))],
  text: [view("text", "Messages", () => import("./views/text.js"))],
  list: [view("list", "List", () => import("./views/list.js"))],
  palette: [view("palette", "Palette", () => import("./views/palette.js"))],
  vars: [view("vars", "Variables", () => import("./views/vars.js"))],
  sound: [view("sound", "Sound", () => import("./views/sound.js"))],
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
};

const DETAILS = view("details", "Details", () => import("./views/details.js"));
const FOLDER = view("folder", "Folder", () => import("./views/folder.js"));
const HOME = [
  view("home", "Overview", () => import("./views/home.js")),
  view("problems", "Problems", () => import("./views/problems.js")),
];

/**
 * @param {string} key Of an asset, or a folder with its last `/`, or empty.
 * @param {import("../client/index.js").Entry | undefined} entry
 * @returns {View[]}
 */
export function viewsOf(key, entry) {
  if (key === "") return HOME;
  if (key.endsWith("/")) return [FOLDER];
  // The editor also makes new scripts.
  if (!entry && key.endsWith(".scr")) return [SOCK_MONKEY, DETAILS];
  const own = entry ? (BY_KIND[entry.kind] ?? []).filter(({ when }) => when?.(entry) ?? true) : [];
  return [...own, DETAILS];
}
