// The search box, and below it the tree of folders or what the search found.

import { fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { currentRoute, folderOf, href, nameOf } from "../ui/route.js";
import { VirtualGrid } from "../ui/virtual.js";
import { count, kindDot, searchBox } from "../ui/widgets.js";
import { unmergedList } from "../merge/unmerged.js";
import { unsavedList } from "../work/unsaved.js";

const ROW_HEIGHT = 26;

/** @param {import("./context.js").Shared} shared */
export function sidebar(shared) {
  const { client, catalog, memory } = shared;
  /** @type {Set<string>} */
  const opened = new Set();
  /** @type {string[]} Each is a key, or a folder with its last `/`. */
  let rows = [];
  let cursor = 0;
  let current = "";
  const isSearching = () => search.value.trim() !== "";

  const list = new VirtualGrid({ rowHeight: ROW_HEIGHT, cell: row });
  const tally = h("div", { class: "tally", role: "status" });
  const search = searchBox("Search assets", () => {
    cursor = list.element.scrollTop = 0;
    update();
  });

  /** @type {(path: string) => string[]} */
  const branch = (path) => {
    const { folders, keys } = catalog.folder(path);
    return folders.flatMap((folder) => (opened.has(folder) ? [folder].concat(branch(folder)) : folder)).concat(keys);
  };

  function update() {
    rows = isSearching() ? catalog.search(search.value) : branch("");
    const found = rows.length > 0 ? count(rows.length, "result") : "Nothing found";
    fill(tally, isSearching() && (catalog.names.isReading ? `${found} so far` : found));
    list.show(rows);
  }

  /**
   * @param {string} key
   * @param {number} index
   */
  function row(key, index) {
    const [entry, label] = [client.entry(key), catalog.names.get(key)];
    const depth = isSearching() ? 0 : folderOf(key).split("/").length - 1;
    const aside = !entry ? catalog.folder(key).total : isSearching() ? (label ?? folderOf(key)) : label;
    const attributes = {
      href: href(key),
      title: key,
      "data-key": key,
      "data-unsaved": memory.unsaved.some((one) => (entry ? one === key : one.startsWith(key))),
      style: `--depth: ${depth}`,
      class: isSearching() && index === cursor && "cursor",
      "aria-current": key === current && "page",
      "aria-expanded": !entry && String(opened.has(key)),
      "data-stale": entry?.stale,
      onclick: (/** @type {MouseEvent} */ event) => {
        cursor = index;
        if (entry) return;
        // A folder that closes does not take the page with it.
        if (opened.delete(key)) event.preventDefault();
        else opened.add(key);
        setTimeout(update);
      },
    };
    const mark = entry ? kindDot(entry.kind) : h("span", { class: "chevron" });
    return h("a", attributes, mark, h("span", { class: "name" }, nameOf(key)), h("span", { class: "aside" }, aside));
  }

  function followRoute() {
    current = currentRoute().key;
    for (let folder = folderOf(current); folder !== ""; folder = folderOf(folder)) opened.add(folder);
    update();
    if (rows.includes(current)) list.reveal(rows.indexOf(current));
  }

  search.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!isSearching() || rows.length === 0) return;
    if (step) {
      event.preventDefault();
      cursor = Math.min(Math.max(cursor + step, 0), rows.length - 1);
      list.reveal(cursor);
      list.show();
    } else if (event.key === "Enter") {
      location.hash = href(rows[cursor] ?? rows[0]);
      search.blur();
    }
  });
  shortcuts(new AbortController().signal, { "/": () => (search.focus(), search.select()) });
  catalog.addEventListener("change", update);
  memory.addEventListener("change", update);
  addEventListener("hashchange", followRoute);
  // The list can scroll only once it is on the page.
  requestAnimationFrame(followRoute);

  const brand = h("a", { class: "brand", href: href("") }, "vaultbake");
  const box = h("div", { class: "search" }, search, h("kbd", {}, "/"));
  return h(
    "nav",
    { class: "sidebar", "aria-label": "Assets" },
    brand,
    box,
    tally,
    list.element,
    unmergedList(shared),
    unsavedList(memory),
  );
}
