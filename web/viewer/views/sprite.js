// The sprite player.

import { DIRECTIONS } from "../../client/geometry.js";
import { follow, live, numberParam } from "../shell/context.js";
import { eachFrame, fill, h } from "../ui/dom.js";
import { fields, spaced } from "../ui/fields.js";
import { shortcuts } from "../ui/keys.js";
import { patch, seal } from "../ui/patch.js";
import { folderOf, nameOf } from "../ui/route.js";
import { SOUTH_EAST, frameCanvas } from "../ui/thumbnail.js";
import { button, link, section, segments, toggle, toolbar } from "../ui/widgets.js";
import { userSections } from "../uses/users.js";
import { Stage, ZOOMS } from "./sprite-stage.js";

/** @typedef {import("../shell/context.js").Context} Context */

const ALL = DIRECTIONS.length;
/** @type {[number, string][]} */
const FACINGS = [...[...DIRECTIONS, "All"].entries()];

/** @param {Context} context */
export function show(context) {
  const { client, key, params, root, signal } = context;
  /** @type {import("../../client/index.js").Sprite | undefined} */
  let sprite;
  const state = {
    direction: numberParam(context, "direction") ?? SOUTH_EAST,
    zoom: Math.max(numberParam(context, "zoom") ?? 0, 0),
    anchor: numberParam(context, "anchor") ?? 1,
    /** It has a value only while the player is paused. */
    frame: numberParam(context, "frame"),
  };
  let index = 0;
  const [stage, strip, facts, frameFacts] = [new Stage(), h("div", { class: "strip" }), h("div"), h("div")];
  const directions = segments("Direction", FACINGS, state.direction, (direction) => set({ direction }));
  const play = button("", () => set({ frame: state.frame === undefined ? index : undefined }), { title: "Key: Space" });

  /** @param {Partial<typeof state>} change */
  function set(change) {
    Object.assign(state, change);
    params.set(change);
    describe();
  }

  function describe() {
    if (!sprite) return;
    const [shown, frames] = [sprite, sprite.frames(state.direction)];
    directions.element.hidden = sprite.directions === 1;
    play.hidden = strip.hidden = frames.length === 1;
    fill(play, state.frame === undefined ? "Pause" : "Play");
    const pick = (/** @type {number} */ at) =>
      h(
        "button",
        { "aria-label": `Frame ${at}`, onclick: () => set({ frame: at }) },
        seal(frameCanvas(shown, frames[at]), frames[at]),
        at,
      );
    patch(strip, [...frames.keys()].map(pick));
    const { fps, actionFrame, cycles } = sprite;
    const record = { directions: sprite.directions, frames: frames.length, fps, "action frame": actionFrame };
    fill(facts, h("header", {}, h("h2", {}, nameOf(key))), fields(client, { ...record, cycles: cycles.map(spaced) }));
    describeFrame();
  }

  function describeFrame() {
    if (!sprite) return;
    const { width, height, x, y, step } = sprite.frame(state.direction, index);
    const record = { size: `${width} × ${height}`, "corner from anchor": [x, y], step: [step.x, step.y] };
    fill(frameFacts, section(`Frame ${index}`, fields(client, record)));
    [...strip.children].forEach((child, at) => (child.ariaPressed = String(at === index)));
  }

  let drawn = "";
  eachFrame(signal, (time) => {
    if (!sprite) return;
    const { length } = sprite.frames(state.direction);
    const now = Math.abs(Math.floor(state.frame ?? (time * sprite.fps) / 1000)) % length;
    if (now !== index) {
      index = now;
      describeFrame();
    }
    const shown = state.direction === ALL && sprite.directions > 1 ? [0, 1, 2, 3, 4, 5] : [state.direction];
    const pose = { directions: shown, index, zoom: state.zoom, anchor: state.anchor === 1 };
    const { clientWidth, clientHeight } = stage.element;
    const look = JSON.stringify([pose, clientWidth, clientHeight, sprite.cycles.length && time]);
    if (look !== drawn) stage.draw(sprite, pose, time);
    drawn = look;
  });

  /** @param {number} by */
  const step = (by) => set({ frame: (index + by + strip.children.length) % strip.children.length });
  shortcuts(signal, { " ": () => play.click(), ArrowLeft: () => step(-1), ArrowRight: () => step(1) });
  const controls = toolbar(
    play,
    directions.element,
    segments("Zoom", ZOOMS, state.zoom, (zoom) => set({ zoom })).element,
    toggle("Anchor", state.anchor === 1, (isOn) => set({ anchor: Number(isOn) })),
    toggle("Light backdrop", false, (isOn) => stage.element.classList.toggle("light", isOn)),
  );
  const panel = h("aside", { class: "panel" }, facts, frameFacts, related(context));
  fill(root, controls, h("div", { class: "split" }, h("div", { class: "column" }, stage.element, strip), panel));
  return live(
    context,
    () => client.sprite(key),
    (loaded) => (([sprite, drawn] = [loaded, ""]), describe()),
  )();
}

/**
 * Links to a critter's other animations, and to what uses this art.
 * @param {Context} context
 */
function related(context) {
  const { client, catalog, key } = context;
  const stem = /^(art\/critters\/.+)..\.fr.$/.exec(key)?.[1];
  // A prototype names one animation, and the game works out the others from it.
  const isAlike = (/** @type {string} */ one) =>
    stem ? one.startsWith(stem) && one.length === key.length : one === key;
  const animations = h("div");
  if (stem) {
    follow(context, () => {
      const siblings = catalog.folder(folderOf(key)).keys.filter(isAlike);
      const suffixes = siblings.map((one) => link(client, one, one.slice(stem.length).replace(".frm", "")));
      patch(animations, section("Animations", h("div", { class: "chips links" }, suffixes)));
    });
  }
  return [animations, userSections(context, () => catalog.usersOf(isAlike))];
}
