// Who moves a global to each of its values, which is how a quest goes from stage to stage.

import { GAME_VARIABLES } from "../../runtime/maps.js";
import { loadIfThere } from "../shell/mentions.js";
import { h } from "../ui/dom.js";
import { section } from "../ui/widgets.js";
import { written } from "../ui/words.js";
import { actionText, contextText, doubtsAbout, placeMention } from "./places.js";

/** @typedef {import("../shell/references.js").Reference} Reference */

const COMPUTED = "stores a computed value";

/** @type {(a: Reference, b: Reference) => number} Stored values come first, from the lowest, and computed ones last. */
const inOrder = (a, b) =>
  Number(!a.action) - Number(!b.action) ||
  Number(a.action !== "stores") - Number(b.action !== "stores") ||
  (a.action ?? "").localeCompare(b.action ?? "") ||
  (a.value ?? 0) - (b.value ?? 0);

/**
 * @param {import("../shell/context.js").Shared} shared
 * @param {number} global
 * @param {(value: number) => string} stageOf It says what a value means.
 */
export async function moversOf(shared, global, stageOf) {
  if (!shared.references.isOffered || global < 0) return undefined;
  const thing = `gvar:${global}`;
  const [answer, game] = await Promise.all([
    shared.references.of(thing).catch((/** @type {Error} */ error) => error),
    loadIfThere(shared, GAME_VARIABLES),
  ]);
  if (answer instanceof Error)
    return section("Who moves it", h("p", { class: "faint" }, `It is unknown: ${answer.message}.`));
  /** @type {Map<string, Reference[]>} */
  const groups = new Map();
  for (const write of answer.references.filter(({ role }) => role === "write").sort(inOrder)) {
    const stage = write.action === "stores" && stageOf(write.value ?? 0);
    const title = [actionText(write) || COMPUTED, stage].filter(Boolean).join(" · ");
    if (!groups.get(title)?.push(write)) groups.set(title, [write]);
  }
  const mover = (/** @type {Reference} */ write) =>
    h(
      "li",
      {},
      written([placeMention(shared, write, thing)]),
      write.dead && h("span", { class: "badge" }, "never runs"),
      h("code", { class: "faint" }, contextText(write)),
    );
  const first = game?.variables[global]?.value;
  const notes = [
    first !== undefined && `It starts as ${[`${first}`, stageOf(first)].filter(Boolean).join(", ")}.`,
    groups.size === 0 && "No script writes it by its number.",
    doubtsAbout(answer),
  ];
  return section(
    "Who moves it",
    h("p", { class: "faint" }, notes.filter(Boolean).join(" ")),
    [...groups].map(([title, writes]) =>
      h(
        "div",
        { class: "movers", role: "group", "aria-label": title },
        h("strong", {}, title),
        h("ul", {}, writes.map(mover)),
      ),
    ),
  );
}
