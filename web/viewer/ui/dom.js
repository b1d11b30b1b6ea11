// Makes elements. Strings only ever become text nodes, so markup in a mod's text stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes] `onclick` and the like are listeners. False and nothing are left out.
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) listen(element, name.slice(2), value);
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return children.length > 0 ? fill(element, ...children) : element;
}

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const listeners = new WeakMap();
const relay = (/** @type {Event} */ event) => listeners.get(event.currentTarget ?? window)?.[event.type]?.(event);

/** @type {(element: Element, type: string, listener: (event: Event) => unknown) => void} */
function listen(element, type, listener) {
  listeners.set(element, { ...listeners.get(element), [type]: listener });
  element.addEventListener(type, relay);
}

/**
 * Replaces the listeners that `h` gave an element with those that it gave another.
 * @type {(from: Element, to: Element) => void}
 */
export function copyListeners(from, to) {
  listeners.delete(to);
  for (const [type, listener] of Object.entries(listeners.get(from) ?? {})) listen(to, type, listener);
}

/** @param {unknown} value */
const isShown = (value) => value !== false && value !== null && value !== undefined;

/**
 * Replaces an element's children. To draw again what may have the focus, use `patch`.
 * @template {Element} T
 * @param {T} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat()) if (isShown(child)) fragment.append(/** @type {Node | string} */ (child));
  element.replaceChildren(fragment);
  return element;
}

/**
 * Gives an element these children, and does not move those that it has, which so keep their focus.
 * @param {Element} element
 * @param {Iterable<Node>} children
 */
export function arrange(element, children) {
  const wanted = new Set(children);
  for (const child of [...element.childNodes]) if (!wanted.has(child)) child.remove();
  let next = element.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else element.insertBefore(child, next);
  }
}

/**
 * Draws the eye to what has just changed.
 * @template {Element} T
 * @param {T} element
 */
export function flash(element) {
  element.animate([{ background: "#f0b44c44" }, {}], { duration: 2000, easing: "ease-out" });
  return element;
}

/**
 * Calls back before each frame until the signal stops it.
 * @param {AbortSignal} signal
 * @param {(time: number) => void} draw
 */
export function eachFrame(signal, draw) {
  requestAnimationFrame(function frame(time) {
    if (signal.aborted) return;
    draw(time);
    requestAnimationFrame(frame);
  });
}

/**
 * Gives a canvas one pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 */
export function fitToScreen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
