// Any key's place in the build: its files, what it refers to and what refers to it.

import { follow, live } from "../shell/context.js";
import { byUser } from "../shell/references.js";
import { diagnosticCard, keyOf } from "../ui/diagnostic.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { nameOf } from "../ui/route.js";
import { link, notice, section } from "../ui/widgets.js";

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, catalog, references, key, root } = context;
  const body = h("div", { class: "scroll prose" });
  /** @type {(title: string, links: HTMLElement[]) => HTMLElement | false} */
  const list = (title, links) =>
    links.length > 0 && section(`${title} (${links.length})`, h("div", { class: "columns wide" }, links));
  const assets = (/** @type {string[]} */ keys) => keys.map((one) => link(client, one));
  /** @type {Record<"users" | "uses", string[]>} The index adds links that the build does not need, such as a script's items. */
  let indexed = { users: [], uses: [] };
  const sorted = (/** @type {string[][]} */ ...lists) => [...new Set(lists.flat())].sort();

  function update() {
    const entry = client.entry(key);
    const imports = sorted(entry?.imports ?? [], indexed.uses);
    const files = entry ? [entry.file, ...entry.assets] : [];
    const problems = client.diagnostics.filter((diagnostic) => keyOf(diagnostic) === key);
    const absence = problems.length > 0 ? "has not been built" : "is in no layer";
    patch(
      body,
      !entry && notice(`${nameOf(key)} ${absence}`, "It will open here as soon as there is a good build of it."),
      problems.map(diagnosticCard),
      list(
        "Files",
        files.map((path) => h("a", { href: client.url(path), target: "_blank", title: path }, path)),
      ),
      list("Used by", assets(sorted(catalog.usersOf(key), indexed.users))),
      list("Refers to, but in no layer", assets(imports.filter((one) => !client.has(one)))),
      list("Refers to", assets(imports.filter((one) => client.has(one)))),
    );
  }

  follow(context, update);
  live(
    context,
    () => references.ifThere(key),
    (answer) => {
      indexed = { users: answer ? [...byUser(answer).keys()] : [], uses: answer?.uses ?? [] };
      update();
    },
  )();
  fill(root, body);
}
