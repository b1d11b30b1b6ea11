// One object of a map: its prototype, script and inventory.

import { h } from "../ui/dom.js";
import { fields, spaced } from "../ui/fields.js";
import { href } from "../ui/route.js";
import { thumbnail } from "../ui/thumbnail.js";
import { button, closeButton, link, section } from "../ui/widgets.js";
import { objectName } from "./contents.js";

/** @import { MapObject, MapScript } from "../../client/types.js" */
/** @typedef {import("../shell/context.js").Context} Context */

const FLAGS = Object.entries({
  hidden: 0x1,
  flat: 0x8,
  "no block": 0x10,
  lighting: 0x20,
  multihex: 0x800,
  translucent: 0xf_4000,
  "left hand": 0x100_0000,
  "right hand": 0x200_0000,
  worn: 0x400_0000,
  "light through": 0x2000_0000,
  "shoot through": 0x8000_0000,
});

/**
 * @param {Context} context
 * @param {MapObject} object
 * @param {MapObject[]} neighbors These are the other objects on its hex.
 * @param {(object?: MapObject) => unknown} select
 */
export async function objectPanel(context, object, neighbors, select) {
  const { client, catalog } = context;
  const { type, subtype, possible_subtypes, script, inventory, data, proto, art, pid, fid, tile, ...rest } = object;
  const record = await client.proto(pid);
  const flags = FLAGS.filter(([, bits]) => object.flags & bits).map(([name]) => h("span", { class: "chip" }, name));
  const sort = [type, subtype ?? possible_subtypes?.join(" or ")].filter(Boolean).join(" · ");
  const title = h(
    "div",
    {},
    h("h2", {}, (type !== "critter" && record?.name) || objectName(catalog.names, object)),
    h("div", { class: "faint" }, spaced(sort)),
  );
  const talk =
    script &&
    client.has(script) &&
    h("a", { class: "button primary", href: href(script, { view: "script", talk: 1 }) }, "Talk");
  const others = neighbors.map((other) => button(objectName(catalog.names, other), () => select(other)));
  return h(
    "div",
    {},
    h("header", {}, thumbnail(client, art), title, closeButton(select)),
    record?.description && h("p", {}, record.description),
    fields(client, { hex: tile, pid, proto, fid, art }),
    script && section("Script", h("div", { class: "spread" }, link(client, script), type === "critter" && talk)),
    inventory && section("Inventory", contents(context, inventory)),
    data && section("State", fields(client, data)),
    section("Placement", h("div", { class: "chips" }, flags), fields(client, rest)),
    others.length > 0 && section("Also on this hex", h("div", { class: "chips" }, others)),
  );
}

/**
 * @param {Context} context
 * @param {MapScript} spatial
 * @param {() => unknown} close
 */
export function spatialPanel({ client }, { script, script_index, tile, elevation, radius }, close) {
  const title = h("div", {}, h("h2", {}, "Spatial script"));
  return h(
    "div",
    {},
    h("header", {}, title, closeButton(close)),
    fields(client, { script, script_index, hex: tile, elevation, radius }),
  );
}

/**
 * @param {Context} context
 * @param {MapObject[]} inventory
 * @returns {HTMLElement}
 */
function contents(context, inventory) {
  const { client, catalog } = context;
  const rows = inventory.map((item) => {
    const name = objectName(catalog.names, item);
    const label = item.proto ? link(client, item.proto, name) : name;
    const picture = thumbnail(client, client.has(item.proto ?? "") ? item.proto : item.art);
    const line = h("div", { class: "item" }, picture, label, h("span", { class: "aside" }, `× ${item.quantity}`));
    return h("li", {}, line, item.inventory && contents(context, item.inventory));
  });
  return h("ul", { class: "inventory" }, rows);
}
