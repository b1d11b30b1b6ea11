// Which message files a script uses, and which scripts use a message file, for when there is no index to ask.

import { read } from "../../client/files.js";
import { inLanes } from "./lanes.js";

/** @typedef {import("../../client/index.js").Client} Client */

/** @type {Map<string, number[]>} These are kept by the module's file, which is named after its content. */
const listsByFile = new Map();

/**
 * The module is read as text, since importing a thousand of them would keep them all in memory.
 * @param {Client} client
 * @param {string} key
 */
async function listsOf(client, key) {
  const file = client.entry(key)?.file;
  if (file && !listsByFile.has(file)) {
    const code = await (await read(new URL(client.url(file)))).text();
    const [, numbers] = /^ {2}messages: \{ dialog: \[([^\]]*)\]/m.exec(code) ?? [];
    listsByFile.set(file, numbers?.split(",").map(Number) ?? []);
  }
  return listsByFile.get(file ?? "") ?? [];
}

/** @param {string} script */
const dialogNamedAfter = (script) => script.replace(/^scripts\/(.*)\.int$/, "dialog/$1.msg");

/**
 * Gives paths such as `dialog/guard.msg`. The file of the script's own name comes first, whether or not it exists.
 * @param {Client} client
 * @param {string} key
 */
export async function dialogsOf(client, key) {
  const named = await Promise.all((await listsOf(client, key)).map((list) => client.scriptKey(list - 1)));
  return [...new Set([key, ...named].flatMap((script) => (script ? dialogNamedAfter(script) : [])))];
}

/**
 * The first call reads every script, which takes a while in a large mod.
 * @param {Client} client
 * @param {string} path
 * @param {AbortSignal} signal It stops the reading.
 */
export async function scriptsUsing(client, path, signal) {
  /** @type {string[]} */
  const users = [];
  await inLanes(client.keys("script"), async (key) => {
    signal.throwIfAborted();
    if ((await dialogsOf(client, key)).includes(path)) users.push(key);
  });
  return users.sort();
}
