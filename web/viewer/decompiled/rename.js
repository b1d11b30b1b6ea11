// Renames an item through the daemon. The new source then arrives as any other change does.

import { h } from "../ui/dom.js";

/** @typedef {import("../../client/index.js").Client} Client */

/** @type {(client: Client, route: string) => URL} `client.url` would escape the `@`. */
const routeUrl = (client, route) => new URL(route, client.url(""));

/**
 * A static host has no such route.
 * @param {Client} client
 * @returns {Promise<boolean>}
 */
export async function isEditing(client) {
  const response = await fetch(routeUrl(client, "@edit"), { cache: "no-store" });
  return response.ok && (await response.json()).editing;
}

/**
 * Returns why it was refused, or nothing.
 * @param {Client} client
 * @param {{key: string, from: string, to: string}} request
 * @returns {Promise<string | undefined>}
 */
async function send(client, request) {
  const headers = { "Content-Type": "application/json", "X-Vaultbake-Edit": "1" };
  try {
    const response = await fetch(routeUrl(client, "@edit/rename"), {
      method: "POST",
      headers,
      body: JSON.stringify(request),
    });
    return response.ok ? undefined : (await response.json()).message;
  } catch {
    return "The daemon did not take the new name.";
  }
}

/**
 * Puts a field in the mention's place. Enter renames, and Escape leaves the name alone.
 * @param {Client} client
 * @param {string} key
 * @param {import("./source.js").Mention} mention
 * @param {string} name
 */
export function renameInPlace(client, key, { element, identity }, name) {
  const problem = h("span", { class: "problem", role: "alert" });
  const close = () => {
    element.hidden = false;
    // Removing the field blurs it, which would come here again.
    queueMicrotask(() => form.remove());
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close();
  const attributes = { value: name, size: name.length + 12, "aria-label": "New name", spellcheck: "false" };
  const field = h("input", { ...attributes, onkeydown, onblur: close });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const to = field.value.trim();
    const refusal = to === name ? undefined : await send(client, { key, from: identity, to });
    if (refusal) problem.textContent = refusal;
    else close();
  };
  const form = h("form", { class: "renaming", onsubmit }, field, problem);
  element.hidden = true;
  element.after(form);
  field.focus();
  field.select();
}
