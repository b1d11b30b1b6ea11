import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { pipeline } from "node:stream";
import { test } from "node:test";
import { connect } from "../../../web/client/index.js";
import { Project } from "../support/project.js";

const KEY = "text/english/game/hello.msg";
const FILES = { "config.toml": 'layers = ["mod"]\n', [`mod/${KEY}`]: "{1}{}{one}" };

/** Resolves with the first value that `subscribe` reports and `holds` accepts. */
const until = (subscribe, holds) => new Promise((resolve) => subscribe((value) => holds(value) && resolve(value)));
const event = (client, name, holds) => until((listener) => client.on(name, listener), holds);
const text = (client, key, wanted) =>
  until(
    (listener) => client.watch(key, listener),
    (messages) => messages[1].text === wanted,
  );

async function live(context, url) {
  const client = await connect(url);
  context.after(() => client.close());
  return client;
}

test("saves, new files, errors and removals all arrive", async (context) => {
  const project = new Project(context, FILES);
  const client = await live(context, await project.serve());
  const seen = [];
  client.watch(KEY, (messages) => seen.push(messages[1].text));
  await text(client, KEY, "one");

  project.write(`mod/${KEY}`, "{1}{}{two}");
  await text(client, KEY, "two");

  project.write(`mod/${KEY}`, "{1}{}{unfinished");
  const [error, ...others] = await event(client, "diagnostics", (all) => all.length > 0);
  assert.deepEqual([error.severity, error.file, others], ["error", KEY, []]);
  assert.equal(client.entry(KEY).stale, true);
  assert.deepEqual((await live(context, client.url(""))).diagnostics, [error]);

  project.write(`mod/${KEY}`, "{1}{}{three}");
  await Promise.all([event(client, "diagnostics", (all) => all.length === 0), text(client, KEY, "three")]);
  assert.deepEqual(seen, ["one", "two", "three"]);

  const later = text(client, "text/english/game/later.msg", "here");
  project.write("mod/text/english/game/later.msg", "{1}{}{here}");
  await later;

  fs.rmSync(project.path("mod", KEY));
  await event(client, "change", ({ removed }) => removed.includes(KEY));
  assert.equal(client.has(KEY), false);
});

test("a listener that throws is reported, and is called again", async (context) => {
  const project = new Project(context, FILES);
  const client = await live(context, await project.serve());
  client.watch(KEY, (messages) => assert.fail(messages[1].text));
  await event(client, "error", ({ message }) => message === "one");
  project.write(`mod/${KEY}`, "{1}{}{two}");
  assert.equal((await event(client, "error", () => true)).message, "two");
});

test("a client outlives a restart of the daemon, and catches up", async (context) => {
  const first = new Project(context, FILES);
  const second = new Project(context, { ...FILES, [`mod/${KEY}`]: "{1}{}{saved meanwhile}" });
  // Both daemons are reached at one address, since a port that was let go may be taken by another test.
  let daemon = new URL(await first.serve());
  const relay = net.createServer((socket) =>
    pipeline(socket, net.connect(daemon.port, daemon.hostname), socket, () => {}),
  );
  context.after(() => relay.close());
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const client = await live(context, `http://127.0.0.1:${relay.address().port}`);

  await text(client, KEY, "one");
  daemon = new URL(await second.serve());
  const lost = event(client, "connection", (connected) => !connected);
  await Promise.all([lost, text(client, KEY, "saved meanwhile"), first.close()]);
  assert.equal(client.connected, true);
});

test("refresh finds what a later build changed", async (context) => {
  const project = new Project(context, FILES);
  project.build();
  const client = await connect(project.path("out"));
  project.write(`mod/${KEY}`, "{1}{}{two}");
  project.build();
  const [change] = await Promise.all([event(client, "change", () => true), client.refresh()]);
  assert.deepEqual(change, { changed: [KEY], removed: [] });
});

test("in a long rebuild, the asset that is open arrives first", async (context) => {
  const script = (number) => [`mod/s${number}.ssl`, '#include "all.h"\nprocedure start begin display_msg(WORD); end\n'];
  const scripts = Object.fromEntries(Array.from({ length: 70 }, (_, number) => script(number)));
  const project = new Project(context, { ...FILES, ...scripts, "mod/all.h": '#define WORD "one"\n' });
  const client = await live(context, await project.serve());
  assert.equal((await fetch(client.url("") + "@open/scripts%2Fs42.int", { method: "POST" })).status, 204);
  const changes = [];
  client.on("change", ({ changed }) => changes.push(changed));
  project.write("mod/all.h", '#define WORD "two"\n');
  await event(client, "diagnostics", () => changes.flat().length === 70);
  assert.deepEqual([changes[0], changes.length], [["scripts/s42.int"], 2]);
  assert.deepEqual(client.entry("scripts/s42.int"), project.assets()["scripts/s42.int"]);
});
