import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { CORPUS, Project, needs, repository } from "../support/project.js";

/** A checkout of DarkFO, and a Python 2 that has NumPy and Pillow. */
const { VAULTBAKE_DARKFO: DARKFO, VAULTBAKE_PYTHON2: PYTHON = "python2" } = process.env;
const NEEDS_DARKFO = needs("VAULTBAKE_DARKFO", "VAULTBAKE_CORPUS");
const CONFIG = 'layers = ["data"]\n[export]\ndarkfo = "ours"\n';
const SUBTYPES = {
  item: ["armor", "container", "drug", "weapon", "ammo", "misc", "key"],
  scenery: ["door", "stairs", "elevator", "ladder_up", "ladder_down", "generic"],
};

/** Calls DarkFO's converters on a tree. What they fail on is left out. */
const CONVERT = `
import glob, json, os, sys

sys.dont_write_bytecode = True
darkfo, data, out = sys.argv[1:]
sys.path.insert(0, darkfo)
import exportImagesPar, exportPRO, fomap

sys.stdout = open(os.devnull, "w")
for folder in ["maps", "proto", "art"]:
    os.makedirs(os.path.join(out, folder))

exportPRO.extractPROs(os.path.join(data, "proto"), os.path.join(out, "proto"))

images = {}
tasks = [(exportImagesPar.convertFRX, task) for task in exportImagesPar.getFRXTasks(None, data, out, False)]
tasks += [(exportImagesPar.convertFRM, task) for task in exportImagesPar.getFRMTasks(None, data, out, False)]
for convert, (name, files, png, palette, _) in tasks:
    try:
        # It takes a split set in the order of the folder's listing.
        images.update([convert((name, sorted(files) if isinstance(files, list) else files, png, palette, False))])
    except Exception:
        pass
json.dump(images, open(os.path.join(out, "art", "imageMap.json"), "w"))

for path in glob.glob(os.path.join(data, "maps", "*.map")):
    target = os.path.join(out, "maps", os.path.basename(path)[:-4] + ".json")
    try:
        fomap.exportMap(data, path, target)
    except Exception:
        if os.path.exists(target):
            os.remove(target)
`;

const json = (project, name) => JSON.parse(project.read(name));

/** DarkFO's converters find only lower-case names. */
function copyInLowerCase(project, from, wanted = () => true) {
  for (const name of fs.readdirSync(from, { recursive: true })) {
    const [source, key] = [path.join(from, name), name.toLowerCase().replaceAll("\\", "/")];
    if (wanted(key) && fs.statSync(source).isFile()) project.write(`data/${key}`, fs.readFileSync(source));
  }
}

/**
 * DarkFO's converters also need the prototype of every item and piece of scenery, which a mod leaves to the base game.
 */
function standInForMissingPrototypes(project) {
  const visit = ({ type, pid, proto, subtype, possible_subtypes, inventory = [] }) => {
    inventory.forEach(visit);
    if (!SUBTYPES[type] || !proto || fs.existsSync(project.path("data", proto))) return;
    const bytes = Buffer.alloc(129);
    bytes.writeInt32BE(pid, 0);
    bytes.writeInt32BE(SUBTYPES[type].indexOf(subtype ?? possible_subtypes[0]), 32);
    project.write(`data/${proto}`, bytes);
  };
  for (const { file } of Object.values(project.build("--only", "map"))) {
    json(project, `out/${file}`).elevations.forEach(({ objects }) => objects.forEach(visit));
  }
}

test("the folder has what the client asks for, and follows the sources", (context) => {
  const project = new Project(context, { "config.toml": CONFIG, "data/data/maps.txt": "[Map 000]\n" });
  copyInLowerCase(project, repository("sample"));
  project.build();

  const images = json(project, "ours/art/imageMap.json");
  const map = json(project, "ours/maps/camp.json");
  const drawn = map.levels[0].objects.map(({ art }) => art);
  const tiles = json(project, "ours/maps/camp.images.json").filter((name) => name !== "art/tiles/grid000");
  assert.ok(drawn.length > 0 && tiles.length > 0);
  for (const name of [...drawn, ...tiles]) {
    const png = fs.readFileSync(project.path("ours", `${name}.png`));
    const { frameWidth, frameHeight, totalFrames } = images[name];
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [frameWidth * totalFrames, frameHeight], name);
  }
  assert.deepEqual(Object.keys(json(project, "ours/proto/pro.json")), [
    "critters",
    "items",
    "misc",
    "scenery",
    "walls",
  ]);
  assert.equal(project.read("ours/data/data/maps.txt"), "[Map 000]\n");
  for (const name of ["scripts/keeper.int", "scripts/scripts.lst"]) assert.ok(project.read(`ours/data/${name}`), name);

  fs.rmSync(project.path("data", `${tiles[0]}.frm`));
  project.build();
  assert.equal(fs.existsSync(project.path("ours", `${tiles[0]}.png`)), false);
  assert.equal(tiles[0] in json(project, "ours/art/imageMap.json"), false);
});

test("keys and values are those of DarkFO's own converters", NEEDS_DARKFO, (context) => {
  const project = new Project(context, { "config.toml": CONFIG });
  const maps = /^maps\/(brohd12|foot|glow1|hubdwntn|childrn1|cave1)\.map$/;
  copyInLowerCase(
    project,
    path.join(CORPUS, "fo1in2/mods/fo1_base"),
    (key) => maps.test(key) || /\.(fr.|pro|lst|pal)$/.test(key),
  );
  standInForMissingPrototypes(project);
  project.build("--only", "darkfo");
  execFileSync(PYTHON, ["-c", CONVERT, repository(DARKFO), project.path("data"), project.path("theirs")]);

  const both = (name) => ["ours", "theirs"].map((side) => json(project, `${side}/${name}`));
  assert.deepEqual(...both("proto/pro.json"));
  const [ourImages, theirImages] = both("art/imageMap.json");
  assert.ok(Object.keys(theirImages).length > 100);
  for (const [name, info] of Object.entries(theirImages)) assert.deepEqual(ourImages[name], info, name);
  const converted = fs.readdirSync(project.path("theirs/maps"));
  assert.ok(converted.length >= 4, `only ${converted} were converted`);
  for (const name of converted) {
    const [ours, theirs] = both(`maps/${name}`);
    assert.deepEqual(ours, name.endsWith(".images.json") ? theirs.sort() : theirs, name);
  }
});
