// Draws a sprite's frame on its hex, at a size that suits the whole animation.

import { ACCENT, hexPath } from "../map/marks.js";
import { fitToScreen, h, penOf } from "../ui/dom.js";
import { frameCanvas } from "../ui/thumbnail.js";

/** @typedef {import("../../client/index.js").Sprite} Sprite */

/**
 * @typedef {object} Pose
 * @property {number[]} directions There is one, or all six are shown side by side.
 * @property {number} index
 * @property {number} zoom With 0, the sprite is fitted to the stage.
 * @property {boolean} anchor Whether the hex and the frame's edges are marked.
 */

/** @type {[number, string][]} */
export const ZOOMS = [0, 1, 2, 4, 8].map((zoom) => [zoom, zoom ? `${zoom}×` : "Fit"]);

const MARGIN = 24;
const MOST_FITTED_ZOOM = 6;
/** With all six in view, each is where it faces: NW, NE and E above W, SW and SE. */
// prettier-ignore
const CELLS = [[1, 0], [2, 0], [2, 1], [1, 1], [0, 1], [0, 0]];

export class Stage {
  element = h("canvas", { class: "stage" });
  #scratch = h("canvas");

  /**
   * @param {Sprite} sprite
   * @param {Pose} pose
   * @param {number} time
   */
  draw(sprite, { directions, index, zoom, anchor }, time) {
    fitToScreen(this.element);
    const pen = penOf(this.element);
    const [columns, rows] = directions.length > 1 ? [3, 2] : [1, 1];
    const [width, height] = [this.element.width / columns, this.element.height / rows];
    const boxes = directions.map((direction) => reach(sprite.frames(direction)));
    const room = Math.min(...boxes.flatMap((box) => [(width - MARGIN) / box.width, (height - MARGIN) / box.height]));
    const fitted = room < 1 ? room : Math.min(Math.floor(room), MOST_FITTED_ZOOM * Math.ceil(devicePixelRatio));
    const scale = zoom ? zoom * devicePixelRatio : fitted;
    pen.reset();
    pen.imageSmoothingEnabled = scale < 1;
    pen.lineWidth = devicePixelRatio / scale;

    directions.forEach((direction, at) => {
      const [[column, row], box] = [directions.length > 1 ? CELLS[direction] : [0, 0], boxes[at]];
      const left = Math.round((column + 0.5) * width - (box.x + box.width / 2) * scale);
      const top = Math.round((row + 0.5) * height - (box.y + box.height / 2) * scale);
      const frame = sprite.frame(direction, index);
      pen.setTransform(scale, 0, 0, scale, left, top);
      pen.strokeStyle = "#8888";
      if (anchor) {
        hexPath(pen, { x: 0, y: 0 });
        pen.stroke();
      }
      pen.drawImage(frameCanvas(sprite, frame, time, this.#scratch), frame.x, frame.y);
      if (!anchor) return;
      pen.strokeStyle = "#8884";
      pen.strokeRect(frame.x, frame.y, frame.width, frame.height);
      pen.strokeStyle = ACCENT;
      const arm = 7 * pen.lineWidth;
      pen.stroke(new Path2D(`M ${0.5 - arm} 0.5 h ${2 * arm} M 0.5 ${0.5 - arm} v ${2 * arm}`));
    });
  }
}

/**
 * Returns the box that holds all the frames and the hex.
 * @param {readonly import("../../client/index.js").Frame[]} frames
 */
function reach(frames) {
  const boxes = [...frames, { x: -16, y: -8, width: 32, height: 16 }];
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const [right, bottom] = [boxes.map((box) => box.x + box.width), boxes.map((box) => box.y + box.height)];
  return { x, y, width: Math.max(...right) - x, height: Math.max(...bottom) - y };
}
