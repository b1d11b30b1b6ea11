// A map as a whole: its header, a way to find its objects, and a trial of its scripts.

import { fill, h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { nameOf } from "../ui/route.js";
import { button, count, link, searchBox, section } from "../ui/widgets.js";
import { objectName } from "./object-panel.js";

/** @import { GameMap, MapObject } from "../../client/types.js" */
/** @typedef {import("../shell/context.js").Context} Context */

const MOST_FOUND = 150;

/**
 * @param {Context} context
 * @param {(object: MapObject, elevation: number) => void} goTo
 */
export function summaryPanel(context, goTo) {
  const { client, key } = context;
  const [facts, found, trial] = [h("div"), h("div", { class: "choices" }), h("div")];
  const search = searchBox("Find by name, script or hex", find);
  /** @type {GameMap} */
  let map;

  /** @type {(object: MapObject) => string} What it carries counts too. */
  const describe = (object) =>
    [objectName(context, object), object.art, object.script, ...(object.inventory ?? []).map(describe)].join(" ");

  function find() {
    const text = search.value.trim().toLowerCase();
    const matches = (/** @type {MapObject} */ object) =>
      text ? `${object.tile}` === text || describe(object).toLowerCase().includes(text) : object.script;
    const hits = [0, 1, 2].flatMap((elevation) =>
      map.elevations[elevation].objects.filter(matches).map((object) => ({ object, elevation })),
    );
    hits.sort((a, b) => Number(b.object.type === "critter") - Number(a.object.type === "critter"));
    const rows = hits.slice(0, MOST_FOUND).map(({ object, elevation }) => {
      const aside = h("span", { class: "aside" }, object.script ? nameOf(object.script) : `hex ${object.tile}`);
      const name = h("span", { class: "name" }, objectName(context, object));
      return h("button", { onclick: () => goTo(object, elevation) }, name, aside);
    });
    const tally = `${count(hits.length, "object")}${text ? "" : " with a script"}`;
    fill(found, h("div", { class: "faint" }, tally, hits.length > MOST_FOUND && `; the first ${MOST_FOUND}:`), rows);
  }

  async function tryScripts() {
    fill(trial, h("p", { class: "faint" }, "Running…"));
    const { enterMap } = await import("../script/map-trial.js");
    fill(trial, await enterMap(client, key));
  }

  /** @param {GameMap} loaded */
  function show(loaded) {
    map = loaded;
    const missing = client.entry(key)?.imports.filter((used) => !client.has(used)).length;
    const record = {
      version: map.version,
      script: map.script,
      start: `hex ${map.start.tile}, elevation ${map.start.elevation}`,
      objects: map.elevations.map(({ objects }) => objects.length).join(" + "),
      "in no layer": missing ? link(client, key, count(missing, "asset"), { view: "details" }) : undefined,
    };
    fill(facts, h("header", {}, h("h2", {}, map.name || nameOf(key))), fields(client, record));
    find();
  }

  context.catalog.addEventListener("change", () => map && show(map), { signal: context.signal });
  const scripts = section("Scripts", button("Run map_enter_p_proc", tryScripts), trial);
  return { element: h("div", {}, facts, scripts, section("Objects", search, found)), show };
}
