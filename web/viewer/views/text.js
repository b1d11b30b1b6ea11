// A message file, beside its translations.

import { live } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { Table } from "../ui/table.js";
import { spacer, toggle, toolbar } from "../ui/widgets.js";

/** @import { Messages } from "../../client/types.js" */

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, params, root } = context;
  const [, own = "text", path] = /^text\/([^/]+)\/(.*)$/.exec(key) ?? [];
  const keyIn = (/** @type {string} */ language) => (language === own ? key : `text/${language}/${path}`);
  const others = () => client.languages().filter((language) => language !== own && client.has(keyIn(language)));
  const usual = others().includes("english") ? ["english"] : others().slice(0, 1);
  const beside = new Set(params.get("beside")?.split(",") ?? usual);
  const [table, switches] = [new Table(context, "message"), h("div", { class: "chips" })];

  async function gather() {
    const languages = [own, ...others().filter((language) => beside.has(language))];
    /** @type {Messages[]} */
    const files = await Promise.all(languages.map((language) => client.load(keyIn(language))));
    return { languages, files };
  }

  const update = live(context, gather, ({ languages, files }) => {
    const numbers = [...new Set(files.flatMap(Object.keys))].map(Number).sort((a, b) => a - b);
    const hasAudio = Object.values(files[0]).some(({ audio }) => audio);
    const cell = (/** @type {string | undefined} */ text) => text ?? h("span", { class: "badge" }, "missing");
    const columns = [
      { title: "Number", width: "80px" },
      ...languages.map((title) => ({ title, width: "minmax(200px, 1fr)", cell })),
      ...(hasAudio ? [{ title: "Audio", width: "110px" }] : []),
    ];
    const row = (/** @type {number} */ number) => [
      number,
      ...files.map((file) => file[number]?.text),
      files[0][number]?.audio,
    ];
    table.show(columns, numbers.map(row));
    fill(switches, others().map(languageSwitch));
  });

  /** @param {string} language */
  const languageSwitch = (language) =>
    toggle(language, beside.has(language), (isOn) => {
      beside[isOn ? "add" : "delete"](language);
      params.set({ beside: [...beside].join() });
      return update();
    });

  fill(root, toolbar(table.filter, switches, spacer(), table.tally), table.element);
  return update();
}
