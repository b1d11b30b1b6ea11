// `vaultbake new` as a form.

import { artChoices, chooser, mapChoices, pidChoices, scriptChoices } from "../editor/choosing.js";
import { live } from "../shell/context.js";
import { act } from "../shell/editing.js";
import { fill, h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { patch } from "../ui/patch.js";
import { href, nameOf } from "../ui/route.js";
import { controlOf } from "../ui/typing.js";
import { menu, segments, toolbar } from "../ui/widgets.js";
import { mayEdit } from "../work/opening.js";

/** @import { Context } from "../shell/context.js" */
/** @import { Choice } from "../editor/choosing.js" */

/** @type {Record<string, {label: string, folder?: string, types?: string[]}>} */
const KINDS = {
  map: { label: "Map" },
  script: { label: "Script", types: ["critter", "object", "map", "spatial"] },
  critter: { label: "Critter", folder: "critters" },
  item: { label: "Item", folder: "items", types: ["misc", "armor", "container", "drug", "weapon", "ammo", "key"] },
  scenery: {
    label: "Scenery",
    folder: "scenery",
    types: ["generic", "door", "stairs", "elevator", "ladder_up", "ladder_down"],
  },
  gvar: { label: "Global variable" },
};
const AREAS = "data/city.txt";
const UNSET = { value: -1, label: "None" };

/** @param {Choice} choice */
const stemOf = ({ key = "" }) => nameOf(key).replace(/\.\w+$/, "");

/**
 * Gives the fields that are picked from a list. Each has its choices, and how `new` is told of one.
 * @type {(context: Context, kind: string) => Promise<Record<string, [Choice[], (choice: Choice) => string]>>}
 */
async function pickedFields(context, kind) {
  const [{ client }, { folder }] = [context, KINDS[kind]];
  const present = (/** @type {Choice[]} */ choices) => choices.filter(({ key }) => client.has(key ?? ""));
  const scripts = await scriptChoices(context);
  if (kind === "script") return { like: [present(scripts), stemOf] };
  if (folder) {
    const like = present(await pidChoices(context, [folder]));
    return {
      like: [like, ({ key }) => key ?? ""],
      art: [await artChoices(context, folder), ({ label }) => label],
      script: [scripts, stemOf],
    };
  }
  if (kind !== "map") return {};
  /** @type {{name: string}[]} */
  const areas = client.has(AREAS) ? (await client.load(AREAS)).areas : [];
  const listed = await mapChoices(context);
  const maps = client
    .keys("map")
    .map((key, value) => ({ value, key, label: listed.find((one) => one.key === key)?.label ?? nameOf(key) }));
  return {
    like: [maps, stemOf],
    script: [scripts, stemOf],
    area: [areas.map(({ name }, value) => ({ value, label: name })), ({ value }) => String(value)],
  };
}

/** @param {any} event */
function describe({ type, action, file, from, lines, message, key, macro, number }) {
  if (type === "note") return h("li", { class: "warning" }, message);
  if (type === "new") {
    const view = /\.(map|pro)$/.test(key) ? "edit" : undefined;
    return h(
      "li",
      {},
      `Added ${macro ? `${macro} =` : "number"} ${number}: `,
      h("a", { href: href(key, { view }) }, key),
    );
  }
  const added = lines.map((/** @type {{text: string}} */ { text }) => `+ ${text}`).join("\n");
  return h(
    "li",
    {},
    file,
    action === "create" ? " (new)" : from && ` (copied up from ${from})`,
    added && h("pre", { class: "faint" }, added),
  );
}

/** @param {Context} context */
export async function show(context) {
  if (!(await mayEdit(context))) return;
  const { client, params, root } = context;
  let kind = Object.hasOwn(KINDS, params.get("kind") ?? "") ? String(params.get("kind")) : "map";
  /** @type {Record<string, string | undefined>} */
  let request = {};
  const outcome = h("ul", { class: "outcome", role: "status" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    fill(outcome, h("li", { class: "faint" }, "Working…"));
    const answer = act("new", undefined, { ...request, kind, type: request.like ? undefined : request.type });
    fill(
      outcome,
      await answer.then(
        (events) => events.map(describe),
        (error) => h("li", { class: "error" }, error.message),
      ),
    );
  };
  const form = h("form", { class: "new-form", onsubmit });

  /** @type {(name: string, placeholder: string) => HTMLElement} */
  const textBox = (name, placeholder) => {
    const oninput = (/** @type {Event} */ event) => (request[name] = controlOf(event).value || undefined);
    return h("input", { type: "text", "aria-label": name, placeholder, required: name === "name", oninput });
  };
  /** @returns {Promise<HTMLElement>} */
  async function content() {
    const picked = Object.entries(await pickedFields(context, kind)).filter(([, [choices]]) => choices.length > 0);
    const choosers = picked.map(([name, [choices, told]]) => {
      const value = choices.find((choice) => told(choice) === request[name])?.value ?? UNSET.value;
      const set = (/** @type {number} */ next) => {
        const choice = choices.find((one) => one.value === next);
        request[name] = choice && told(choice);
        return update();
      };
      return [name, chooser(context, name === "like" ? "model" : name, value, [UNSET, ...choices], set)];
    });
    const { types } = KINDS[kind];
    const rows = {
      name: textBox("name", "Letters, digits and _"),
      title: kind === "gvar" ? undefined : textBox("title", "What the game calls it"),
      description: kind === "map" ? undefined : textBox("description", ""),
      type:
        types && !request.like
          ? menu("type", types, request.type ?? types[0], (type) => (request.type = type))
          : undefined,
      ...Object.fromEntries(choosers),
    };
    return h("div", { "data-key": kind }, fields(client, rows), h("button", { class: "primary" }, "Add it"));
  }
  const update = live(context, content, (rows) => patch(form, rows));
  const labels = Object.entries(KINDS).map(([name, { label }]) => /** @type {[string, string]} */ ([name, label]));
  const kinds = segments("Kind", labels, kind, (next) => {
    if (next !== kind) [kind, request] = [next, {}];
    params.set({ kind });
    update();
  });
  fill(root, toolbar(kinds.element), h("div", { class: "scroll prose" }, form, outcome));
  await update();
}
