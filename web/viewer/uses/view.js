// Every definition and use of one thing: the asset itself, or the `thing` that the URL names.

import { live } from "../shell/context.js";
import { loadIfThere } from "../shell/mentions.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { href, nameOf } from "../ui/route.js";
import { Table } from "../ui/table.js";
import { count, link, notice, searchBox, spacer, toggle, toolbar } from "../ui/widgets.js";
import { plainText } from "../ui/words.js";
import { actionText, contextText, doubtsAbout, placeMention } from "./places.js";
import { numberOf, thingIn } from "./things.js";

/** @typedef {import("../shell/context.js").Context} Context */

/** A macro such as `Reply` has tens of thousands of uses. */
const MOST_SHOWN = 1000;
const ROLES = { define: "definition", write: "write", read: "read", use: "other use" };
const EXAMPLES =
  "a macro, a variable, a procedure, a key, or a form such as gvar:12, pid:41 or message:dialog/keeper:100";

/** @type {import("../ui/table.js").Column[]} */
const COLUMNS = [
  { title: "Role", width: "76px" },
  { title: "Place", width: "minmax(170px, 1fr)" },
  { title: "Does", width: "minmax(100px, 0.6fr)" },
  {
    title: "Line",
    width: "minmax(200px, 3fr)",
    cell: (text, [, , , , mark]) =>
      h("span", {}, h("code", {}, text), mark && h("span", { class: "badge" }, `${mark}`)),
  },
];

/**
 * Says what the thing is, from the file that the page belongs to.
 * @param {Context} context
 * @param {string} thing
 */
async function headingOf(context, thing) {
  const { client, catalog, key } = context;
  const number = numberOf(thing);
  if (thing === key) return [h("h2", {}, catalog.names.get(key) ?? nameOf(key))];
  const kind = client.entry(key)?.kind;
  const isOwn = number !== undefined && thing === thingIn(key, number) && (kind === "vars" || kind === "text");
  const file = isOwn ? await loadIfThere(context, key) : undefined;
  const record = (file?.variables ?? file)?.[number ?? -1];
  const whole = key !== "" && h("a", { href: href(key, { view: "uses" }) }, `Uses of ${nameOf(key)} as a whole`);
  if (!record) return [h("h2", {}, thing), whole];
  const facts = [thing, record.value !== undefined && `starts as ${record.value}`, record.comment];
  return [
    h("h2", {}, link(client, key, (record.name ?? record.text).trim() || thing, { row: number })),
    h("div", { class: "faint" }, facts.filter(Boolean).join(" · "), " · ", whole),
  ];
}

/** A box that opens the uses of whatever is typed into it. */
function askingForm() {
  const box = searchBox("Who uses…", () => {});
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (box.value.trim() !== "") location.hash = href("", { view: "uses", thing: box.value.trim() });
  };
  return { box, form: h("form", { onsubmit, title: `Type ${EXAMPLES}` }, box) };
}

/** @param {Context} context */
export function show(context) {
  const { key, params, references, root } = context;
  const thing = params.get("thing") || key;
  const { box, form } = askingForm();
  if (thing === "") {
    fill(root, toolbar(form), notice("Who uses this?", `Type ${EXAMPLES}, and press Enter.`));
    return box.focus();
  }
  const table = new Table(context, "use");
  const [heading, roles] = [h("div", { class: "subject" }), h("div", { class: "chips" })];
  const [tally, remark] = [
    h("span", { class: "faint", role: "status" }),
    h("p", { class: "faint" }, "Asking the index…"),
  ];
  /** @type {import("../ui/table.js").Row[]} */
  let rows = [];

  function draw() {
    const [text, role] = [table.filter.value.trim().toLowerCase(), params.get("role")];
    const has = (/** @type {any} */ cell) =>
      (Array.isArray(cell) ? plainText(cell) : cell).toLowerCase().includes(text);
    const found = rows.filter((row) => (!role || row[0] === role) && row.some(has));
    table.show(COLUMNS, found.slice(0, MOST_SHOWN));
    table.element.hidden = rows.length === 0;
    const shown = found.length > MOST_SHOWN ? `The first ${MOST_SHOWN.toLocaleString("en")} of ` : "";
    fill(tally, shown, count(found.length, "place"));
    const switches = Object.entries(ROLES).map(([name, noun]) => {
      const number = rows.filter((row) => row[0] === name).length;
      const choose = (/** @type {boolean} */ isOn) => (params.set({ role: isOn ? name : undefined }), draw());
      return (number > 0 || name === role) && toggle(count(number, noun), name === role, choose);
    });
    patch(roles, switches);
  }

  table.filter.addEventListener("input", draw);
  const controls = toolbar(table.filter, roles, spacer(), tally, form);
  fill(root, h("div", { class: "uses-head" }, heading, remark), controls, table.element);
  live(
    context,
    () => headingOf(context, thing),
    (parts) => patch(heading, parts),
  )();
  return live(
    context,
    () => references.of(thing),
    (answer) => {
      rows = answer.references.map((reference) => [
        reference.role,
        [placeMention(context, reference, thing)],
        actionText(reference),
        contextText(reference),
        reference.dead ? "never runs" : "",
        reference.key ?? reference.file,
      ]);
      const isUnused = answer.references.every(({ role }) => role === "define");
      const verdict = answer.message ?? (isUnused ? "Nothing names it." : "");
      fill(remark, `${verdict} ${doubtsAbout(answer)}`.trim());
      draw();
    },
  )();
}
