// What the sample's scripts show. The runtime's world layer does all else that they need.

import { createEngine, withWorld } from "../../web/runtime/index.js";

const [log, talk] = ["log", "talk"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/** @type {(tag: string, properties: object) => HTMLElement} */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string} text */
export const say = (text) => log.append(element("p", { textContent: text }));

/**
 * @param {import("../../web/client/index.js").Client} client
 * @param {string} language
 * @returns {import("../../web/runtime/index.js").Engine}
 */
export const gameEngine = (client, language) => ({
  __proto__: withWorld(createEngine({ client, language })),
  display_msg: say,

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
