// The rows for what an object's record holds beyond its place: its script, its state and its inventory.

import { h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { thumbnail } from "../ui/thumbnail.js";
import { button } from "../ui/widgets.js";
import { NONE, choose, chooser, packetChoices, pidChoices, scriptChoices } from "./choosing.js";
import { WORD, flagBoxes, numberBox, numberMenu } from "./controls.js";
import { destinationRows } from "./destination.js";
import {
  LEFT_HAND,
  RIGHT_HAND,
  WORN,
  addItem,
  changeAt,
  equip,
  isCritter,
  itemAt,
  removeItem,
  setScript,
} from "./object-edits.js";
import { dataLeadingTo, destinationOf } from "./passages.js";
import { isExitGrid, stampOf } from "./stamp.js";

/** @import { Bench } from "./workbench.js" */
/** @import { Path } from "./object-edits.js" */

/** The game sets these anew when a fight or a turn begins. */
const COMBAT_STATE = ["damage_last_turn", "maneuver", "action_points", "last_attacker"];
/** @type {Record<string, string[] | undefined>} These name the `words` of the subtypes that a map's bytes do not tell apart. */
const WORD_NAMES = {
  ammo: ["rounds"],
  misc: ["charges"],
  key: ["key_code"],
  door: ["open_flags"],
  elevator: ["elevator_type", "level"],
};
/** @type {[number, string][]} */
const SLOTS = [
  [0, "carried"],
  [RIGHT_HAND, "right hand"],
  [LEFT_HAND, "left hand"],
  [WORN, "worn"],
];

/** @type {(bench: Bench, path: Path) => Promise<HTMLElement>} */
export async function scriptChooser({ context, draft }, path) {
  const { sid } = itemAt(draft.state.selection[0], path);
  const line = draft.state.map.scripts?.find((script) => script.sid === sid)?.script_index ?? -1;
  const name = path.length > 0 ? "item's script" : "script";
  return chooser(context, name, line, [NONE, ...(await scriptChoices(context))], (next) =>
    draft.set(setScript(draft.state, path, next)),
  );
}

/**
 * Offers nothing that the game would set anew without saying so.
 * @type {(bench: Bench, path: Path) => Promise<(HTMLElement | false)[]>}
 */
export async function stateRows({ context, draft }, path) {
  const [{ map, selection }, { client }] = [draft.state, context];
  const object = itemAt(selection[0], path);
  const subtype = (await client.proto(object.pid))?.subtype;
  /** @type {(dataFor: (data: any) => any) => void} */
  const set = (dataFor) => draft.set(changeAt(draft.state, path, ({ data }) => ({ data: dataFor(data) })));
  const destination = destinationOf(object, subtype);
  if (destination) {
    const sort = isExitGrid(object.pid) ? "exit" : subtype !== "stairs" && map.map_version === 19 ? "local" : "passage";
    return [
      fields(
        client,
        await destinationRows(context, destination, sort, (to) => set(() => dataLeadingTo(object, subtype, to))),
      ),
    ];
  }
  /** @type {[string, number, (value: number) => void][]} */
  const words = Object.entries(object.data ?? {}).flatMap(([name, value]) =>
    Array.isArray(value)
      ? value.map(
          (word, at) =>
            /** @type {any} */ ([
              WORD_NAMES[subtype ?? ""]?.[at] ?? `word ${at + 1}`,
              word,
              (/** @type {number} */ next) => set((data) => ({ words: data.words.with(at, next) })),
            ]),
        )
      : [[name, value, (/** @type {number} */ next) => set((data) => ({ ...data, [name]: next }))]],
  );
  /** @type {Record<string, HTMLElement>[]} */
  const [rows, combat] = [{}, {}];
  const extras = [];
  for (const [name, value, onChange] of words) {
    const choices =
      name === "ai_packet"
        ? await packetChoices(context)
        : name === "ammo_pid"
          ? await pidChoices(context, ["items"])
          : [];
    if (name === "open_flags")
      extras.push(
        flagBoxes(
          "lock",
          value,
          (bits) => onChange(bits | 0),
          (flag) => ["locked", "jammed"].includes(flag),
        ),
      );
    else if (name === "ammo_count" && !map.saved_game)
      extras.push(
        h(
          "p",
          { class: "faint" },
          "The game loads every weapon to the full when it reads the map, so its ammo count cannot be set here.",
        ),
      );
    else if (name === "ammo_pid" && choices.length > 0)
      rows.ammunition = chooser(context, "ammunition", value, [{ ...NONE, label: "The usual" }, ...choices], onChange);
    else if (choices.length > 0) rows[name] = chooser(context, "AI packet", value, choices, onChange);
    else (COMBAT_STATE.includes(name) ? combat : rows)[name] = numberBox(name, value, WORD, onChange);
  }
  if (subtype === "container" || (object.inventory && object.pid >> 24 === 0)) {
    const lock = (/** @type {number} */ bits) => draft.set(changeAt(draft.state, path, () => ({ data_flags: bits })));
    extras.push(flagBoxes("lock", object.data_flags ?? 0, lock, (flag) => ["locked", "jammed"].includes(flag)));
  }
  const caveat = h("p", { class: "faint" }, "The game sets these anew in each fight.");
  const fight =
    Object.keys(combat).length > 0 && h("details", {}, h("summary", {}, "In a fight"), caveat, fields(client, combat));
  return words.length + extras.length === 0 ? [] : [fields(client, rows), ...extras, fight];
}

/**
 * @param {Bench} bench
 * @param {Path} path It leads to the holder.
 * @param {(object: import("./edits.js").EditableObject) => {name: string, key?: string | null}} describe
 * @returns {Promise<HTMLElement>}
 */
export async function inventoryList(bench, path, describe) {
  const { context, draft, attempt } = bench;
  const { client } = context;
  const holder = itemAt(draft.state.selection[0], path);
  const add = async () => {
    const choices = (await pidChoices(context, ["items"])).filter(({ key }) => client.has(key ?? ""));
    const pid = await choose(context, "Choose the item", choices);
    if (pid !== undefined)
      draft.set(addItem(draft.state, path, stampOf(pid, await client.proto(pid), draft.state.map.map_version)));
  };
  const rows = (holder.inventory ?? []).map(async (item, index) => {
    const [own, { name, key }] = [[...path, index], describe(item)];
    const [script, state] = [scriptChooser(bench, own), stateRows(bench, own)];
    /** @type {any} */
    const proto = await client.proto(item.pid);
    const setQuantity = (/** @type {number} */ quantity) => draft.set(changeAt(draft.state, own, () => ({ quantity })));
    const wield = (/** @type {number} */ slot) =>
      draft.set(equip(draft.state, index, slot, proto?.weapon?.animation_code ?? 0));
    const slot = SLOTS.findLast(([bit]) => (item.flags ?? 0) & bit)?.[0] ?? 0;
    const details = {
      kept: isCritter(holder) ? numberMenu(`${name} is kept`, slot, SLOTS, wield) : undefined,
      script: await script,
    };
    const heading = h(
      "summary",
      { class: "item" },
      thumbnail(client, key),
      h("span", { class: "name" }, name),
      numberBox(`quantity of ${name}`, item.quantity ?? 1, [1, WORD[1]], setQuantity),
      button("×", () => draft.set(removeItem(draft.state, own)), { class: "quiet", "aria-label": `Remove ${name}` }),
    );
    const contents =
      (item.inventory?.length || proto?.subtype === "container") && (await inventoryList(bench, own, describe));
    return h(
      "li",
      { "data-key": `${index} ${item.pid}` },
      h("details", {}, heading, fields(client, details), await state, contents || undefined),
    );
  });
  return h(
    "ul",
    { class: "inventory" },
    await Promise.all(rows),
    h(
      "li",
      {},
      button(path.length > 0 ? "Put an item inside" : "Add an item", () => attempt(add)),
    ),
  );
}
