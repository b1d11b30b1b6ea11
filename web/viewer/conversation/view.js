// A script's conversation as a graph.

import { Bench } from "../script/bench.js";
import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { downloadText } from "../ui/download.js";
import { patch } from "../ui/patch.js";
import { href } from "../ui/route.js";
import { button, count, menu, notice, searchBox, segments, spacer, toolbar } from "../ui/widgets.js";
import { stemOf } from "../uses/things.js";
import { Graph } from "./graph.js";
import { explore, wordingsIn } from "./model.js";
import { screenplay } from "./screenplay.js";

/** @type {[number, string][]} */
const ZOOMS = [1, 0.6, 0.25].map((zoom) => [zoom, `${zoom * 100}%`]);

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { client, catalog, key, params, root } = context;
  const bench = context.keep("bench", () => new Bench(context));
  const [graph, summary, tools, empty] = [
    new Graph((node) => params.set({ node })),
    h("span", { class: "faint", role: "status" }),
    h("span", { class: "chips" }),
    h("div"),
  ];
  const language = () =>
    [params.get("language"), bench.settings.language].find((one) => one && client.languages().includes(one)) ??
    "english";
  let sought = "";

  /** @param {(card: HTMLElement) => boolean} fits */
  const goToNext = (fits) => params.set({ node: graph.next(fits) ?? params.get("node") });
  const hasSought = (/** @type {HTMLElement} */ card) => Boolean(card.textContent?.toLowerCase().includes(sought));
  const finder = searchBox("Find a line or a node", (text) => (sought = text.trim().toLowerCase()));
  finder.addEventListener("keydown", (event) => event.key === "Enter" && sought && goToNext(hasSought));

  /** @param {import("./model.js").Conversation} conversation */
  async function exportText(conversation) {
    const [own, english] = await Promise.all(
      [language(), "english"].map((one) => wordingsIn(client, conversation, one)),
    );
    const heading = { speaker: catalog.names.get(key) ?? stemOf(key), key, language: language() };
    downloadText(
      `${stemOf(key)}.${language()}.txt`,
      screenplay(conversation, heading, own, language() === "english" ? undefined : english),
    );
  }

  /** @type {import("./model.js").Conversation | undefined} */
  let explored;
  async function gather() {
    // A script that has an error runs as it last built, and so keeps its last graph.
    const conversation = (explored = client.entry(key)?.stale && explored ? explored : await explore(key));
    return { conversation, wordingsOf: await wordingsIn(client, conversation, language()) };
  }

  const update = live(context, gather, ({ conversation, wordingsOf }) => {
    const own = conversation.nodes.flatMap(({ items }) =>
      items.flatMap(({ line }) => conversation.lines[line ?? -1] ?? []),
    );
    const reached = own.filter(({ state }) => state === "reached").length;
    /** @param {number} way */
    function play(way) {
      bench.settings.language = language();
      void bench.play(conversation.ways[way]);
      location.hash = href(key, { view: "script" });
    }
    fill(summary, `${reached} of ${count(own.length, "line")} reached`);
    patch(
      tools,
      reached < own.length &&
        button("Next unreached", () => goToNext((card) => Boolean(card.querySelector(".verdict")))),
      conversation.findings.length > 0 &&
        button("Next finding", () => goToNext((card) => Boolean(card.querySelector(".finding")))),
      client.languages().length > 1 &&
        menu("Language", client.languages(), language(), (chosen) => (params.set({ language: chosen }), update())),
      button("Export", () => exportText(conversation), {
        title: "Downloads the lines as a text",
        disabled: own.length === 0,
      }),
    );
    const why = conversation.opaque
      ? "Only a script that has a form in SSL can be explored."
      : "It has no reply and no option.";
    fill(empty, own.length === 0 && notice("This script has no conversation to show", why));
    graph.element.hidden = own.length === 0;
    graph.show({ key, conversation, wordingsOf, play });
  });
  const zooms = segments("Zoom", ZOOMS, 1, (zoom) => graph.zoomTo(zoom));
  fill(root, toolbar(finder, zooms.element, summary, spacer(), tools), empty, graph.element);
  await update();
  graph.reveal(params.get("node") ?? "");
}
