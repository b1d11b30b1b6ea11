// The map's own settings: its start, its script, its elevations and its variables.

import { usualLanguage } from "../shell/names.js";
import { h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { href, nameOf } from "../ui/route.js";
import { controlOf } from "../ui/typing.js";
import { button, count, section } from "../ui/widgets.js";
import { NONE, chooser, mapChoices, scriptChoices } from "./choosing.js";
import { withCopyOfElevation } from "./clipboard.js";
import { WORD, numberBox, wordMenu } from "./controls.js";
import { addElevation, presentElevations, removeElevation, setHeader } from "./map-edits.js";

/** @import { EditableMap } from "./edits.js" */

const MAP_NAMES = "game/map.msg";
/** The names of the three elevations of each map in `maps.txt` follow one another from this message on. */
const FIRST_NAME = 200;

export class MapTool {
  #bench;

  /** @param {import("./workbench.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  /** @param {import("../map/canvas.js").Pointer} pointer */
  point({ type, hex }) {
    const { map, elevation } = this.#bench.draft.state;
    if (type === "click" && hex >= 0) this.#set({ start: { ...map.start, tile: hex, elevation } });
  }

  /** @param {Partial<EditableMap>} values */
  #set(values) {
    const { draft } = this.#bench;
    draft.set(setHeader(draft.state, values));
  }

  async panel() {
    const { context, draft } = this.#bench;
    const { start, script_index } = draft.state.map;
    const scripts = [NONE, ...(await scriptChoices(context))];
    const rows = {
      start: `hex ${start.tile}, elevation ${start.elevation}`,
      facing: wordMenu("start facing", "direction", start.rotation, (rotation) =>
        this.#set({ start: { ...draft.state.map.start, rotation } }),
      ),
      script: chooser(context, "map's script", script_index ?? -1, scripts, (line) =>
        this.#set({ script_index: line < 0 ? null : line }),
      ),
    };
    return h(
      "div",
      {},
      fields(context.client, rows),
      section(
        "Elevations",
        [0, 1, 2].map((level) => this.#elevationRow(level)),
      ),
      await this.#names(),
      section("Variables", await this.#variables()),
      h("p", {}, h("a", { href: href("", { view: "new", kind: "map" }) }, "Make a new map")),
    );
  }

  /** @param {number} level */
  #elevationRow(level) {
    const { draft } = this.#bench;
    const [present, { objects = [] }] = [presentElevations(draft.state.map), draft.state.map.elevations[level]];
    const isThere = present.includes(level);
    const change = () => draft.set((isThere ? removeElevation : addElevation)(draft.state, level));
    const verb = isThere ? "Remove" : "Add";
    const control = button(verb, change, {
      "aria-label": `${verb} elevation ${level}`,
      disabled: isThere && present.length === 1,
    });
    const copy = button(
      `Copy ${draft.state.elevation} here`,
      () => draft.set(withCopyOfElevation(draft.state, level)),
      {
        "aria-label": `Copy to elevation ${level}`,
      },
    );
    const label = `${level}: ${isThere ? count(objects.length, "object") : "absent"}`;
    return h("div", { class: "spread" }, label, h("span", { class: "chips" }, !isThere && copy, control));
  }

  /** The game shows these on the automap and beside a saved game. */
  async #names() {
    const { context, draft, saveAtOnce } = this.#bench;
    const { client } = context;
    const own = (await mapChoices(context)).find(({ key }) => key === context.key);
    const key = `text/${usualLanguage(client)}/${MAP_NAMES}`;
    if (!own || !client.has(key)) return undefined;
    const messages = await client.load(key);
    const rows = presentElevations(draft.state.map).map((level) => {
      const number = FIRST_NAME + 3 * own.value + level;
      const onchange = (/** @type {Event} */ event) =>
        saveAtOnce("message", key, { number, text: controlOf(event).value });
      const box = { type: "text", "aria-label": `Name of elevation ${level}`, value: messages[number]?.text ?? "" };
      return h("div", { class: "spread" }, String(level), h("input", { ...box, onchange }));
    });
    return section("Names", [h("p", { class: "faint" }, `A change is saved in ${key} at once.`), ...rows]);
  }

  /** On loading a map afresh, the game takes its variables from the `.gam` that its stored name leads to. */
  async #variables() {
    const { context, draft, saveAtOnce } = this.#bench;
    const { name, global_vars = [] } = draft.state.map;
    const key = `maps/${name.split(".")[0].toLowerCase()}.gam`;
    const add = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.currentTarget);
      const request = { kind: "gvar", name: new FormData(form).get("name"), map: context.key };
      saveAtOnce("new", undefined, request).then((isSaved) => isSaved && form.reset());
    };
    const box = h("input", { name: "name", required: true, placeholder: "New variable", "aria-label": "New variable" });
    const form = h("form", { class: "spread", onsubmit: add }, box, h("button", {}, "Add"));
    if (!context.client.has(key) && global_vars.length > 0) {
      const boxOf = (/** @type {number} */ value, /** @type {number} */ at) => [
        `variable ${at}`,
        numberBox(`variable ${at}`, value, WORD, (next) =>
          this.#set({ global_vars: draft.state.map.global_vars?.with(at, next) }),
        ),
      ];
      const caveat = `These are stored in the map. If the base game has a ${nameOf(key)}, the game takes its values in their place.`;
      return [h("p", { class: "faint" }, caveat), fields(context.client, Object.fromEntries(global_vars.map(boxOf)))];
    }
    /** @type {import("../../client/types.js").Variable[]} */
    const variables = context.client.has(key) ? (await context.client.load(key)).variables : [];
    const rows = variables.map(({ name: own, value, comment }, number) => {
      const label = own || `variable ${number}`;
      const set = (/** @type {number} */ next) => saveAtOnce("variable", key, { number, value: next });
      return h(
        "div",
        { class: "spread", title: comment },
        h("span", { class: "name" }, label),
        numberBox(label, value, WORD, set),
      );
    });
    const caveat = `The game takes these from ${nameOf(key)}, and not from the map. A change is saved there at once.`;
    return [h("p", { class: "faint" }, caveat), ...rows, form];
  }
}
