// Keyboard shortcuts that work with Caps Lock on, and on layouts that have no Latin letters.

import { isTypingIn } from "./typing.js";

/**
 * A name is that of `KeyboardEvent.key`, with a letter in upper case for Shift, after `Ctrl+` for Ctrl or Cmd.
 * @param {AbortSignal} signal
 * @param {Record<string, (event: KeyboardEvent) => unknown>} actions
 * @param {(event: KeyboardEvent) => boolean} [isWanted] A press that it refuses is left to the browser.
 */
export function shortcuts(signal, actions, isWanted = () => true) {
  /** @param {KeyboardEvent} event */
  const act = (event) => {
    const prefix = event.ctrlKey || event.metaKey ? "Ctrl+" : "";
    const name = namesOf(event)
      .map((key) => prefix + key)
      .find((one) => Object.hasOwn(actions, one));
    if (!name || event.altKey || belongsToControl(name, event.target) || !isWanted(event)) return;
    event.preventDefault();
    actions[name](event);
  };
  addEventListener("keydown", act, { signal });
}

/**
 * The character comes first, and then what the same key has on a US keyboard.
 * @param {KeyboardEvent} event
 */
function namesOf({ key = "", code, shiftKey }) {
  const cased = (/** @type {string} */ letter) => (shiftKey ? letter.toUpperCase() : letter.toLowerCase());
  if (/^[a-z]$/i.test(key)) return [cased(key)];
  if (/^\p{L}$/u.test(key) && code.startsWith("Key")) return [cased(code.slice("Key".length))];
  if (code.startsWith("Digit") && !shiftKey) return [key, code.slice("Digit".length)];
  // The Russian layout has a full stop where the slash is.
  return code === "Slash" && key === "." ? ["/"] : [key];
}

/**
 * Whether the focused element has its own use for a key.
 * @param {string} name
 * @param {EventTarget | null} target
 */
function belongsToControl(name, target) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  // A box has its own undo only until what was typed is confirmed.
  if (name.startsWith("Ctrl+")) return name !== "Ctrl+s" && isTypingIn(target);
  if (target.matches("select")) return !/^\d$/.test(name);
  return target.matches(name === " " ? "input, textarea, button" : "input, textarea");
}
