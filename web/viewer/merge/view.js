// Both sides of each conflict that a merge left in a file, and a choice between them.

import { insetMap } from "../map/inset.js";
import { live } from "../shell/context.js";
import { act } from "../shell/editing.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { button, count } from "../ui/widgets.js";

/** @typedef {"ours" | "theirs"} Side */
/** @typedef {{id: string, subject: string, ours: string, theirs: string, chosen: Side | null, places?: {tile: number, elevation: number}[]}} Conflict */

/** @type {[Side, string, string][]} */
const SIDES = [
  ["ours", "Ours", "We"],
  ["theirs", "Theirs", "They"],
];

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { key, root, signal } = context;
  const insets = key.endsWith(".map") ? SIDES.map(([, title]) => insetMap(context, signal, title)) : [];
  const [list, refusal] = [h("div"), h("p", { class: "error", role: "status" })];
  /** @type {string | undefined} */
  let shownId;

  /** @param {Conflict} conflict */
  function reveal({ id, places }) {
    shownId = id;
    for (const [side, { canvas }] of insets.entries()) {
      canvas.selection = places ? [places[side]] : [];
      if (places) canvas.reveal(places[side]);
    }
  }

  /** @param {Conflict} conflict */
  function row(conflict) {
    const { id, subject, chosen, places } = conflict;
    const take = async (/** @type {Side} */ side) => {
      reveal(conflict);
      await act("choose", key, { id, side }).then(
        () => fill(refusal),
        (error) => fill(refusal, error.message),
      );
      await update();
    };
    const choices = SIDES.map(([side, , who]) =>
      button(`${who} ${conflict[side]}`, () => take(side), { "aria-pressed": String(chosen === side) }),
    );
    const title = places ? button(subject, () => reveal(conflict), { class: "finding" }) : subject;
    return h("li", { class: "conflict", "data-key": id }, h("div", {}, title), choices);
  }

  const update = live(
    context,
    () => act("conflicts", key),
    (/** @type {{conflicts: Conflict[], maps: any[] | null, path: string}} */ { conflicts, maps, path }) => {
      for (const [side, { canvas }] of insets.entries()) canvas.map ??= maps?.[side] ?? undefined;
      if (shownId === undefined && conflicts.length > 0) reveal(conflicts.find(({ places }) => places) ?? conflicts[0]);
      const advice = [
        "Each choice is saved at once. When they are all as you want them, run ",
        h("code", {}, `git add ${path}`),
        ".",
      ];
      patch(
        list,
        h("h2", {}, count(conflicts.length, "conflict")),
        h("p", { class: "faint" }, advice),
        h("ul", {}, conflicts.map(row)),
      );
    },
  );
  const panel = h(
    "aside",
    { class: insets.length > 0 ? "panel" : "scroll prose", "aria-label": "Conflicts" },
    refusal,
    list,
  );
  fill(
    root,
    h(
      "div",
      { class: "split" },
      insets.map(({ element }) => element),
      panel,
    ),
  );
  await update();
}
