// What the pointer does on the map.

import {
  BLANK_TILE,
  ROOF_HEIGHT,
  SQUARES,
  SQUARES_A_ROW,
  hexAt,
  hexCenter,
  squareAt,
  squareCorner,
} from "../../client/geometry.js";
import { CLICK_SLACK } from "../map/gestures.js";
import { ACCENT, squarePath } from "../map/marks.js";
import { frameCanvas } from "../ui/thumbnail.js";
import { move, objectsOf, paint, patchAround, place } from "./edits.js";

/** @typedef {import("../map/canvas.js").Pointer} Pointer */
/** @typedef {import("./draft.js").MapDraft} Draft */
/** @typedef {import("./edits.js").State} State */

/** A fast stroke is filled in at steps shorter than any square. */
const STROKE_STEP = 6;
const DOUBLE_CLICK_MS = 500;

export class SelectTool {
  /** @type {{start: State, from: Pointer, hasMoved: boolean} | undefined} */
  #drag;
  /** @type {{from: Pointer, to: Pointer} | undefined} These are the corners of the box that is being drawn. */
  #box;
  #draft;
  #renderer;
  #layers;

  /**
   * @param {Draft} draft
   * @param {import("../../client/index.js").MapRenderer} renderer
   * @param {import("./layers.js").Layers} layers
   */
  constructor(draft, renderer, layers) {
    this.#layers = layers;
    this.#draft = draft;
    this.#renderer = renderer;
  }

  /** @param {Pointer} pointer */
  point(pointer) {
    const [{ state }, drag] = [this.#draft, this.#drag];
    if (pointer.type === "down" && pointer.event.shiftKey) {
      this.#box = { from: pointer, to: pointer };
      return true;
    }
    if (this.#box) return this.#stretch(this.#box, pointer);
    if (pointer.type === "down") {
      // Only what is selected can be dragged, so that panning moves nothing by accident.
      const isHeld = this.#under(pointer).some((object) => state.selection.includes(object));
      this.#drag = isHeld ? { start: state, from: pointer, hasMoved: false } : undefined;
      return isHeld;
    }
    if (drag && pointer.type === "move") {
      const from = drag.start.selection[0].tile;
      const to = hexAt(hexCenter(from).x + pointer.x - drag.from.x, hexCenter(from).y + pointer.y - drag.from.y);
      drag.hasMoved ||= to !== from;
      this.#draft.set(move(drag.start, from, to), drag);
    } else if (pointer.type !== "move") {
      if (pointer.type === "click" || drag?.hasMoved === false) this.#select(pointer);
      this.#drag = undefined;
    }
    return false;
  }

  cancel() {
    this.#drag = this.#box = undefined;
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    if (!this.#box) return;
    const { from, to } = this.#box;
    Object.assign(pen, { strokeStyle: ACCENT }).strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
  }

  /** @type {(box: {from: Pointer, to: Pointer}, pointer: Pointer) => void} */
  #stretch(box, pointer) {
    const [{ from }, to, { state }] = [box, (box.to = pointer), this.#draft];
    if (pointer.type === "move") return;
    this.#box = undefined;
    const reach = Math.hypot(to.event.clientX - from.event.clientX, to.event.clientY - from.event.clientY);
    if (reach < CLICK_SLACK) return this.#select(pointer);
    const holds = (/** @type {{x: number, y: number}} */ { x, y }) =>
      (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
    const inside = objectsOf(state).filter((object) => holds(hexCenter(object.tile)) && this.#layers.mayTouch(object));
    const middleOf = (/** @type {number} */ square) => ({
      x: squareCorner(square).x + 40,
      y: squareCorner(square).y + 18,
    });
    const squares = [...Array(SQUARES).keys()].filter((square) => holds(middleOf(square)));
    this.#draft.set({
      ...state,
      selection: [...new Set([...state.selection, ...inside])],
      squares: [...new Set([...(state.squares ?? []), ...squares])],
    });
  }

  /**
   * Lists the objects under the pointer, front first. Those with no pixels are reached by their hex.
   * @param {Pointer} pointer
   */
  #under({ x, y, hex }) {
    const objects = objectsOf(this.#draft.state).filter((object) => this.#layers.mayTouch(object));
    // The picture may be a frame behind the last edit.
    const seen = this.#renderer.objectsAt(x, y).filter((object) => objects.includes(object));
    return [...new Set([...seen, ...objects.filter(({ tile }) => hex >= 0 && tile === hex)])];
  }

  /** @param {Pointer} pointer */
  #select(pointer) {
    const [{ state }, stack] = [this.#draft, this.#under(pointer)];
    const [old, [front]] = [state.selection, stack];
    const toggled = old.includes(front) ? old.filter((object) => object !== front) : [...old, front];
    const deeper = [stack[(stack.indexOf(old[0]) + 1) % stack.length]];
    const [selection, squares] = pointer.event.shiftKey ? [toggled, state.squares] : [deeper, undefined];
    this.#draft.set({ ...state, selection: selection.filter(Boolean), squares });
  }
}

export class PlaceTool {
  /** @type {import("./edits.js").Stamp | undefined} */
  stamp;
  /** @type {import("../../client/index.js").Sprite | undefined} */
  sprite;
  #hex = -1;
  /** @type {{pointer: Pointer, stamp: unknown, map: unknown} | undefined} This is the last object that was placed. */
  #last;
  #draft;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
  }

  /** @param {Pointer} pointer */
  point(pointer) {
    const [{ type, hex }, { stamp }] = [pointer, this];
    this.#hex = hex;
    if (type !== "click" || !stamp || hex < 0 || this.#repeats(pointer)) return false;
    this.#draft.set(place(this.#draft.state, stamp, hex));
    this.#last = { pointer, stamp, map: this.#draft.state.map };
    return false;
  }

  /**
   * The second half of a double click would hide a twin under the first object, or beside it if the hand slips.
   * @param {Pointer} pointer
   */
  #repeats({ hex, event }) {
    if (!this.#last || this.#last.stamp !== this.stamp || this.#last.map !== this.#draft.state.map) return false;
    const before = this.#last.pointer;
    const slip = Math.hypot(event.clientX - before.event.clientX, event.clientY - before.event.clientY);
    return hex === before.hex || (slip < CLICK_SLACK && event.timeStamp - before.event.timeStamp < DOUBLE_CLICK_MS);
  }

  /** @param {number} turns */
  rotate(turns) {
    if (!this.stamp) return;
    const { object } = this.stamp;
    this.stamp = { ...this.stamp, object: { ...object, rotation: ((object.rotation ?? 0) + turns + 6) % 6 } };
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    if (!this.stamp || !this.sprite || this.#hex < 0) return;
    const { rotation, frame: index, x = 0, y = 0 } = this.stamp.object;
    const [frame, center] = [this.sprite.frame(rotation, index), hexCenter(this.#hex)];
    const [left, top] = [center.x + x + frame.x - frame.travel.x, center.y + y + frame.y - frame.travel.y];
    Object.assign(pen, { globalAlpha: 0.7, imageSmoothingEnabled: false });
    pen.drawImage(frameCanvas(this.sprite, frame), left, top);
  }
}

export class PaintTool {
  /** @type {number | undefined} */
  tile;
  /** @type {(tile: number) => void} It is called when the user takes a tile from the map. */
  onPick = () => {};
  /** @type {{start: State, from: number, last: Pointer, isBox: boolean} | undefined} */
  #stroke;
  #square = -1;
  #draft;
  #layer;
  #height;
  #layers;

  /**
   * @param {Draft} draft
   * @param {import("./edits.js").Layer} layer
   * @param {import("./layers.js").Layers} layers
   */
  constructor(draft, layer, layers) {
    this.#layers = layers;
    this.#draft = draft;
    this.#layer = layer;
    this.#height = layer === "roof" ? ROOF_HEIGHT : 0;
  }

  /** @param {Pointer} pointer */
  point(pointer) {
    const [{ type, x, y, event }, { state }] = [pointer, this.#draft];
    this.#square = squareAt(x, y + this.#height);
    if (type === "click" && event.altKey && this.#square >= 0) {
      this.onPick(state.map.elevations[state.elevation][this.#layer]?.[this.#square] ?? BLANK_TILE);
    }
    const mayPaint = !event.altKey && this.#square >= 0 && this.#layers.mayChange(this.#layer);
    if (mayPaint && !this.#stroke && (event.ctrlKey || event.metaKey)) {
      if (type !== "click" || this.tile === undefined) return false;
      const patch = patchAround(state.map.elevations[state.elevation][this.#layer] ?? [], this.#square);
      return this.#draft.set(paint(state, this.#layer, patch, this.tile));
    }
    if (type === "down" && mayPaint) {
      this.#stroke = { start: state, from: this.#square, last: pointer, isBox: event.shiftKey };
    }
    if (type === "up" || this.tile === undefined) return this.cancel();
    const stroke = this.#stroke;
    if (!stroke) return false;
    if (!stroke.isBox) this.#draft.set(paint(state, this.#layer, this.#line(stroke.last, pointer), this.tile), stroke);
    else if (this.#square >= 0) {
      this.#draft.set(paint(stroke.start, this.#layer, box(stroke.from, this.#square), this.tile), stroke);
    }
    stroke.last = pointer;
    return true;
  }

  cancel() {
    this.#stroke = undefined;
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    if (this.#square < 0) return;
    squarePath(pen, this.#square, this.#height);
    Object.assign(pen, { strokeStyle: ACCENT, fillStyle: `${ACCENT}30` });
    pen.fill();
    pen.stroke();
  }

  /** @type {(from: Pointer, to: Pointer) => number[]} */
  #line(from, to) {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STROKE_STEP) || 1;
    const at = (/** @type {number} */ part) =>
      squareAt(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part + this.#height);
    return Array.from({ length: steps }, (_, step) => at((step + 1) / steps));
  }
}

/** @type {(corner: number, opposite: number) => number[]} */
function box(corner, opposite) {
  /** @type {(a: number, b: number) => number[]} */
  const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);
  const columns = span(corner % SQUARES_A_ROW, opposite % SQUARES_A_ROW);
  const rows = span(Math.floor(corner / SQUARES_A_ROW), Math.floor(opposite / SQUARES_A_ROW));
  return rows.flatMap((row) => columns.map((column) => row * SQUARES_A_ROW + column));
}
