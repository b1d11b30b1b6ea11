// A map as a whole: its header, a way to find its objects, and a trial of its scripts.

import { enterMap } from "../script/map-trial.js";
import { follow } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { patch } from "../ui/patch.js";
import { nameOf } from "../ui/route.js";
import { button, count, link, section } from "../ui/widgets.js";
import { objectFinder } from "./finder.js";

/** @import { GameMap } from "../../client/types.js" */

/**
 * @param {import("../shell/context.js").Context} context
 * @param {(placed: import("./contents.js").Placed) => void} goTo
 */
export function summaryPanel(context, goTo) {
  const { client, key } = context;
  const facts = h("div");
  // Its links lead to the scripts that failed, and the user comes back for the next.
  const trial = context.keep("trial", () => h("div"));
  const finder = objectFinder(context, () => map, goTo);
  /** @type {GameMap | undefined} */
  let map;

  async function tryScripts() {
    fill(trial, h("p", { class: "faint" }, "Running…"));
    fill(trial, await enterMap(client, key).catch((error) => h("p", { class: "error" }, error.message)));
  }

  function drawFacts() {
    if (!map) return;
    const missing = client.entry(key)?.imports.filter((used) => !client.has(used)).length;
    const record = {
      version: map.version,
      script: map.script,
      start: `hex ${map.start.tile}, elevation ${map.start.elevation}`,
      objects: map.elevations.map(({ objects }) => objects.length).join(" + "),
      "in no layer": missing ? link(client, key, count(missing, "asset"), { view: "details" }) : undefined,
    };
    patch(facts, h("header", {}, h("h2", {}, map.name || nameOf(key))), fields(client, record));
  }

  /** @param {GameMap} loaded */
  function show(loaded) {
    map = loaded;
    drawFacts();
    finder.update();
  }

  follow(context, drawFacts);
  const scripts = section("Scripts", button("Run map_enter_p_proc", tryScripts), trial);
  return { element: h("div", { class: "summary" }, facts, scripts, section("Objects", finder.element)), show };
}
