// The heading, the tabs and the view that the URL names.

import { keyOf } from "../ui/diagnostic.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { currentRoute, folderOf, href, nameOf } from "../ui/route.js";
import { controlOf, finishTyping } from "../ui/typing.js";
import { count, notice } from "../ui/widgets.js";
import { loadAllViews, viewsOf } from "../views.js";
import { createContext, follow } from "./context.js";

/** These parameters are kept when the user moves between a map's tabs. */
const CARRIED = ["x", "y", "zoom", "elevation", "roofs", "grid", "cycle", "light", "filter"];

/** @param {import("./context.js").Shared} shared */
export function page(shared) {
  const { client, catalog, memory, references } = shared;
  const element = h("div", { class: "page" });
  let leaving = new AbortController();

  async function open() {
    finishTyping();
    leaving.abort();
    references.forget();
    const { signal } = (leaving = new AbortController());
    const { key, parameters } = currentRoute();
    if (client.connected && client.has(key)) askFirstFor(key);
    const offered = () =>
      viewsOf(key, client.entry(key), { hasDraft: memory.draftOf(key) !== undefined, hasIndex: references.isOffered });
    const wanted = () => offered().find(({ name }) => name === parameters.view) ?? offered()[0];
    const view = wanted();
    const [header, root] = [h("header"), h("div", { class: "view", "data-view": view.name })];
    const { banner, report } = failureBanner();
    const state = memory.parametersOf(key, view.name, { ...parameters });
    const context = createContext({ ...shared, key, root, signal, report, reopen: open }, state);
    fill(element, header, banner, root);

    function drawHeader() {
      if (wanted() !== view) return void open();
      document.title = `${memory.unsaved.length > 0 ? "● " : ""}${key ? `${nameOf(key)} · ` : ""}vaultbake`;
      patch(header, breadcrumbs(key), badges(context), offered().length > 1 && tabs(context, offered(), view));
    }
    follow(context, drawHeader);
    memory.addEventListener("change", drawHeader, { signal });
    try {
      const module = await view.load();
      if (!signal.aborted) await module.show(context);
    } catch (error) {
      if (signal.aborted) return;
      console.error(error);
      fill(root, notice("This cannot be shown", String(error)));
      catalog.addEventListener("change", open, { signal });
    }
  }

  addEventListener("hashchange", open);
  // With every view at hand, the viewer goes on working while the daemon is restarted.
  open().then(loadAllViews).catch(console.error);
  return element;
}

/** Has the daemon build this asset before others. It is only a hint, so a failure does not matter. @param {string} key */
function askFirstFor(key) {
  fetch(`@open/${encodeURIComponent(key)}`, { method: "POST" }).catch(() => {});
}

/** Says which parts of the view could not be drawn, for as long as that is so. */
function failureBanner() {
  const banner = h("div", { class: "banner", role: "alert", hidden: true });
  /** @type {Map<unknown, string>} */
  const failures = new Map();
  /** @type {import("./context.js").Place["report"]} */
  const report = (source, error) => {
    if (error === undefined) failures.delete(source);
    else failures.set(source, error instanceof Error ? error.message : String(error));
    if (error !== undefined) console.error(error);
    const [first] = failures.values();
    fill(banner, first && `This view is not up to date: ${first}`).hidden = failures.size === 0;
  };
  return { banner, report };
}

/**
 * Says when what is shown is out of date, was built with warnings, or has unsaved edits.
 * @param {import("./context.js").Context} context
 */
function badges({ client, memory, key }) {
  const warnings = client.diagnostics.filter((one) => one.severity === "warning" && keyOf(one) === key).length;
  /** @type {(text: string, view: string) => HTMLElement} */
  const badge = (text, view) => h("a", { class: "badge", href: href(key, { view }) }, text);
  return [
    client.entry(key)?.stale && badge("last good build", "details"),
    warnings > 0 && badge(count(warnings, "warning"), "details"),
    memory.unsaved.includes(key) && badge("unsaved", "edit"),
  ];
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
function tabs({ client, key, params, memory }, views, shown) {
  // The first tab of a file that has gone may be another once the file is back, so the URL names it.
  const usual = key === "" || client.has(key) ? views[0] : undefined;
  const links = views.map((view) => {
    const own = { view: view === usual ? undefined : view.name };
    // A tab opens as it was left. The state is added at the click, because it changes without a redraw.
    const onclick = (/** @type {Event} */ event) => {
      const isSameMap = [view, shown].every(({ name }) => name === "map" || name === "edit");
      const carried = Object.fromEntries(CARRIED.map((name) => [name, params.get(name)]));
      const state = { ...memory.parametersOf(key, view.name), ...(isSameMap && carried), ...own };
      controlOf(event).setAttribute("href", href(key, state));
    };
    return h("a", { href: href(key, own), "aria-current": view === shown && "page", onclick }, view.title);
  });
  return h("nav", { class: "tabs", "aria-label": "Views" }, links);
}
