// A message file, beside its translations.

import { live } from "../shell/context.js";
import { scriptsUsing } from "../shell/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { Table } from "../ui/table.js";
import { count, spacer, toggle, toolbar } from "../ui/widgets.js";
import { usesLink } from "../uses/things.js";
import { followUsers, userLink } from "../uses/users.js";

/** @import { Messages } from "../../client/types.js" */
/** @typedef {import("../shell/context.js").Context} Context */

/** A file that many scripts share lists them only when asked. */
const MOST_SCRIPTS_IN_LINE = 6;

/** @param {string | null | undefined} text */
const gapIn = (text) => (typeof text !== "string" ? "missing" : text.trim() === "" ? "empty" : undefined);

/** @param {Context} context */
export function show(context) {
  const { client, key, params, root } = context;
  const [, own = "text", path] = /^text\/([^/]+)\/(.*)$/.exec(key) ?? [];
  const keyIn = (/** @type {string} */ language) => (language === own ? key : `text/${language}/${path}`);
  const others = () => client.languages().filter((language) => language !== own && client.has(keyIn(language)));
  const usual = () => (others().includes("english") ? ["english"] : others().slice(0, 1));
  const beside = () => params.get("beside")?.split(",") ?? usual();
  const table = new Table(context, "message");
  const [switches, gaps] = [h("div", { class: "chips" }), h("div", { class: "spread" })];
  const lacking = h("span", { class: "warning" });

  async function gather() {
    const languages = [own, ...others().filter((language) => beside().includes(language))];
    /** @type {Messages[]} */
    const files = await Promise.all(languages.map((language) => client.load(keyIn(language))));
    return { languages, files };
  }

  const update = live(context, gather, ({ languages, files }) => {
    const numbers = [...new Set(files.flatMap(Object.keys))].map(Number).sort((a, b) => a - b);
    const hasAudio = Object.values(files[0]).some(({ audio }) => audio);
    const cell = (/** @type {string | undefined} */ text) =>
      gapIn(text) ? h("span", { class: "badge" }, gapIn(text)) : text;
    const columns = [
      {
        title: "Number",
        width: "90px",
        cell: (/** @type {number} */ number) => usesLink(context, key, number, number),
      },
      ...languages.map((title) => ({ title, width: "minmax(200px, 1fr)", cell })),
      ...(hasAudio ? [{ title: "Audio", width: "110px" }] : []),
    ];
    const textsOf = (/** @type {number} */ number) => files.map((file) => file[number]?.text);
    const onlyGaps = params.get("gaps") === "1";
    table.keeps = ([number]) => !onlyGaps || textsOf(Number(number)).some(gapIn);
    table.show(
      columns,
      numbers.map((number) => [number, ...textsOf(number), files[0][number]?.audio]),
    );

    const found = numbers.flatMap(textsOf).map(gapIn);
    const tallies = ["missing", "empty"].map((gap) => `${found.filter((one) => one === gap).length} ${gap}`);
    const setGaps = (/** @type {boolean} */ isOn) => (params.set({ gaps: isOn ? 1 : undefined }), update());
    patch(
      gaps,
      h("span", { class: found.some(Boolean) ? "warning" : "faint" }, tallies.join(", ")),
      toggle("Only those", onlyGaps, setGaps),
    );
    patch(switches, others().map(languageSwitch));
    const without = path ? client.languages().filter((language) => !client.has(keyIn(language))) : [];
    fill(lacking, without.length > 0 && `No such file in ${without.join(", ")}`);
  });

  /** @param {string} language */
  const languageSwitch = (language) =>
    toggle(language, beside().includes(language), (isOn) => {
      params.set({ beside: [...beside().filter((other) => other !== language), ...(isOn ? [language] : [])].join() });
      return update();
    });

  const scripts = path?.startsWith("dialog/") && scriptLinks(context, path);
  fill(root, toolbar(table.filter, switches, lacking, spacer(), gaps, table.tally), scripts, table.element);
  return update();
}

/**
 * The script of the file's own name shows at once, and the others when they are known.
 * @param {Context} context
 * @param {string} path
 */
function scriptLinks(context, path) {
  const { client, signal } = context;
  const element = h("nav", { class: "toolbar users", "aria-label": "Scripts" });
  const namesake = path.replace(/^dialog\/(.*)\.msg$/, "scripts/$1.int");

  /** @type {(users: import("../uses/users.js").Users, note?: string) => void} */
  function draw(users, note) {
    const links = [...users.keys()].map((user) => userLink(context, users, user));
    const many = () =>
      h("details", {}, h("summary", {}, count(links.length, "script")), h("div", { class: "columns" }, links));
    const shown = links.length > MOST_SCRIPTS_IN_LINE ? many() : links;
    patch(element, h("span", { class: "faint" }, "Used by"), shown, note && h("span", { class: "faint" }, note));
  }

  draw(new Map(client.has(namesake) ? [[namesake, []]] : []), "…");
  followUsers(
    context,
    () => scriptsUsing(client, path, signal),
    (users) => draw(users, users.size === 0 ? "no script that names it by a constant" : undefined),
  );
  return element;
}
