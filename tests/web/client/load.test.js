import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { connect, paletteAt } from "../../../web/client/index.js";
import { CORPUS, NEEDS_CORPUS, Project } from "../support/project.js";
import { BLUE, COLORS, GREEN, RED, frame, frm, game, map, still } from "./files.js";
import { staticHost } from "./static-host.js";

async function built(context, files) {
  const project = new Project(context, { ...game(), ...files });
  project.build();
  return connect(project.path("out"));
}

test("a folder, a static host and the daemon give the same assets", async (context) => {
  const project = new Project(context, {
    ...game(),
    "mod/scripts/sum.ssl": "procedure start begin return 40 + 2; end",
    "mod/text/english/dialog/50% #1?.msg": "{1}{}{Odd name}",
  });
  const daemon = await project.serve();
  const host = await staticHost(context, project.folder);
  for (const place of [project.path("out"), `${host}/out`, `${host}/out/manifest.json`, daemon]) {
    const client = await connect(place);
    context.after(() => client.close());
    assert.equal(client.connected, place === daemon);
    assert.ok(client.url("@web/a #1?.js").endsWith("/@web/a%20%231%3F.js"));
    assert.deepEqual(client.keys("map"), ["maps/town.map"]);
    assert.equal((await client.load("MAPS\\Town.MAP")).start.tile, 20100);
    assert.equal((await client.load("scripts/sum.int")).default({}).start(), 42);
    assert.equal((await client.messages("dialog/50% #1?.msg", "german"))[1].text, "Odd name");
    assert.equal((await client.proto(0x0300_0001)).name, "Brick wall");
    assert.equal((await client.sprite("art/walls/red.frm")).frame().height, 20);
    await assert.rejects(client.load("maps/none.map"), /no asset has the key maps\/none\.map/);
  }
  await assert.rejects(connect(`${host}/elsewhere`), /elsewhere\/manifest\.json answered 404/);
  project.write("later/manifest.json", '{"version": 2, "assets": {}}');
  await assert.rejects(connect(project.path("later")), /has version 2/);
});

test("frames have their pixels and the engine's corners, over several pages", async (context) => {
  const walk = (direction) => [frame(30, 21, RED + (direction % 3), [1, 2]), frame(31, 20, GREEN, [direction, -1])];
  const client = await built(context, {
    "config.toml": 'layers = ["mod"]\n[atlas]\nmax_size = 80\n',
    "mod/art/critters/walk.frm": frm([0, 1, 2, 3, 4, 5].map(walk), { shift: [3, 4] }),
    "mod/art/critters/long.frm": frm([[RED, GREEN, BLUE].map((index) => frame(70, 70, index))]),
  });
  const sprite = await client.sprite("art/critters/walk.frm");
  const corners = sprite.frames(5).map(({ x, y }) => [x, y]);
  assert.deepEqual(corners, [
    [3 + 1 - 15, 4 + 2 - 20],
    [3 + 6 - 15, 4 + 1 - 19],
  ]);
  assert.deepEqual([...sprite.rgba(sprite.frame(5, 0)).slice(-4)], [...COLORS[BLUE], 255]);

  const long = await client.sprite("art/critters/long.frm");
  assert.equal(new Set(long.frames().map(({ page }) => page)).size, 3);
  const colors = long.frames(4).map((one) => [...long.rgba(one).slice(0, 3)]);
  assert.deepEqual(colors, [COLORS[RED], COLORS[GREEN], COLORS[BLUE]]);
});

test("colours cycle by index, as the palette's own tables say", async (context) => {
  const client = await built(context, { "mod/art/misc/all.frm": still(256, 1, (x) => x) });
  const { cycles } = await client.load("color.pal");
  const sprite = await client.sprite("art/misc/all.frm");
  for (let time = 0; time < 2500; time += 31) {
    const expected = [...sprite.frame().page.palette];
    for (const { first, count, step_ms, colors } of cycles) {
      for (let index = 0; index < count; index++) {
        expected.splice((first + index) * 4, 3, ...colors.at((index - Math.floor(time / step_ms)) % colors.length));
      }
    }
    assert.deepEqual([...paletteAt(sprite.frame().page.palette, time)], expected);
    assert.deepEqual([...sprite.rgba(sprite.frame(), time)], expected);
  }
});

test("a fid gives the key that the baker gives", async (context) => {
  const fids = [0x0300_0003, 0x0300_0009, 0x0f00_0000];
  for (let animation = 0; animation < 66; animation++) {
    for (const rest of [0x0100_0000, 0x0100_1001, 0x0100_4000, 0x0100_f000, 0x3100_0001, 0x0800_2000]) {
      fids.push(rest | (animation << 16));
    }
  }
  const client = await built(context, {
    "mod/art/critters/critters.lst": "plain\nMole,0,1\n",
    "mod/art/critters/plainba.fr0": still(1, 1, RED),
    "mod/art/critters/molebb.frm": still(1, 1, RED),
    "mod/art/heads/heads.lst": "elder,3,3,3\n",
    "mod/maps/town.map": map([{ objects: fids.map((fid) => ({ tile: 1, pid: 0x0300_0001, fid })) }]),
  });
  const { objects } = (await client.load("maps/town.map")).elevations[0];
  assert.equal(objects.length, fids.length);
  for (const { fid, art } of objects) assert.equal(await client.artKey(fid), art, fid.toString(16));
});

test("the corpus's fids, pids and scripts resolve as its maps say", NEEDS_CORPUS, async (context) => {
  const project = new Project(context);
  project.build(path.join(CORPUS, "fo1in2/mods/fo1_base"), "--only", "map,list,proto");
  const client = await connect(project.path("out"));
  const maps = await Promise.all(
    client
      .keys("map")
      .slice(0, 20)
      .map((key) => client.load(key)),
  );
  const objects = maps.flatMap(({ elevations }) => elevations.flatMap((elevation) => elevation.objects));
  const distinct = new Map(objects.map((object) => [`${object.pid} ${object.fid} ${object.script}`, object]));
  assert.ok(distinct.size > 500);
  for (const { type, fid, art, pid, proto, script, script_index } of distinct.values()) {
    // An exit grid is drawn with other art than its fid's.
    if (type !== "misc") assert.equal(await client.artKey(fid), art);
    assert.equal(await client.protoKey(pid), proto);
    if (script) assert.equal(await client.scriptKey(script_index), script);
  }
});
