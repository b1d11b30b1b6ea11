import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Project, repository } from "../support/project.js";

const USE = `
import { connect, hexCenter, type Point } from "vaultbake";
import { createEngine } from "vaultbake/runtime";
import "vaultbake/blocks";
import "vaultbake/reactions";
import "vaultbake/sock-monkey";
import type { MapObject } from "vaultbake/types";

const client = await connect("out");
const map = await client.load("maps/camp.map");
const objects: MapObject[] = map.elevations[0].objects;
const start: Point = hexCenter(map.start.tile);
const engine = Object.assign(createEngine({ client }), { display_msg: console.log });
await engine.$enterMap("maps/camp.map");
console.log(objects.length > 0, start.x > 0);

// @ts-expect-error: a map has no such field
map.tiles;
// @ts-expect-error: there is no such event
() => client.on("save", () => {});
`;

test("the packed library installs, has types and runs a map's scripts", (context) => {
  const project = Project.sample(context);
  project.build();
  const env = { ...process.env, PATH: repository("node_modules", ".bin") + path.delimiter + process.env.PATH };
  const run = (command, folder = "") => {
    try {
      return execSync(command, { cwd: project.path(folder), env, encoding: "utf8", stdio: "pipe" });
    } catch ({ stdout, stderr }) {
      assert.fail(`${command}:\n${stdout}${stderr}`);
    }
  };
  // The package is made from a copy, since packing writes beside the sources for a moment.
  fs.cpSync(repository("web"), project.path("web"), { recursive: true });
  const [{ filename, version, files }] = JSON.parse(run("npm pack --json", "web"));
  assert.equal(version, project.run("--version").stdout.trim().split(" ")[1]);
  assert.deepEqual(
    files.filter((file) => /viewer|\.html$/.test(file.path)),
    [],
  );
  assert.equal(fs.existsSync(project.path("web/types")), false);

  project.write("package.json", '{"type": "module"}');
  project.write("use.ts", USE);
  run(`npm install --offline --no-audit --no-fund ./web/${filename}`);
  fs.rmSync(project.path("web"), { recursive: true });
  run("tsc --strict --target es2023 --module nodenext use.ts");
  assert.equal(run("node use.js"), "You reach Ember Rest as the shadows grow long.\ntrue true\n");
});
