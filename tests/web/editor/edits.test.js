// Edits and their history, without a browser. What they make goes through the real encoder and reader.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { connect } from "../../../web/client/index.js";
import { MapDraft } from "../../../web/viewer/editor/draft.js";
import { move, objectsOf, paint, place, remove, rotate } from "../../../web/viewer/editor/edits.js";
import { pidOf, stampOf } from "../../../web/viewer/editor/stamp.js";
import { CORPUS, NEEDS_CORPUS, Project, repository } from "../support/project.js";
import { seeded } from "../support/random.js";

const withContents = (objects) => objects.flatMap((object) => [object, ...withContents(object.inventory ?? [])]);

function encode(project, map, file) {
  project.write("edited.json", JSON.stringify(map));
  fs.mkdirSync(path.dirname(project.path(file)), { recursive: true });
  const { status, stderr } = project.run("encode", "edited.json", "-o", file);
  assert.equal(status, 0, stderr);
}

function editAtRandom(draft, seed, steps) {
  const { below, pick } = seeded(seed);
  const edits = [
    (state) => rotate(state, pick([-1, 1])),
    (state) => move(state, state.selection[0].tile, below(40_000)),
    (state) => remove(state),
    (state) => place(state, { object: state.selection[0], scripts: state.map.scripts }, below(40_000)),
    (state) => paint(state, pick(["floor", "roof"]), [below(10_000), -1], below(4096)),
  ];
  for (let step = 0; step < steps; step++) {
    const objects = objectsOf(draft.state);
    const scripted = objects.filter(({ sid }) => sid !== undefined);
    const selection = [...new Set([pick(scripted.length > 1 ? scripted : objects), pick(objects)])];
    draft.set({ ...draft.state, selection });
    draft.set(pick(edits)(draft.state));
  }
}

function checkRandomEdits(context, file, seed) {
  const project = new Project(context);
  const map = project.inspect(file);
  const untouched = JSON.stringify(map);
  const draft = new MapDraft(undefined, { json: map });
  editAtRandom(draft, seed, 60);
  const edited = draft.state.map;
  encode(project, edited, "edited.map");

  const read = project.inspect("edited.map");
  const summary = ({ elevations }) =>
    elevations.map(({ floor, roof, objects }) => [
      `${floor} ${roof}`,
      withContents(objects).map(({ id, pid, tile, rotation, sid }) => `${[id, pid, tile, rotation, sid]}`),
    ]);
  assert.deepEqual(summary(read), summary(edited));
  const loose = ({ scripts, elevations }) => {
    const owners = withContents(elevations.flatMap(({ objects }) => objects)).map(({ sid }) => sid);
    return scripts.filter(({ sid }) => owners.filter((owner) => owner === sid).length !== 1).map(({ sid }) => sid);
  };
  assert.deepEqual(loose(read), loose(map), "each script keeps one owner");
  assert.equal(new Set(read.scripts.map(({ sid }) => sid)).size, read.scripts.length);

  while (draft.canUndo) draft.undo();
  assert.equal(draft.isDirty, false);
  assert.equal(JSON.stringify(draft.state.map), untouched);
  while (draft.canRedo) draft.redo();
  assert.equal(draft.state.map, edited);
}

test("random edits encode, read back and undo", (context) => {
  for (const seed of [1, 2, 3]) checkRandomEdits(context, repository("sample/maps/camp.map"), seed);
});

test("so do those of real maps", NEEDS_CORPUS, (context) => {
  for (const name of ["upu/data/maps/artemple.map", "fo1in2/mods/fo1_base/maps/FOOT.MAP"]) {
    checkRandomEdits(context, path.join(CORPUS, name), 4);
  }
});

test("a drag is one step, and none if it ends where it began", (context) => {
  const map = new Project(context).inspect(repository("sample/maps/camp.map"));
  const draft = new MapDraft(undefined, { json: map });
  const start = { ...draft.state, selection: map.elevations[0].objects.slice(0, 2) };
  const [{ tile }] = start.selection;
  for (const to of [tile + 200, tile + 400, tile]) draft.set(move(start, tile, to), "first");
  assert.deepEqual([draft.isDirty, draft.canUndo], [false, false]);
  for (const to of [tile + 200, tile + 400]) draft.set(move(start, tile, to), "second");
  draft.undo();
  assert.deepEqual([draft.isDirty, draft.canUndo], [false, false]);
  assert.equal(move(start, tile, 199), start, "the second object would leave the map");
});

/** The build warns of a record whose length is not that of its prototype's subtype. */
async function placeEveryPrototype(project, layer) {
  project.build("--only", "proto,list");
  const client = await connect(project.path("out"));
  const camp = project.inspect(repository("sample/maps/camp.map"));
  const stamps = new Map();
  for (const key of client.keys("proto").filter((key) => !key.startsWith("proto/tiles/"))) {
    const pid = await pidOf(client, key);
    if (pid !== undefined) stamps.set(pid, await client.proto(pid));
  }
  for (const map_version of [19, 20]) {
    const elevations = camp.elevations.map((level) => ({ ...level, objects: [] }));
    const name = `ALL${map_version}.MAP`;
    let state = { map: { ...camp, name, map_version, scripts: [], elevations }, elevation: 0, selection: [] };
    for (const [pid, proto] of stamps) state = place(state, stampOf(pid, proto, map_version), 20100);
    encode(project, state.map, `${layer}/maps/all${map_version}.map`);
  }
  project.build("--only", "map", "--deny", "warnings");
  await client.refresh();
  for (const version of [19, 20]) {
    const { objects } = (await client.load(`maps/all${version}.map`)).elevations[0];
    assert.deepEqual(
      objects.map(({ pid, subtype, script }) => [pid, subtype, script ?? null]),
      [...stamps].map(([pid, { subtype, script }]) => [pid, subtype, script]),
    );
  }
  return (await client.load("maps/all20.map")).elevations[0].objects;
}

test("an object starts with its prototype's values", async (context) => {
  const objects = await placeEveryPrototype(Project.sample(context), "sample");
  const named = (stem) => objects.find(({ art }) => art.endsWith(`/${stem}.frm`));
  assert.equal(named("keeperaa").data.hit_points, 30);
  assert.deepEqual([named("campfire").flags, named("campfire").light_radius], [0x20, 4]);
  assert.equal(named("doorway").flags, 0x10);
});

test("real mods' items and scenery can be placed", NEEDS_CORPUS, async (context) => {
  const objects = [];
  for (const mod of ["fo1in2/mods/fo1_base", "upu/data"]) {
    const project = new Project(context, { "config.toml": 'layers = ["mod"]\n' });
    const filter = (source) => !/^(critters|walls|tiles)$/i.test(path.basename(source));
    fs.cpSync(path.join(CORPUS, mod, "proto"), project.path("mod/proto"), { recursive: true, filter });
    objects.push(...(await placeEveryPrototype(project, "mod")));
  }
  const subtypes = new Set(objects.map(({ subtype }) => subtype));
  for (const subtype of ["weapon", "ammo", "misc", "key", "door", "stairs"]) assert.ok(subtypes.has(subtype), subtype);
  assert.ok(objects.some(({ sid }) => sid !== undefined));
});
