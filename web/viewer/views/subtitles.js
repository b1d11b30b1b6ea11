// A movie's subtitles, beside the English ones.

import { live } from "../shell/context.js";
import { fill } from "../ui/dom.js";
import { Table } from "../ui/table.js";
import { spacer, toolbar } from "../ui/widgets.js";

/** @import { Subtitles } from "../../client/types.js" */

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, root } = context;
  const table = new Table(context, "subtitle");
  const original = key.replace(/^text\/[^/]+\/cuts(_female)?\//, "text/english/cuts/");
  const keys = () => (original !== key && client.entry(original)?.kind === "subtitles" ? [key, original] : [key]);

  /** @param {Subtitles[]} files */
  function draw([own, english]) {
    const titles = english ? ["Text", "English"] : ["Text"];
    const columns = [{ title: "Frame", width: "90px" }, ...titles.map((title) => ({ title, width: "minmax(0, 1fr)" }))];
    const inEnglish = new Map(english?.subtitles.map(({ frame, text }) => [frame, text]));
    table.show(
      columns,
      own.subtitles.map(({ frame, text }) => [frame, text, inEnglish.get(frame)]),
    );
  }

  fill(root, toolbar(table.filter, spacer(), table.tally), table.element);
  return live(context, () => Promise.all(keys().map((one) => client.load(one))), draw)();
}
