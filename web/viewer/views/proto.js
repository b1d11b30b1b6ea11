// A prototype: its art, its name and all of its record.

import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { fields, hex, isRecord, spaced } from "../ui/fields.js";
import { href, nameOf } from "../ui/route.js";
import { thumbnail } from "../ui/thumbnail.js";
import { section } from "../ui/widgets.js";
import { userSections } from "../uses/users.js";

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, catalog, key, root } = context;
  const body = h("div");

  /** @param {Record<string, any>} record */
  function draw({ name, description, type, subtype, pid, ...rest }) {
    const entries = Object.entries(rest);
    const pictures = entries
      .filter(([field, art]) => field.endsWith("art") && art && client.has(art))
      .map(([field, art]) => h("a", { href: href(art), title: spaced(field) }, thumbnail(client, art)));
    const sort = [type, subtype && spaced(subtype), `pid ${pid}`, hex(pid)].filter(Boolean).join(" · ");
    const title = h(
      "div",
      {},
      h("h2", {}, name || nameOf(key)),
      h("div", { class: "faint" }, sort),
      h("p", {}, description),
    );
    const plain = Object.fromEntries(entries.filter(([, value]) => !isRecord(value)));
    const groups = entries.filter(([, value]) => isRecord(value));
    patch(
      body,
      h("div", { class: "hero" }, pictures, title),
      h(
        "div",
        { class: "boxes" },
        section("General", fields(client, plain)),
        groups.map(([field, value]) => section(spaced(field), fields(client, value))),
      ),
    );
  }

  const users = userSections(context, () => catalog.usersOf(key));
  fill(root, h("div", { class: "scroll prose" }, body, users));
  return live(context, async () => Object.values(await client.load(key))[0], draw)();
}
