// Turns pointer and wheel events into panning, zooming and clicks.

import { finishTyping } from "../ui/typing.js";

/** @typedef {import("./canvas.js").Pointer["type"]} Type */

/** A press that moves less than this many pixels is a click. */
export const CLICK_SLACK = 4;
const PIXELS_A_LINE = 33;

/**
 * @param {HTMLElement} element
 * @param {object} target
 * @param {(x: number, y: number) => void} target.pan
 * @param {(factor: number, around: {x: number, y: number}) => void} target.zoom The point is measured from the middle.
 * @param {(type: Type, event: PointerEvent) => boolean} target.point
 */
export function followGestures(element, { pan, zoom, point }) {
  /** @type {{last: PointerEvent, isClaimed: boolean, isPanning: boolean} | undefined} */
  let press;

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    // The browser confirms a half-typed value only after this event, which is too late for a drag that starts here.
    finishTyping();
    element.setPointerCapture(event.pointerId);
    // The other buttons always pan, so that a tool can have the first.
    press = { last: event, isClaimed: event.button === 0 && point("down", event), isPanning: event.button !== 0 };
  });
  element.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (!press || press.isClaimed) return void point("move", event);
    const [x, y] = [event.clientX - press.last.clientX, event.clientY - press.last.clientY];
    press.isPanning ||= Math.hypot(x, y) >= CLICK_SLACK;
    if (!press.isPanning) return;
    press.last = event;
    element.classList.add("panning");
    pan(x, y);
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (press?.isClaimed) point("up", event);
    else if (press && !press.isPanning && event.type === "pointerup") point("click", event);
    press = undefined;
    element.classList.remove("panning");
  };
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const { left, top, width, height } = element.getBoundingClientRect();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    const factor = 2 ** (-pixels / (event.ctrlKey ? 100 : 400));
    zoom(factor, { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 });
  };
  element.addEventListener("wheel", wheel, { passive: false });
}
