// Merges pairs of real changes to one map: `node tools/replay-merges.js CHECKOUT [--count 100]`.
//
// Of three versions in a row, the middle one is the base. One side takes the earlier change back, and the other makes
// the later one. CHECKOUT is only read. VAULTBAKE_BINARY names the program.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: "string", default: "100" } },
});
const [checkout] = positionals;
const work = fs.mkdtempSync(path.join(os.tmpdir(), "vaultbake-"));
const OUTPUT = { maxBuffer: 2 ** 30 };

/** @param {string[]} args */
const git = (...args) => execFileSync("git", ["-C", checkout, ...args], OUTPUT);

/** @param {string[]} args */
const vaultbake = (...args) =>
  spawnSync(process.env.VAULTBAKE_BINARY ?? "vaultbake", args, { ...OUTPUT, cwd: work, encoding: "utf8" });

/** Gives the blobs of three versions in a row, for the newest changes first. */
function* triples() {
  const log = git("log", "--no-merges", "--no-renames", "--raw", "--no-abbrev", "--format=", "--", ":(icase)*.map");
  /** @type {Map<string, string>} */
  const successors = new Map();
  for (const [, before, after] of log.toString().matchAll(/^:\d+ \d+ (\w+) (\w+) M\t/gm)) {
    const later = successors.get(after);
    if (later && later !== before) yield { earlier: before, base: after, later };
    successors.set(before, after);
  }
}

/** Gives the number of conflicts. @param {string[]} names They are the base, our side, their side and the result. */
function merge(...names) {
  const [base, ours, theirs, result] = names.map((name) => `${name}.map`);
  const { status, stdout, stderr } = vaultbake("merge", base, ours, theirs, "-o", result, "--format", "json");
  if (status !== 0 && status !== 1) throw new Error(stdout + stderr);
  return stdout.match(/"type":"conflict"/g)?.length ?? 0;
}

/** Counts the sids that two scripts share, or that no script has. @param {string} name */
function faultySids(name) {
  const { scripts, elevations } = JSON.parse(vaultbake("inspect", `${name}.map`, "--format", "json").stdout);
  const sids = new Set(scripts.map((/** @type {any} */ { sid }) => sid));
  const objects = elevations.flatMap((/** @type {any} */ { objects }) => objects);
  const dangling = objects.filter((/** @type {any} */ { sid = -1 }) => sid !== -1 && !sids.has(sid));
  return scripts.length - sids.size + dangling.length;
}

/** Counts what `diff` lists, which leaves out the ids. @param {string[]} names */
function differences(...names) {
  const { stdout } = vaultbake("diff", ...names.map((name) => `${name}.map`));
  return stdout.split("\n").filter((line) => line !== "" && line !== "no differences").length;
}

let left = Number(values.count);
for (const blobs of triples()) {
  if (left-- === 0) break;
  for (const [name, blob] of Object.entries(blobs))
    fs.writeFileSync(path.join(work, `${name}.map`), git("cat-file", "blob", blob));
  const conflicts = merge("base", "earlier", "later", "merged");
  merge("base", "later", "earlier", "swapped");
  const sizes = { ours: differences("base", "earlier"), theirs: differences("base", "later") };
  const result = { changes: differences("base", "merged"), byOrder: differences("merged", "swapped") };
  console.log(JSON.stringify({ ...blobs, ...sizes, conflicts, ...result, faultySids: faultySids("merged") }));
}
fs.rmSync(work, { recursive: true });
