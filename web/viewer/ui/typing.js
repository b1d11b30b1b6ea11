// Which box, if any, holds text that the user has typed but not yet confirmed by Enter or by leaving it.

/** @type {EventTarget | null} */
let typedIn = null;

addEventListener("input", ({ target }) => (typedIn = target), true);
for (const type of ["change", "focusout"]) addEventListener(type, () => (typedIn = null), true);
addEventListener("keydown", ({ key }) => key === "Enter" && (typedIn = null), true);

/** @param {EventTarget | null} element */
export const isTypingIn = (element) => element !== null && element === typedIn;

/** Confirms what is being typed, so that an action that is about to start sees it. The focus stays in the box. */
export function finishTyping() {
  const box = typedIn;
  if (!(box instanceof HTMLInputElement)) return;
  box.blur();
  box.focus();
}

/**
 * The box or menu that a listener is on. After a `patch` that is not the element which the listener was made with.
 * @param {Event} event
 */
export const controlOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);
