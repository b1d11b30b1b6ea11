// A script's source beside its JavaScript. A click on a line of either finds it in the other.

import { read } from "../../client/files.js";
import { live, numberParam } from "../shell/context.js";
import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { menu, spacer } from "../ui/widgets.js";
import { Code } from "./code.js";
import { lineLinks } from "./source-map.js";

/** @typedef {{name: string, url: URL, embedded?: string}} Source */

export class Listing {
  /** @type {Source[]} */
  #sources = [];
  /** @type {import("./source-map.js").Link[]} */
  #links = [];
  #shown = 0;
  #module = "";
  #newest = 0;
  #update;
  #context;
  #source = new Code((line) => this.#pickSource(line));
  #javascript = new Code((line) => this.#pickGenerated(line));
  #heading = h("header");
  #sourcePane = h("div", { class: "pane", "aria-label": "Source" }, this.#heading, this.#source.element);

  element = h(
    "div",
    { class: "split" },
    this.#sourcePane,
    h(
      "div",
      { class: "pane", "aria-label": "JavaScript" },
      h("header", {}, h("h3", {}, "JavaScript")),
      this.#javascript.element,
    ),
  );

  /** @param {import("../shell/context.js").Context} context */
  constructor(context) {
    this.#context = context;
    // A save that fails changes the source, and not the module.
    this.#update = live(
      context,
      () => this.#load(),
      () => {},
    );
  }

  /** Loads both sides, and goes to the line that the URL names. */
  async open() {
    const asked = this.#context.params.get("source");
    await this.#update();
    const line = numberParam(this.#context, "line");
    // A header that gives the module no code is not among its sources, and its line would be one of another file.
    if (line === undefined || (asked && asked !== this.#sources[this.#shown]?.name)) return false;
    this.#source.reveal(line);
    this.#pickSource(line);
    return true;
  }

  /** @param {string} name */
  async revealProcedure(name) {
    const heads = [`${name}(`, `*${name}(`, `async ${name}(`];
    const line = 1 + this.#module.split("\n").findIndex((text) => heads.some((head) => text.trim().startsWith(head)));
    if (line === 0) return;
    this.#javascript.reveal(line);
    await this.#pickGenerated(line, { keepsUrl: true });
  }

  async #load() {
    const [{ client, key, params }, own] = [this.#context, ++this.#newest];
    const entry = client.entry(key);
    if (!entry) return;
    const mapPath = entry.assets.find((path) => path.endsWith(".map"));
    const [module, map] = await Promise.all([
      read(new URL(client.url(entry.file))).then((response) => response.text()),
      mapPath && read(new URL(client.url(mapPath))).then((response) => response.json()),
    ]);
    if (own !== this.#newest) return;
    this.#javascript.show((this.#module = module));
    this.#links = map ? lineLinks(map.mappings) : [];
    this.#sources = (map?.sources ?? []).map((/** @type {string} */ path, /** @type {number} */ index) => ({
      name: decodeURIComponent(path).replace(/^(\.\.\/)*sources\//, ""),
      url: new URL(path, client.url(entry.file)),
      embedded: map.sourcesContent?.[index],
    }));
    this.#sourcePane.hidden = this.#sources.length === 0;
    const asked = this.#sources.findIndex(({ name }) => name === params.get("source"));
    if (this.#sources.length > 0) await this.#showSource(Math.max(asked, 0));
  }

  /** @param {number} index */
  async #showSource(index) {
    // These are taken before the text, so that no error marks a line of an older save.
    const [{ diagnostics }, { params }] = [this.#context.client, this.#context];
    const source = this.#sources[(this.#shown = index)];
    const names = this.#sources.map(({ name }) => name);
    const files = menu("File", names, source.name, (name) => this.#showSource(names.indexOf(name)));
    patch(this.#heading, h("h3", {}, "Source"), spacer(), files);
    params.set({ source: index === 0 ? undefined : source.name });
    const text = source.embedded ?? (await fetchSource(source.url)) ?? "// Only the daemon serves sources.";
    if (source !== this.#sources[this.#shown]) return;
    this.#source.show(text);
    this.#source.annotate(diagnostics.filter(({ file }) => file?.toLowerCase() === source.name));
  }

  /** @param {number} line */
  #pickSource(line) {
    const links = this.#links.filter((link) => link.source === this.#shown && link.line === line);
    this.#context.params.set({ line });
    this.#source.mark("marked", [line]);
    this.#javascript.mark(
      "marked",
      links.map(({ generated }) => generated),
    );
    if (links.length > 0) this.#javascript.reveal(links[0].generated);
  }

  /** @param {number} generated */
  async #pickGenerated(generated, { keepsUrl = false } = {}) {
    this.#javascript.mark("marked", [generated]);
    const link = this.#links.find((candidate) => candidate.generated === generated);
    if (!link) return;
    if (link.source !== this.#shown) await this.#showSource(link.source);
    if (!keepsUrl) this.#context.params.set({ line: link.line });
    this.#source.mark("marked", [link.line]);
    this.#source.reveal(link.line);
  }
}

/**
 * Gives nothing if the host does not serve that source.
 * @param {URL} url
 */
export async function fetchSource(url) {
  const response = await fetch(url);
  if (!response.ok) return undefined;
  const charset = /charset=([\w-]+)/.exec(response.headers.get("content-type") ?? "")?.[1];
  return new TextDecoder(charset).decode(await response.arrayBuffer());
}
