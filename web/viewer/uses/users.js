// The assets that use the one on the page, in a list for each kind. They come from the index where there is one.

import { live } from "../shell/context.js";
import { byUser } from "../shell/references.js";
import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { link, section } from "../ui/widgets.js";
import { written } from "../ui/words.js";
import { placeMention } from "./places.js";

/** @typedef {import("../shell/context.js").Context} Context */
/** @typedef {Map<string, import("../shell/references.js").Reference[]>} Users Without the index, a user has no places. */

/** @type {Record<string, string | undefined>} */
const TITLES = { proto: "Prototypes", map: "Maps", script: "Scripts" };
const OTHERS = "Tables";

/**
 * Calls back with the users of the page's asset, now and after each build.
 * @param {Context} context
 * @param {() => string[] | Promise<string[]>} withoutIndex It finds them on a static host, or while the daemon is away.
 * @param {(users: Users) => unknown} show
 */
export function followUsers(context, withoutIndex, show) {
  const { references, key } = context;
  /** @returns {Promise<Users>} */
  async function gather() {
    const answer = await references.ifThere(key);
    return answer ? byUser(answer) : new Map((await withoutIndex()).map((user) => [user, []]));
  }
  live(context, gather, show)();
}

/** @type {(context: Context, users: Users, user: string) => HTMLElement} It leads to the user's first place. */
export function userLink(context, users, user) {
  const [places, title] = [users.get(user) ?? [], context.catalog.titleOf(user)];
  const first = places.find(({ dead }) => !dead) ?? places[0];
  return first ? written([placeMention(context, first, context.key, title)]) : link(context.client, user, title);
}

/** @type {(context: Context, withoutIndex: () => string[]) => HTMLElement} */
export function userSections(context, withoutIndex) {
  const { client } = context;
  const element = h("div", { class: "user-lists" });
  followUsers(context, withoutIndex, (users) => {
    /** @param {string} user */
    const item = (user) => {
      const times = (users.get(user) ?? []).reduce((sum, { times = 1 }) => sum + times, 0);
      return h("div", {}, userLink(context, users, user), times > 1 && h("span", { class: "faint" }, ` × ${times}`));
    };
    const sections = [...Object.values(TITLES), OTHERS].map((title) => {
      const keys = [...users.keys()].filter((user) => (TITLES[client.entry(user)?.kind ?? ""] ?? OTHERS) === title);
      return keys.length > 0 && section(title, h("div", { class: "columns", "data-key": title }, keys.map(item)));
    });
    patch(element, sections);
  });
  return element;
}
