import assert from "node:assert/strict";
import test from "node:test";
import { SockMonkey } from "../../../web/dialects/sock-monkey/index.js";
import { compile } from "../dialects/compile.js";

test("a set of objects has its first 100 members", (context) => {
  const followers = Array.from({ length: 101 }, (_, number) => ({ number }));
  const asked = [];
  const has_item = (who) => asked.push(who) > 0;
  const scripts = compile(context, { "1.sock": "if has_item(every follower, 1) then return_default" });
  const world = new SockMonkey(scripts, { functions: { followers: () => followers, has_item } });
  const door = {};
  world.attach(door, "use", 1);
  world.fire(door, "use", { triggerer: {} });
  assert.deepEqual(asked, followers.slice(0, 100));
});
