// A conversation as a text for translators and voice actors.

import { inReadingOrder, spanningTrees } from "./layout.js";
import { conditionText } from "./model.js";

/** @typedef {(line: import("./model.js").Line) => import("./model.js").Wording[]} Wordings */

/**
 * Each line has its message's number, and the name of its speech file if it has one.
 * @param {import("./model.js").Conversation} conversation
 * @param {{speaker: string, key: string, language: string}} heading
 * @param {Wordings} wordingsOf
 * @param {Wordings} [inEnglish] It is for the original beside a translation.
 */
export function screenplay({ nodes, lines }, { speaker, key, language }, wordingsOf, inEnglish) {
  const scenes = inReadingOrder(spanningTrees(nodes)).map(({ node }) => node);
  const names = new Set(scenes.map(({ name }) => name));
  /** @param {import("./model.js").Item} item */
  function speech({ line: at, to, when }) {
    const [line, onward] = [lines[at ?? -1], to === undefined ? [] : [`    -> ${names.has(to) ? to : "the end"}`]];
    const notes = [
      when.length > 0 && `if ${when.map(conditionText).join(", and ")}`,
      line?.state === "unreachable" && "never shown",
    ];
    const remark = notes.some(Boolean) ? [`    (${notes.filter(Boolean).join("; ")})`] : [];
    if (!line) return onward.length > 0 ? [...remark, ...onward, ""] : [];
    const variants = wordingsOf(line).flatMap(({ label, text, audio, isFallback }, variant) => [
      `${variant > 0 ? "or " : ""}${line.kind === "option" ? "PLAYER" : speaker.toUpperCase()}  [${[label, audio].filter(Boolean).join(", ")}]`,
      ...(variant === 0 ? remark : []),
      `    ${isFallback ? "(not translated)" : text}`,
      ...(inEnglish ? [`    English: ${inEnglish(line)[variant].text}`] : []),
    ]);
    return [...variants, ...onward, ""];
  }
  const body = scenes.flatMap(({ name, items }) => [`== ${name} ==`, "", ...items.flatMap(speech)]);
  return [`${speaker} (${key}), in ${language}`, "", ...body].join("\n");
}
