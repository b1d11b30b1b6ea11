// Enters a map on the world layer, and reports what its scripts did.

import { h } from "../ui/dom.js";
import { fields } from "../ui/fields.js";
import { count, link } from "../ui/widgets.js";
import { gameOptions, standIn } from "./stand-in.js";

/**
 * @param {import("../../client/index.js").Client} client
 * @param {string} key
 */
export async function enterMap(client, key) {
  /** @type {string[]} */
  const said = [];
  const engine = standIn(
    { client, ...(await gameOptions()) },
    { display_msg: (/** @type {unknown} */ text) => void said.push(String(text)) },
  );
  await engine.$newGame();
  /** @type {{scripts: Map<unknown, unknown>, problems: {key: string, error: Error}[]}} */
  const { scripts, problems } = await engine.$enterMap(key);
  const failures = new Map(problems.filter((problem) => client.has(problem.key)).map((one) => [one.key, one.error]));
  const absent = new Set(problems.map((problem) => problem.key).filter((script) => !client.has(script)));
  const stubs = [...engine.$stubCounts]
    .sort(([, a], [, b]) => b - a)
    .map(([name, calls]) => h("div", { class: "spread" }, h("code", {}, name), calls));
  return [
    fields(client, { ran: count(scripts.size, "script"), failed: failures.size, "in no layer": absent.size }),
    ...[...new Set(said)].map((text) => h("p", {}, text)),
    ...[...failures].map(([script, error]) => h("p", { class: "error" }, link(client, script), `: ${error.message}`)),
    stubs.length > 0 && h("details", {}, h("summary", {}, count(stubs.length, "stub"), " called"), stubs),
  ];
}
