// The heading, the tabs and the view that the URL names.

import { keyOf } from "../ui/diagnostic.js";
import { fill, h } from "../ui/dom.js";
import { currentRoute, folderOf, href, nameOf } from "../ui/route.js";
import { count, notice } from "../ui/widgets.js";
import { viewsOf } from "../views.js";
import { createContext } from "./context.js";

/** @typedef {import("../../client/index.js").Client} Client */

/** Kept when the user moves between a map's tabs. */
const CARRIED = ["x", "y", "zoom", "elevation"];

/**
 * @param {Client} client
 * @param {import("./catalog.js").Catalog} catalog
 */
export function page(client, catalog) {
  const element = h("div", { class: "page" });
  let leaving = new AbortController();

  async function open() {
    leaving.abort();
    const { signal } = (leaving = new AbortController());
    const { key, parameters } = currentRoute();
    const views = viewsOf(key, client.entry(key));
    const view = views.find(({ name }) => name === parameters.view) ?? views[0];
    const root = h("div", { class: "view", "data-view": view.name });
    const context = createContext({ client, catalog, key, root, signal }, parameters);
    document.title = key ? `${nameOf(key)} · vaultbake` : "vaultbake";
    fill(
      element,
      h("header", {}, breadcrumbs(key), badges(context), views.length > 1 && tabs(context, views, view)),
      root,
    );

    context.on("change", () => {
      const now = viewsOf(key, client.entry(key));
      if (now.length !== views.length || now.some((one, index) => one !== views[index])) open();
    });
    try {
      const module = await view.load();
      if (!signal.aborted) await module.show(context);
    } catch (error) {
      if (signal.aborted) return;
      console.error(error);
      fill(root, notice("This cannot be shown", String(error)));
      context.on("diagnostics", open);
    }
  }

  addEventListener("hashchange", open);
  open();
  return element;
}

/**
 * Says when what is shown is out of date, or was built with warnings.
 * @param {import("./context.js").Context} context
 */
function badges({ client, key, on }) {
  const element = h("a", { class: "chips", href: href(key, { view: "details" }) });
  function update() {
    const warnings = client.diagnostics.filter((one) => one.severity === "warning" && keyOf(one) === key).length;
    const texts = [client.entry(key)?.stale && "last good build", warnings > 0 && count(warnings, "warning")];
    const shown = texts.filter(Boolean).map((text) => h("span", { class: "badge" }, text));
    fill(element, shown).hidden = shown.length === 0;
  }
  on("diagnostics", update);
  update();
  return element;
}

/** @param {string} key */
function breadcrumbs(key) {
  const above = [];
  for (let folder = folderOf(key); folder !== ""; folder = folderOf(folder)) {
    above.unshift(h("a", { href: href(folder) }, nameOf(folder)), h("span", { class: "faint" }, "/"));
  }
  return h("h1", {}, above, h("strong", {}, nameOf(key) || "All assets"));
}

/**
 * @param {import("./context.js").Context} context
 * @param {import("../views.js").View[]} views
 * @param {import("../views.js").View} shown
 */
function tabs({ key, params }, views, shown) {
  const links = views.map((view) => {
    const own = { view: view === views[0] ? undefined : view.name };
    const carry = () => {
      tab.href = href(key, { ...own, ...Object.fromEntries(CARRIED.map((name) => [name, params.get(name)])) });
    };
    const tab = h("a", { href: href(key, own), "aria-current": view === shown && "page", onclick: carry }, view.title);
    return tab;
  });
  return h("nav", { class: "tabs", "aria-label": "Views" }, links);
}
