// The first page: what there is, and where to start.

import { follow } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { folderOf, href, nameOf } from "../ui/route.js";
import { kindDot, link, notice, section } from "../ui/widgets.js";
import { WORLD_TITLES } from "../views.js";

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, catalog, root } = context;
  const body = h("div", { class: "scroll prose" });

  function update() {
    if (catalog.keys.length === 0)
      return patch(body, notice("No assets yet", "What you save in a layer will show here."));
    /** @type {Map<string, string[]>} */
    const byKind = new Map();
    for (const key of catalog.keys) {
      const kind = client.entry(key)?.kind ?? "";
      if (!byKind.has(kind)) byKind.set(kind, []);
      byKind.get(kind)?.push(key);
    }
    const world = WORLD_TITLES.flatMap(
      ({ kind, title }) => byKind.get(kind)?.map((key) => link(client, key, title)) ?? [],
    );
    const tiles = [...byKind]
      .filter(([kind]) => !WORLD_TITLES.some((table) => table.kind === kind))
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([kind, keys]) => {
        const target = href(commonFolder(keys) || "/", { kind });
        const total = h("strong", {}, keys.length.toLocaleString("en"));
        return h("a", { class: "tile", href: target }, total, h("span", {}, kindDot(kind), kind));
      });
    const maps = (byKind.get("map") ?? []).map((key) => link(client, key, nameOf(key).replace(/\.map$/, "")));
    const recent = catalog.recent.map((key) => h("li", {}, link(client, key)));
    return patch(
      body,
      h("div", { class: "tiles" }, tiles),
      recent.length > 0 && section("Just changed", h("ul", {}, recent)),
      world.length > 0 && section("The world", h("div", { class: "columns" }, world)),
      maps.length > 0 && section("Maps", h("div", { class: "columns" }, maps)),
    );
  }

  follow(context, update);
  fill(root, body);
}

/** @param {string[]} keys They are sorted, so the first and the last differ most. */
function commonFolder(keys) {
  let folder = folderOf(keys[0]);
  while (!keys[keys.length - 1].startsWith(folder)) folder = folderOf(folder);
  return folder;
}
