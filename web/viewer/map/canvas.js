// A map that can be panned, zoomed and pointed at, with its state in the URL. Views add their own tools to it.

import { FLOOR, hexAt, hexCenter, squareAt } from "../../client/geometry.js";
import { MapRenderer } from "../../client/index.js";
import { numberParam } from "../shell/context.js";
import { eachFrame, fill, fitToScreen, h, penOf } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { controlOf } from "../ui/typing.js";
import { button, segments, toggle } from "../ui/widgets.js";
import { extentOf } from "./extent.js";
import { followGestures } from "./gestures.js";
import { drawGrid, drawHover, drawSelection } from "./marks.js";

/** @typedef {import("../../client/index.js").Camera} Camera */
/** @typedef {import("../../client/index.js").Point} Point */

/**
 * A `click` is a press that was not claimed and did not move.
 * @typedef {Point & {type: "down" | "move" | "up" | "click", hex: number, square: number, event: PointerEvent}} Pointer
 */

const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8];
const PAN_STEP = 96;
/** These are the ends of the slider for ambient light, in per cent. */
const [NIGHT, DAYLIGHT] = [25, 100];

/** Each switch has its name in the URL, its label, its shortcut, and whether it starts on. */
const SWITCHES = /** @type {const} */ ([
  ["roofs", "Roofs", "r", false],
  ["grid", "Grid", "g", false],
  ["animate", "Animate", "a", true],
  ["cycle", "Cycle", "c", true],
]);

export class MapCanvas {
  /** @type {import("../../client/index.js").DrawnObject[]} These get a frame round them. */
  selection = [];
  /** @type {(pointer: Pointer) => unknown} If it gives true for a `down`, it claims the drag, which then does not pan. */
  onPointer = () => false;
  /** @type {((pen: CanvasRenderingContext2D) => void) | undefined} Draws above the map, in the map's coordinates. */
  overlay;
  /** @type {(elevation: number) => void} */
  onElevation = () => {};
  /** @type {Camera} Its zoom is in CSS pixels. */
  camera = { x: 0, y: 0, zoom: 1 };

  #picture = h("canvas", { class: "picture" });
  #marks = h("canvas");
  #readout = h("div", { class: "readout" });
  #zoomLabel = button("", () => this.look({ zoom: 1 }), { title: "Actual size", class: "zoom" });
  #switches = { roofs: false, grid: false, animate: false, cycle: false };
  #hovered = -1;
  #marked = "";
  #context;
  #elevations;
  #toggles;

  element = h("div", { class: "map-canvas", "aria-busy": "true" }, this.#picture, this.#marks, this.#readout);

  /**
   * @param {import("../shell/context.js").Context} context
   * @param {{animate?: boolean}} [options] `animate` says whether animation starts on.
   */
  constructor(context, { animate = true } = {}) {
    const { client, params, signal } = (this.#context = context);
    this.renderer = new MapRenderer(client, this.#picture);
    signal.addEventListener("abort", () => this.renderer.close());

    const levels = [0, 1, 2].map((level) => /** @type {[number, string]} */ ([level, `${level}`]));
    this.#elevations = segments("Elevation", levels, 0, (level) => (this.elevation = level));
    this.#toggles = SWITCHES.map(([name, label, letter, usual]) => {
      const start = name === "animate" ? animate : usual;
      this.#switches[name] = params.get(name) === undefined ? start : params.get(name) === "1";
      const set = (/** @type {boolean} */ isOn) => {
        this.#switches[name] = isOn;
        params.set({ [name]: isOn === start ? undefined : Number(isOn) });
      };
      const control = toggle(label, this.#switches[name], set, `Key: ${letter.toUpperCase()}`);
      shortcuts(signal, { [letter]: () => control.click() });
      return control;
    });
    const zooming = [
      button("−", () => this.#stepZoom(-1), { "aria-label": "Zoom out" }),
      this.#zoomLabel,
      button("+", () => this.#stepZoom(1), { "aria-label": "Zoom in" }),
      button("Fit", () => this.fit()),
    ];
    /** The view puts these in its toolbar. */
    this.controls = [
      h("span", { class: "faint" }, "Elevation"),
      this.#elevations.element,
      h("div", { class: "segments" }, this.#toggles),
      this.#lightSlider(),
      h("div", { class: "segments" }, zooming),
    ];

    followGestures(this.element, {
      pan: (x, y) => this.#pan(x, y),
      zoom: (factor, around) => this.#zoomAround(this.camera.zoom * factor, around),
      point: (type, event) => this.#point(type, event),
    });
    this.element.addEventListener("pointerleave", () => ((this.#hovered = -1), fill(this.#readout)));
    this.#addShortcuts();
    eachFrame(signal, (time) => this.#draw(time));
  }

  /** You can change the map in place, or set another. The camera stays where it is. */
  get map() {
    return this.renderer.map;
  }

  set map(map) {
    const isFirst = !this.renderer.map;
    this.renderer.map = map;
    if (!map) return;
    const hasContent = map.elevations.map(({ floor, objects }) => Boolean(floor) || objects.length > 0);
    this.#elevations.buttons.forEach((control, level) => (control.disabled = !hasContent[level]));
    if (!isFirst) return;
    const [x, y, zoom = 1, asked] = ["x", "y", "zoom", "elevation"].map((name) => numberParam(this.#context, name));
    const level = [asked, map.start.elevation, 0, 1, 2].find((one) => one !== undefined && hasContent[one]) ?? 0;
    this.#elevations.show((this.renderer.elevation = level));
    const all = extentOf(map.elevations[level]);
    const isSmall = all.width < 2 * this.element.clientWidth && all.height < 2 * this.element.clientHeight;
    const start = isSmall ? { x: all.x + all.width / 2, y: all.y + all.height / 2 } : hexCenter(map.start.tile);
    this.#aim({ x: x ?? start.x, y: y ?? start.y, zoom });
  }

  get elevation() {
    return this.renderer.elevation ?? 0;
  }

  set elevation(level) {
    if (level === this.renderer.elevation) return;
    this.#elevations.show((this.renderer.elevation = level));
    this.#context.params.set({ elevation: level });
    this.redraw();
    this.onElevation(level);
  }

  /**
   * Sets a switch as if the user had pressed it, and gives what it was before.
   * @param {"roofs" | "grid" | "animate" | "cycle"} name
   * @param {boolean} isOn
   */
  switch(name, isOn) {
    const wasOn = this.#switches[name];
    if (wasOn !== isOn) this.#toggles[SWITCHES.findIndex(([own]) => own === name)].click();
    return wasOn;
  }

  /**
   * Brings a hex to the middle of the canvas.
   * @param {{tile: number, elevation: number}} place
   */
  reveal({ tile, elevation }) {
    if (this.map?.elevations[elevation]) this.elevation = elevation;
    this.look(hexCenter(tile));
  }

  /** @param {Partial<Camera>} camera */
  look(camera) {
    this.#aim({ ...this.camera, ...camera });
    const { x, y, zoom } = this.camera;
    this.#context.params.set({ x: Math.round(x), y: Math.round(y), zoom: Number(zoom.toPrecision(3)) });
  }

  /** Shows all that the elevation has. */
  fit() {
    const { x, y, width, height } = extentOf(this.map?.elevations[this.elevation]);
    const zoom = Math.min(this.element.clientWidth / width, this.element.clientHeight / height, 1);
    this.look({ x: x + width / 2, y: y + height / 2, zoom });
  }

  /** Calls `overlay` again. The camera and the pointer do that by themselves. */
  redraw() {
    this.#marked = "";
  }

  #lightSlider() {
    const value = clamp(numberParam(this.#context, "light") ?? DAYLIGHT, NIGHT, DAYLIGHT);
    this.renderer.ambient = value / DAYLIGHT;
    const oninput = (/** @type {Event} */ event) => {
      const percent = controlOf(event).valueAsNumber;
      this.renderer.ambient = percent / DAYLIGHT;
      this.#context.params.set({ light: percent === DAYLIGHT ? undefined : percent });
    };
    // A box that has the focus takes the map's keys for itself.
    const onpointerup = (/** @type {Event} */ event) => controlOf(event).blur();
    const attributes = { type: "range", min: NIGHT, max: DAYLIGHT, value, oninput, onpointerup };
    const slider = h("input", { ...attributes, "aria-label": "Ambient light" });
    return h("label", { class: "light faint", title: "Ambient light, from the darkest night to day" }, "Light", slider);
  }

  #addShortcuts() {
    const levels = this.#elevations.buttons.map((control, level) => [level, () => control.click()]);
    shortcuts(this.#context.signal, {
      ...Object.fromEntries(levels),
      f: () => this.fit(),
      "+": () => this.#stepZoom(1),
      "=": () => this.#stepZoom(1),
      "-": () => this.#stepZoom(-1),
      ArrowLeft: () => this.#pan(PAN_STEP, 0),
      ArrowRight: () => this.#pan(-PAN_STEP, 0),
      ArrowUp: () => this.#pan(0, PAN_STEP),
      ArrowDown: () => this.#pan(0, -PAN_STEP),
    });
  }

  /** @param {Camera} camera */
  #aim({ x, y, zoom }) {
    this.camera = { x: clamp(x, 0, FLOOR.width), y: clamp(y, 0, FLOOR.height), zoom: clampZoom(zoom) };
    fill(this.#zoomLabel, `${Math.round(this.camera.zoom * 100)}%`);
  }

  /** @type {(x: number, y: number) => void} */
  #pan(x, y) {
    const { camera } = this;
    this.#hovered = -1;
    this.look({ x: camera.x - x / camera.zoom, y: camera.y - y / camera.zoom });
  }

  /** @param {number} direction */
  #stepZoom(direction) {
    const { zoom } = this.camera;
    this.look({
      zoom: (direction > 0 ? ZOOMS.find((one) => one > zoom) : ZOOMS.findLast((one) => one < zoom)) ?? zoom,
    });
  }

  /**
   * @param {number} wanted
   * @param {Point} around This point, measured from the middle of the canvas, stays where it is.
   */
  #zoomAround(wanted, around) {
    const { x, y, zoom: old } = this.camera;
    const zoom = clampZoom(wanted);
    this.look({ x: x + around.x / old - around.x / zoom, y: y + around.y / old - around.y / zoom, zoom });
  }

  /** @type {(type: Pointer["type"], event: PointerEvent) => boolean} */
  #point(type, event) {
    // A press may just have confirmed a typed value, and must find the objects as they are now.
    if (type === "down") this.#draw(performance.now());
    const { left, top } = this.element.getBoundingClientRect();
    const { x, y } = this.renderer.toMap(
      (event.clientX - left) * devicePixelRatio,
      (event.clientY - top) * devicePixelRatio,
    );
    const [hex, square] = [(this.#hovered = hexAt(x, y)), squareAt(x, y)];
    fill(this.#readout, hex >= 0 && `hex ${hex}`, square >= 0 && ` · square ${square}`);
    this.redraw();
    return this.map !== undefined && this.onPointer({ type, x, y, hex, square, event }) === true;
  }

  /** @param {number} time */
  #draw(time) {
    const [{ renderer }, { grid, ...switches }] = [this, this.#switches];
    if (!renderer.map) return;
    [this.#picture, this.#marks].forEach(fitToScreen);
    const zoom = this.camera.zoom * devicePixelRatio;
    Object.assign(renderer, switches, { camera: { ...this.camera, zoom } }).draw(time);
    const busy = String(!renderer.complete);
    if (this.element.ariaBusy !== busy) this.element.ariaBusy = busy;

    const [{ width, height }, origin] = [this.#marks, renderer.toCanvas(0, 0)];
    const selected = this.selection.map((object) => ({ hex: object.tile, box: renderer.boundsOf(object) }));
    const state = JSON.stringify([origin, zoom, width, height, grid, this.#hovered, selected]);
    // An empty canvas costs the browser as much as a full one.
    this.#marks.style.visibility = grid || this.#hovered >= 0 || selected.length > 0 || this.overlay ? "" : "hidden";
    if (this.#marks.style.visibility || state === this.#marked) return;
    this.#marked = state;
    const pen = penOf(this.#marks);
    pen.reset();
    pen.setTransform(zoom, 0, 0, zoom, origin.x, origin.y);
    pen.lineWidth = 1 / this.camera.zoom;
    if (grid) drawGrid(pen, { ...renderer.toMap(0, 0), width: width / zoom, height: height / zoom }, this.camera.zoom);
    drawHover(pen, this.#hovered);
    for (const { hex, box } of selected) drawSelection(pen, hex, box);
    this.overlay?.(pen);
  }
}

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const clampZoom = (/** @type {number} */ zoom) => clamp(zoom, ZOOMS[0], Math.max(...ZOOMS));
