// Draws a panel again without disturbing its user. The elements on the page stay and take on what differs, so the
// focus, the caret, half-typed text, an open menu, the scroll position and a press of the mouse all survive.

import { arrange, copyListeners, h } from "./dom.js";
import { isTypingIn } from "./typing.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {WeakMap<Node, unknown>} */
const seals = new WeakMap();

/**
 * Makes an element's children look like these new ones, which may then be thrown away. So a listener must find its
 * element through the event. An element is matched by its tag and its `data-key`, its `aria-label` or its position.
 * @template {Element} T
 * @param {T} element
 * @param {(Child | Child[])[]} children
 */
export function patch(element, ...children) {
  const focused = document.activeElement;
  patchChildren(element, h("div", {}, ...children));
  // An element that has to move among its siblings loses the focus on the way.
  if (focused !== document.activeElement && focused instanceof HTMLElement && element.contains(focused)) {
    focused.focus({ preventScroll: true });
  }
  return element;
}

/**
 * Marks an element that looks after its own content. `patch` keeps it for one with the same identity, and otherwise
 * replaces it whole.
 * @template {Element} T
 * @param {T} element
 * @param {unknown} identity
 */
export function seal(element, identity = element) {
  seals.set(element, identity);
  return element;
}

/** @param {Node} node */
function identityOf(node) {
  if (seals.has(node)) return seals.get(node);
  if (!(node instanceof Element)) return node.nodeName;
  // A button that has the focus must not turn into another, such as Copy into Delete.
  const text = node.matches("a, button") ? node.textContent : "";
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.getAttribute("aria-label") ?? text}`;
}

/** @type {(parent: Element, model: Element) => void} */
function patchChildren(parent, model) {
  /** @type {Map<unknown, Node[]>} Each list is in reverse, so that the first comes off its end. */
  const spare = new Map();
  for (const child of [...parent.childNodes].reverse()) {
    const identity = identityOf(child);
    if (!spare.get(identity)?.push(child)) spare.set(identity, [child]);
  }
  const wanted = [...model.childNodes].map((fresh) => {
    const old = spare.get(identityOf(fresh))?.pop();
    if (old && !seals.has(old)) patchNode(old, fresh);
    return old ?? fresh;
  });
  arrange(parent, wanted);
}

/** @type {(old: Node, fresh: Node) => void} */
function patchNode(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) patchInput(old, fresh);
  // Whether a `details` is open is the user's choice.
  for (const name of old.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  copyListeners(fresh, old);
  const chosen = fresh instanceof HTMLSelectElement ? fresh.selectedIndex : 0;
  patchChildren(old, fresh);
  if (old instanceof HTMLSelectElement && old.selectedIndex !== chosen) old.selectedIndex = chosen;
}

/**
 * What the user has typed gives way only to a new value, and not while they are still typing.
 * @type {(old: HTMLInputElement, fresh: HTMLInputElement) => void}
 */
function patchInput(old, fresh) {
  if (old.type === "checkbox") old.checked = fresh.checked;
  else if (old.defaultValue !== fresh.defaultValue && !isTypingIn(old)) old.value = fresh.defaultValue;
}
