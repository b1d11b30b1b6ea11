// A decompiled script. A click on a name lists its uses, and with editing on, a double click renames it.

import { read } from "../../client/files.js";
import { live } from "../shell/context.js";
import { isEditingOn } from "../shell/editing.js";
import { fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { patch } from "../ui/patch.js";
import { itemPanel } from "./panel.js";
import { renameInPlace } from "./rename.js";
import { Source } from "./source.js";

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { client, key, params, root, signal } = context;
  let canEdit = await isEditingOn();
  const source = new Source({ onPick: (mention) => pick(mention), onOpen: (mention) => rename(mention) });
  const panel = h("aside", { class: "panel", "aria-label": "Cross-references" });
  /** @type {import("./source.js").Mention | undefined} */
  let picked;

  /** @param {import("./source.js").Mention | undefined} mention */
  function pick(mention) {
    picked = mention;
    params.set({ item: mention?.identity, procedure: undefined });
    source.highlight(mention);
    const onRename = canEdit ? () => rename(picked) : undefined;
    patch(panel, itemPanel(source, mention?.identity, { onGo: go, onRename }));
  }

  /** @param {import("./source.js").Mention | undefined} mention */
  function go(mention) {
    pick(mention);
    mention?.element.scrollIntoView({ block: "center" });
  }

  /** @param {import("./source.js").Mention | undefined} mention */
  function rename(mention) {
    if (!canEdit || !mention || source.items[mention.identity].found_by) return;
    renameInPlace(key, mention, source.items[mention.identity].name);
  }

  /** @param {number} step */
  function cycle(step) {
    const mentions = source.mentionsOf(picked?.identity);
    if (picked) go(mentions.at((mentions.indexOf(picked) + step) % mentions.length));
  }

  context.on("connection", async (isBack) => isBack && ((canEdit = await isEditingOn()), pick(picked)));
  shortcuts(signal, {
    F2: () => rename(picked),
    d: () => go(source.definitionOf(picked?.identity)),
    n: () => cycle(1),
    N: () => cycle(-1),
  });
  fill(root, h("div", { class: "split decompiled" }, h("div", { class: "pane" }, source.element), panel));

  /** @type {string | undefined} */
  let shownFile;
  const gather = async () => {
    const file = client.entry(key)?.assets.find((path) => path.endsWith(".json"));
    return file && file !== shownFile
      ? { file, decompiled: await (await read(new URL(client.url(file)))).json() }
      : undefined;
  };
  await live(context, gather, (fresh) => {
    if (!fresh) return;
    // The index knows a procedure by its name, and not by its identity.
    const wanted = params.get("procedure")?.toLowerCase();
    const [named] =
      Object.entries(fresh.decompiled.items).find(
        ([, { kind, name }]) => kind === "procedure" && name.toLowerCase() === wanted,
      ) ?? [];
    const [identity, isFirst] = [params.get("item") ?? named, !shownFile];
    const position = picked ? source.mentionsOf(identity).indexOf(picked) : -1;
    shownFile = fresh.file;
    source.show(fresh.decompiled);
    (isFirst ? go : pick)(source.mentionsOf(identity)[position] ?? source.definitionOf(identity));
  })();
}
