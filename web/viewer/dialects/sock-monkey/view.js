// The drop-down editor: a script is built from menus, tried on a toy world, and saved as a .scr.

import { live } from "../../shell/context.js";
import { SourceFile, isEditingOn } from "../../shell/editing.js";
import { fill, h } from "../../ui/dom.js";
import { button, spacer, toggle, toolbar } from "../../ui/widgets.js";
import { loadStyle } from "../style.js";
import { Draft, blankScript } from "./draft.js";
import { linesOf } from "./lines.js";
import { newScriptButton, scriptNumber } from "./new-script.js";
import { ToyPanel } from "./toy-panel.js";
import { FLAGS, POINT_NAMES } from "./wording.js";

/** @typedef {import("./draft.js").Script & { from_text?: boolean }} Script */

const LISTS_KEY = "sock-monkey-lists";
/** The fortieth byte is its NUL. */
const LONGEST_DESCRIPTION = 39;

/** @type {Map<string, Draft>} By key, so that looking at another asset loses nothing. */
const drafts = new Map();
addEventListener(
  "beforeunload",
  (event) => [...drafts.values()].some((draft) => draft.hasEdits) && event.preventDefault(),
);

/**
 * Draws again, and leaves the keyboard where it was.
 * @param {HTMLElement} root
 * @param {() => void} draw
 */
function keepingFocus(root, draw) {
  const label = root.contains(document.activeElement) && document.activeElement?.ariaLabel;
  draw();
  const twin = label && root.querySelector(`[aria-label="${CSS.escape(label)}"]`);
  if (twin instanceof HTMLElement) (twin.matches(".script-line.open") ? twin.querySelector("select") : twin)?.focus();
}

/** @param {import("../../shell/context.js").Context} context */
export async function show(context) {
  const { client, key, root } = context;
  const [file, number] = [new SourceFile(key), scriptNumber(key)];
  const [isEditing] = await Promise.all([isEditingOn(), loadStyle()]);
  const [tools, settings, lines] = [toolbar(), toolbar(), h("div", { class: "scroll script-lines" })];
  const toy = new ToyPanel(() => draw());
  /** @type {Awaited<ReturnType<typeof gather>>} */
  let known;
  /** @type {Draft} */
  let draft;
  let open = -1;
  /** @type {import("../../ui/dom.js").Child[]} */
  let trouble = [];

  async function gather() {
    /** @type {Script[]} */
    const scripts = await Promise.all(
      client
        .keys("sock-monkey")
        .filter((other) => other !== key)
        .map((other) => client.load(other)),
    );
    /** @type {Script | undefined} */
    const published = client.has(key) ? await client.load(key) : undefined;
    const stored =
      published && isEditing && !published.from_text ? await file.read() : { json: published, etag: undefined };
    return { scripts, published, stored, lists: client.has(LISTS_KEY) ? (await client.load(LISTS_KEY)).lists : {} };
  }

  function readAgain() {
    const { json, etag } = known.stored;
    drafts.set(key, (draft = new Draft(json ?? blankScript(), { number, etag, isNew: !json })));
    trouble = [];
  }

  async function save() {
    // The rebuild that this causes may replace the draft before the answer comes.
    const saving = draft;
    const { script, etag } = saving;
    try {
      const stored = await file.write({ json: script, etag });
      if (stored) saving.markSaved(script, stored.etag);
      const discard = async () => ((known = await gather()), readAgain(), draw());
      trouble = stored
        ? []
        : ["The file has changed on disk, so this was not saved. ", button("Drop my changes and load it", discard)];
    } catch (error) {
      trouble = [`Not saved: ${error instanceof Error ? error.message : error}`];
    }
    draw();
  }

  function drawTools() {
    const isText = known.published?.from_text;
    const state = !isEditing
      ? "To save, start vaultbake watch with --edit"
      : isText
        ? "Its source is text, so save a copy"
        : draft.isSaved
          ? "Saved"
          : "Not saved yet";
    /** @type {(label: string, steps: number) => HTMLElement} */
    const travel = (label, steps) =>
      button(label, () => (draft.travel(steps), draw()), { "aria-label": label, disabled: !draft.canTravel(steps) });
    const copy = (/** @type {string} */ to) => {
      const { description, flags, locals, counters, lines } = draft.script;
      drafts
        .set(to, new Draft(blankScript(), { number: scriptNumber(to), isNew: true }))
        .get(to)
        ?.change({ description, flags, locals, counters, lines });
    };
    fill(
      tools,
      button("Save", save, { class: "primary", disabled: !isEditing || isText || draft.isSaved }),
      h(
        "span",
        { class: trouble.length > 0 ? "error" : "faint", role: "status" },
        trouble.length > 0 ? trouble : state,
      ),
      spacer(),
      travel("Undo", -1),
      travel("Redo", 1),
      newScriptButton(context, "Make a copy", copy),
      newScriptButton(context, "New script"),
    );
  }

  function drawSettings() {
    const { description, flags } = draft.script;
    const oninput = () => (draft.change({ description: box.value }), redrawAround());
    const box = h("input", {
      "aria-label": "Description",
      placeholder: "Description",
      maxlength: LONGEST_DESCRIPTION,
      value: description,
      oninput,
    });
    const toggles = Object.entries(FLAGS).map(([flag, words]) =>
      toggle(words, flags.includes(flag), (isOn) => {
        draft.change({ flags: [...draft.script.flags.filter((other) => other !== flag), ...(isOn ? [flag] : [])] });
        redrawAround();
      }),
    );
    fill(settings, box, h("div", { class: "chips script-flags" }, toggles));
  }

  /** What the toy world tries, and the names that the menus offer. */
  function subject() {
    // A file without a number in its name still needs one, to be attached.
    const script = { ...draft.script, number: number || -1 };
    const named = [...known.scripts, script].filter((one) => Number(one.number) > 0);
    const lists = {
      ...known.lists,
      message: known.published?.messages ?? known.lists.message,
      point: POINT_NAMES,
      line: Object.fromEntries(script.lines.map((_, line) => [line, String(line)])),
      script: Object.fromEntries(named.map((one) => [one.number, `${one.number} ${one.description}`.trim()])),
    };
    return { script, others: known.scripts, lists };
  }

  function redrawAround() {
    drawTools();
    toy.draw(subject());
  }

  function draw() {
    const redraw = (/** @type {number} */ line) => ((open = line), toy.world.ran.clear(), draw());
    keepingFocus(root, () => {
      redrawAround();
      drawSettings();
      fill(lines, linesOf({ draft, lists: subject().lists, open, ran: toy.world.ran, redraw, redrawAround }));
    });
  }

  await live(context, gather, (gathered) => {
    known = gathered;
    const kept = drafts.get(key);
    const isCurrent =
      kept && (gathered.stored.json === undefined || (kept.etag !== undefined && kept.etag === gathered.stored.etag));
    if (kept && (kept.hasEdits || isCurrent)) draft = kept;
    else readAgain();
    if (!gathered.published && open < 0) open = 0;
    draw();
  })();
  fill(root, tools, h("div", { class: "split" }, h("div", { class: "column" }, settings, lines), toy.element));
}
