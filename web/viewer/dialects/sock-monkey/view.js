// The drop-down editor: a script is built from menus, tried on a toy world, and saved as a .scr.

import { live } from "../../shell/context.js";
import { isEditingOn } from "../../shell/editing.js";
import { fill, h } from "../../ui/dom.js";
import { patch } from "../../ui/patch.js";
import { controlOf } from "../../ui/typing.js";
import { spacer, toggle, toolbar } from "../../ui/widgets.js";
import { savingPlace } from "../../work/opening.js";
import { savingControls } from "../../work/saving.js";
import { ScriptDraft } from "./draft.js";
import { ScriptFile, essenceOf } from "./file.js";
import { linesOf } from "./lines.js";
import { newScriptButton, scriptNumber } from "./new-script.js";
import { ToyPanel } from "./toy-panel.js";
import { FLAGS, POINT_NAMES } from "./wording.js";

/** @typedef {import("../../shell/context.js").Context} Context */
/** @typedef {import("./draft.js").Script & { from_text?: boolean }} Script */

const LISTS_KEY = "sock-monkey-lists";
/** The file has forty bytes for a description, and the last is its NUL. */
const LONGEST_DESCRIPTION = 39;

/** @param {Context} context */
async function gather({ client, key }) {
  const others = client.keys("sock-monkey").filter((other) => other !== key);
  return {
    isEditing: await isEditingOn(),
    scripts: /** @type {Script[]} */ (await Promise.all(others.map((other) => client.load(other)))),
    published: /** @type {Script | undefined} */ (client.has(key) ? await client.load(key) : undefined),
    lists: client.has(LISTS_KEY) ? (await client.load(LISTS_KEY)).lists : {},
  };
}

/** @param {Context} context */
export async function show(context) {
  const { client, key, memory, root, signal } = context;
  const [file, number] = [new ScriptFile(client, key), scriptNumber(key)];
  const stored = memory.draftOf(key) ? {} : await file.read();
  if (stored.damage) throw new Error(stored.damage);
  if (signal.aborted) return;
  const draft = context.keep("draft", () => new ScriptDraft(file, stored, number));
  const toy = context.keep("toy world", () => new ToyPanel());
  const cursor = context.keep("cursor", () => ({ open: client.has(key) ? -1 : 0 }));
  const [settings, lines] = [toolbar(), h("div", { class: "scroll script-lines" })];
  /** @type {Awaited<ReturnType<typeof gather>> | undefined} */
  let known;

  function whyNotSave() {
    if (known && !known.isEditing) return "To save, start vaultbake watch with --edit";
    return known?.published?.from_text ? "Its source is text, so save a copy" : undefined;
  }
  const saving = savingControls(context, draft, { whyNotSave });
  const messages = () => (draft.messages = known?.published ? known.published.messages : draft.messages);

  /** @param {string} to */
  function copy(to) {
    // A copy of an unsaved copy takes its lines from the script that has them on disk.
    const original = (!client.has(key) && draft.original) || key;
    const twin = memory.keep(
      to,
      "draft",
      () => new ScriptDraft(new ScriptFile(client, to, original), {}, scriptNumber(to)),
    );
    Object.assign(twin, { original, messages: messages() });
    twin.change(essenceOf(draft.script));
  }

  function drawSettings() {
    const { description, flags } = draft.script;
    const box = h("input", {
      "aria-label": "Description",
      placeholder: "Description",
      maxlength: LONGEST_DESCRIPTION,
      value: description,
      oninput: (/** @type {Event} */ event) => draft.change({ description: controlOf(event).value }, controlOf(event)),
    });
    const toggles = Object.entries(FLAGS).map(([flag, words]) =>
      toggle(words, flags.includes(flag), (isOn) =>
        draft.change({ flags: [...flags.filter((other) => other !== flag), ...(isOn ? [flag] : [])] }),
      ),
    );
    patch(settings, box, h("div", { class: "chips script-flags" }, toggles));
  }

  /** Gives what the toy world tries, and the names that the menus offer. */
  function subject() {
    const others = known?.scripts ?? [];
    // A file without a number in its name still needs one, to be attached.
    const script = { ...draft.script, number: number || -1 };
    const named = [...others, script].filter((one) => Number(one.number) > 0);
    const lists = {
      ...known?.lists,
      message: messages() ?? known?.lists.message,
      point: POINT_NAMES,
      line: Object.fromEntries(script.lines.map((_, line) => [line, String(line)])),
      script: Object.fromEntries(named.map((one) => [one.number, `${one.number} ${one.description}`.trim()])),
    };
    return { script, others, lists };
  }

  /** @param {number} line */
  function openLine(line) {
    cursor.open = line;
    draw();
    const row = lines.querySelector(".open");
    if (!row?.contains(document.activeElement)) row?.querySelector("select")?.focus();
  }

  function draw() {
    const now = subject();
    const ran = toy.world.ranIn(draft.script.lines);
    toy.draw(now);
    drawSettings();
    patch(lines, linesOf({ draft, lists: now.lists, open: cursor.open, ran, openLine }));
  }

  toy.onChange = draw;
  draft.addEventListener("change", draw, { signal });
  const update = live(
    context,
    () => gather(context),
    (gathered) => ((known = gathered), saving.draw(), draw()),
  );
  await Promise.all([update(), draft.refresh()]);
  const tools = toolbar(
    newScriptButton(context, "New script"),
    newScriptButton(context, "Make a copy", copy),
    known?.isEditing && h("div", { class: "saving-places" }, savingPlace(context)),
    spacer(),
    saving.controls,
  );
  fill(
    root,
    tools,
    saving.banner,
    h("div", { class: "split" }, h("div", { class: "column" }, settings, lines), toy.element),
  );
}
