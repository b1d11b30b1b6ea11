// A folder as a gallery. With a kind or a filter, it shows what matches at any depth.

import { follow } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { href, nameOf } from "../ui/route.js";
import { thumbnail } from "../ui/thumbnail.js";
import { VirtualGrid } from "../ui/virtual.js";
import { count, filterBox, spacer, toolbar } from "../ui/widgets.js";

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, catalog, key, params, root } = context;
  const folder = key === "/" ? "" : key;
  const kind = params.get("kind");
  const tally = h("span", { class: "faint" });
  const filter = filterBox(params, update);

  /** @param {string} item */
  function card(item) {
    const isFolder = item.endsWith("/");
    const picture = isFolder
      ? h("span", { class: "thumbnail folder" }, catalog.folder(item).total)
      : thumbnail(client, item);
    return h(
      "a",
      { class: "card", href: href(item), title: item, "data-key": item },
      picture,
      h("span", {}, catalog.titleOf(item)),
    );
  }
  const grid = new VirtualGrid({ rowHeight: 136, leastWidth: 132, cell: card });

  function update() {
    const { folders, keys } = catalog.folder(folder);
    const query = `${filter.value} ${kind ? `kind:${kind}` : ""}`.trim();
    const items = query ? catalog.search(query).filter((found) => found.startsWith(folder)) : folders.concat(keys);
    fill(tally, count(items.length, kind ?? "item"), folder && ` in ${nameOf(folder)}`);
    grid.show(items);
  }

  grid.element.classList.add("gallery");
  fill(root, toolbar(filter, spacer(), tally), grid.element);
  follow(context, update);
}
