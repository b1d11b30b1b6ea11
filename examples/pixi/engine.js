// The engine functions that the sample's scripts need beyond the runtime's own. `vaultbake needs` lists them.

import { createEngine } from "../../web/runtime/index.js";

/** @typedef {import("./game.js").GameObject} GameObject */

const [log, talk] = ["log", "talk"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/** @type {(tag: string, properties: object) => HTMLElement} */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string} text */
export const say = (text) => log.append(element("p", { textContent: text }));

/** @type {(from: GameObject, to: GameObject) => void} */
export function moveInventory(from, to) {
  to.inventory = [...(to.inventory ?? []), ...(from.inventory?.splice(0) ?? [])];
}

/** @type {(owner: GameObject, pid: number) => GameObject | undefined} */
const carried = (owner, pid) => owner.inventory?.find((item) => item.pid === pid && item.quantity);

/**
 * @param {import("../../web/client/index.js").Client} client
 * @param {string} language
 * @param {() => GameObject | undefined} player
 * @returns {import("../../web/runtime/index.js").Engine}
 */
export const gameEngine = (client, language, player) => ({
  __proto__: createEngine({ client, language }),
  display_msg: say,
  dude_obj: player,
  move_obj_inven_to_obj: moveInventory,
  /** @type {(owner: GameObject, pid: number) => number} */
  obj_is_carrying_obj_pid: (owner, pid) => carried(owner, pid)?.quantity ?? 0,
  /** @type {(owner: GameObject, pid: number) => GameObject | 0} */
  obj_carrying_pid_obj: (owner, pid) => carried(owner, pid) ?? 0,
  /** @type {(owner: GameObject, item: {quantity: number}) => void} */
  rm_obj_from_inven: (_owner, item) => void item.quantity--,
  destroy_object() {},

  /** @param {import("../../web/runtime/index.js").Turn} turn */
  async $choose({ reply, options }) {
    talk.hidden = false;
    const chosen = await new Promise((choose) => {
      const buttons = options.map(({ text }, index) =>
        element("button", { textContent: text || "…", onclick: () => choose(index) }),
      );
      talk.replaceChildren(element("p", { textContent: reply.text }), ...buttons);
    });
    talk.hidden = true;
    return chosen;
  },
});
