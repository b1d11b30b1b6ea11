// A form for a prototype, with words and pickers in place of its numbers.

import { FOLDERS } from "../../client/resolve.js";
import { live } from "../shell/context.js";
import { act } from "../shell/editing.js";
import { fill, h } from "../ui/dom.js";
import { fields, hex, spaced } from "../ui/fields.js";
import { patch } from "../ui/patch.js";
import { thumbnail } from "../ui/thumbnail.js";
import { controlOf } from "../ui/typing.js";
import { section, spacer, toolbar } from "../ui/widgets.js";
import { Draft } from "../work/draft.js";
import { openDraft, savedFiles, savingPlace } from "../work/opening.js";
import { savingControls } from "../work/saving.js";
import { NONE, artChoices, chooser, mapChoices, packetChoices, pidChoices, scriptChoices } from "./choosing.js";
import { WORD, flagBoxes, followTyping, numberBox, wordMenu } from "./controls.js";
import { WORDS } from "./words.js";

/** @import { Context } from "../shell/context.js" */
/** @typedef {(string | number)[]} Path */

/** These tie the file to its line and its name, or the game never reads them. */
const NOT_OFFERED = ["format", "version", "pid", "message_id", "type", "trailing", "generic"];
/** The game takes an object's other flags from nowhere but the map. */
const PROTO_FLAGS = /^(flat|no_block|multihex|no_highlight|trans_.*|wall_trans_end|light_through|shoot_through)$/;
const BYTES = ["sound_id", "sound_code"];
/** @type {Record<string, string[]>} These are the folders that a field's pid may be in. */
const PID_FOLDERS = { ammo_pid: ["items"], power_pid: ["items"], projectile_pid: ["misc", "items"] };
const SCRIPT_LISTS = { critter: 4 << 24, other: 3 << 24 };

/** @type {(holder: any, path: Path, value: number) => any} */
function withValue(holder, [step, ...rest], value) {
  const inner = rest.length > 0 ? withValue(holder[step], rest, value) : value;
  if (inner === holder[step]) return holder;
  return Array.isArray(holder) ? holder.with(Number(step), inner) : { ...holder, [step]: inner };
}

/** @type {(context: Context, kind: string, field: string, pid: number) => Promise<import("./choosing.js").Choice[]>} */
async function choicesFor(context, kind, field, pid) {
  if (kind === "ai_packet") return packetChoices(context);
  if (kind === "map") return mapChoices(context);
  if (kind === "pid") return pidChoices(context, PID_FOLDERS[field]);
  if (kind.startsWith("art")) return artChoices(context, kind.split("/")[1] ?? FOLDERS[pid >> 24]);
  const list = pid >> 24 === 1 ? SCRIPT_LISTS.critter : SCRIPT_LISTS.other;
  return kind === "script_id" ? (await scriptChoices(context)).map((one) => ({ ...one, value: list | one.value })) : [];
}

/**
 * Gives the control for a number, or for a record or a list the controls of its parts.
 * @type {(context: Context, draft: Draft<any>, path: Path, value: any) => Promise<any>}
 */
async function controlFor(context, draft, path, value) {
  if (value === null) return undefined;
  if (typeof value === "object") {
    const parts = Object.entries(value).map(async ([name, inner]) => [
      Array.isArray(value) ? `#${Number(name) + 1}` : name,
      await controlFor(context, draft, [...path, Array.isArray(value) ? Number(name) : name], inner),
    ]);
    return Object.fromEntries(await Promise.all(parts));
  }
  const [{ pid, type }, names] = [draft.state, path.filter((step) => typeof step === "string")];
  const kinds = /** @type {Record<string, string | undefined>} */ (WORDS.proto_fields);
  const field = names[names.length - 1];
  const kind = kinds[names.slice(-2).join(".")] ?? kinds[field] ?? "number";
  const label = spaced(path.map((step) => (typeof step === "number" ? step + 1 : step)).join(" "))
    .replace(/ (fid|pid|id)$/, "")
    .replace(/^fid$/, "art");
  const set = (/** @type {number} */ next) => draft.set(withValue(draft.state, path, next));
  if (kind in WORDS.enumerations) return wordMenu(label, kind, value, set);
  if (kind in WORDS.flags) {
    const isOffered = (/** @type {string} */ name) =>
      kind === "object" ? PROTO_FLAGS.test(name) : kind !== "lock" || name !== "open";
    return flagBoxes(`${kind}/${type}` in WORDS.flags ? `${kind}/${type}` : kind, value, set, isOffered);
  }
  const choices = await choicesFor(context, kind, field, pid);
  // The original editor wrote other lists into a script's top byte, and a critter's art may have a pose.
  const bits = kind === "script_id" ? 0xff_ffff : kind.startsWith("art") ? 0x0f00_0fff : -1;
  const shown = choices.find((one) => value !== -1 && (one.value & bits) === (value & bits))?.value ?? value;
  if (choices.length > 0)
    return chooser(context, label, shown, kind === "ai_packet" ? choices : [NONE, ...choices], set);
  return numberBox(
    label,
    value,
    BYTES.includes(field) ? [0, 255] : field.endsWith("flags") ? [0, 2 ** 32 - 1] : WORD,
    set,
  );
}

/** @type {(context: Context, outcome: HTMLElement, field: "name" | "description", text: string) => HTMLElement} */
function textBox({ key }, outcome, field, text) {
  const onchange = (/** @type {Event} */ event) =>
    act("texts", key, { [field]: controlOf(event).value }).then(
      (events) => fill(outcome, savedFiles(events)),
      (error) => fill(outcome, h("p", { class: "error" }, error.message)),
    );
  return h("input", { type: "text", "aria-label": field, placeholder: field, value: text, onchange });
}

/** @type {(context: Context, draft: Draft<any>, outcome: HTMLElement) => Promise<HTMLElement[]>} */
async function content(context, draft, outcome) {
  const [{ client, key }, proto] = [context, draft.state];
  const offered = Object.entries(proto).filter(
    ([name]) => !NOT_OFFERED.includes(name) && (proto.type !== "tile" || name === "fid" || name === "material"),
  );
  const rows = await Promise.all(
    offered.map(async ([name, value]) => ({ name, control: await controlFor(context, draft, [name], value) })),
  );
  const isOwnBox = (/** @type {{name: string, control: unknown}} */ { name, control }) =>
    name.endsWith("flags") || (control !== undefined && !(control instanceof Node));
  const general = rows
    .filter((row) => !isOwnBox(row))
    .map(({ name, control }) => [
      name
        .replace(/^fid$/, "art")
        .replace(/_fid$/, " art")
        .replace(/^script_id$/, "script"),
      control,
    ]);
  const published = client.has(key) ? Object.values(await client.load(key))[0] : {};
  const texts = h(
    "div",
    { class: "texts" },
    textBox(context, outcome, "name", published.name ?? ""),
    textBox(context, outcome, "description", published.description ?? ""),
    h(
      "div",
      { class: "faint" },
      `${proto.type} · pid ${proto.pid} · ${hex(proto.pid)}. These two are saved in their message file at once.`,
    ),
  );
  const boxes = rows
    .filter(isOwnBox)
    .map(({ name, control }) =>
      section(spaced(name), control instanceof HTMLElement ? control : fields(client, control)),
    );
  const caveat =
    "An object that is on a map already keeps the art, flags, light, script and hit points that it was placed with.";
  return [
    h("div", { class: "hero" }, thumbnail(client, await client.artKey(proto.fid)), texts),
    h("p", { class: "faint" }, caveat),
    h("div", { class: "boxes" }, section("General", fields(client, Object.fromEntries(general))), boxes),
  ];
}

/** @param {Context} context */
export async function show(context) {
  const form = { contentOf: (/** @type {any} */ state) => state, stateOf: (/** @type {any} */ json) => json };
  const opened = await openDraft(context, (file, stored) => new Draft(file, stored, form));
  if (!opened) return;
  const [{ draft, isResumed }, { root, signal }] = [opened, context];
  const [body, outcome] = [h("div", { class: "scroll prose proto-form" }), h("div", { role: "status" })];
  const { controls, banner } = savingControls(context, draft);
  const noteTyping = followTyping(body, draft, signal);
  const update = live(
    context,
    () => content(context, draft, outcome),
    (parts) => (patch(body, parts), noteTyping()),
  );
  let shown = draft.state;
  draft.addEventListener("change", () => shown !== draft.state && ((shown = draft.state), update()), { signal });
  fill(
    root,
    toolbar(h("div", { class: "saving-places" }, savingPlace(context), outcome), spacer(), controls),
    banner,
    body,
  );
  if (isResumed) draft.refresh();
  await update();
}
