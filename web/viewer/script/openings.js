// The states in which a script speaks, for a Talk that ended in silence.

import { explore, stateOf, wordingsIn } from "../conversation/model.js";
import { h } from "../ui/dom.js";

const MOST_OPENINGS = 12;

/**
 * @param {import("../shell/context.js").Context} context
 * @param {import("./bench.js").Bench} bench
 */
export async function openings({ client, key }, bench) {
  const conversation = await explore(key);
  const wordingsOf = await wordingsIn(client, conversation, bench.settings.language);
  const replies = conversation.lines.flatMap((line) => {
    const way = line.kind === "option" ? undefined : conversation.ways[line.way ?? -1];
    return way?.choices.length === 0 ? [{ line, way, state: stateOf(way, bench.session?.globalNames ?? []) }] : [];
  });
  if (replies.length === 0)
    return [h("div", { class: "faint" }, "No state is known in which this script starts a conversation.")];
  const distinct = replies.filter(({ way }, at) => replies.findIndex((other) => other.way === way) === at);
  const simplest = distinct.sort((a, b) => a.state.length - b.state.length).slice(0, MOST_OPENINGS);
  const buttons = simplest.map(({ line, way, state }) =>
    h(
      "button",
      { onclick: () => bench.play(way) },
      h("code", {}, state),
      h("span", { class: "faint" }, wordingsOf(line)[0].text),
    ),
  );
  return [h("div", { class: "faint" }, "The script started no conversation. It does in these states:"), ...buttons];
}
