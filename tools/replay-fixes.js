// Runs `check` before and after the fixes in a mod's git history, and prints the findings that each fix removes.
// Usage: node tools/replay-fixes.js CHECKOUT WORK [--folder PATH_IN_CHECKOUT] [--count 60] [--skip 0] [--list]
//
// With --explore, it takes the fixes of conversations, and runs `explore` on the scripts that they change. A line that
// is not reached then counts as a finding too.
//
// WORK holds a config.toml, and whatever the mod needs that its repository lacks. Each commit's files are written
// there in turn, so the cache stays warm. CHECKOUT is only read. VAULTBAKE_BINARY names the program.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

// The rule that chooses the commits. It looks at nothing that `check` says.
const SAYS_FIX = /\bfix(e[sd])?\b/i;
const SCRIPT_OR_DATA = /\.(ssl|h|map|pro|lst|gam|frm)$|data\/[^/]*\.txt$/i;
const MOST_FILES = 5;
const SAYS_DIALOGUE = /dialog|convers|option|node|repl(y|ies)|\btalk/i;
const CHANGES_DIALOGUE = /^[+-].*(Reply|Option|gsay_|giq_|Node\d)/m;
const ART_OR_SOUND = /\.(fr[m0-5]|acm|mve|lip|rix)$/i;

const OUTPUT = { maxBuffer: 2 ** 31 };
const BLOBS_AT_ONCE = 500;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    folder: { type: "string", default: "" },
    count: { type: "string", default: "60" },
    skip: { type: "string", default: "0" },
    list: { type: "boolean" },
    explore: { type: "boolean" },
  },
});
const [checkout, work] = positionals;
const folder = options.folder.replaceAll("\\", "/").replace(/(?<=[^/])$/, "/");
const program = process.env.VAULTBAKE_BINARY ?? "vaultbake";

/** @param {string[]} args @param {string} [input] */
const git = (args, input) =>
  execFileSync("git", ["-C", checkout, "-c", "core.quotePath=false", ...args], { ...OUTPUT, input });

/** @typedef {{ commit: string, subject: string, files: string[] }} Fix */

/** @param {Fix} fix */
const sourcesOf = ({ files }) => files.filter((file) => file.startsWith(folder) && /\.ssl$/i.test(file));

/** @param {Fix} fix */
function isAboutDialogue(fix) {
  const changes = () => git(["show", "--format=", "--unified=0", fix.commit, "--", ...sourcesOf(fix)]).toString();
  return sourcesOf(fix).length > 0 && (SAYS_DIALOGUE.test(fix.subject) || CHANGES_DIALOGUE.test(changes()));
}

/** The newest commits that meet the rule, after those that are skipped. */
function fixes() {
  const log = git(["log", "--no-merges", "--min-parents=1", "--no-renames", "--format=%x00%H %s", "--name-only"]);
  const commits = log
    .toString()
    .split("\0")
    .slice(1)
    .map((entry) => {
      const [heading, ...files] = entry.split("\n").filter(Boolean);
      const [commit] = heading.split(" ", 1);
      return { commit, subject: heading.slice(commit.length + 1), files };
    });
  const isInMod = (/** @type {string} */ file) => file.startsWith(folder) && SCRIPT_OR_DATA.test(file);
  return commits
    .filter(({ subject, files }) => SAYS_FIX.test(subject) && files.length <= MOST_FILES && files.some(isInMod))
    .filter((fix) => !options.explore || isAboutDialogue(fix))
    .slice(Number(options.skip))
    .slice(0, Number(options.count));
}

/** The blob of each ordinary file, by its path below the mod's folder. @param {string} commit */
function filesOf(commit) {
  const listing = git(["ls-tree", "-r", "-z", commit, "--", folder || "."]).toString();
  const entries = [...listing.matchAll(/(?:^|\0)100\d+ blob (\w+)\t([^\0]+)/g)];
  const files = new Map(entries.map(([, blob, file]) => [file.slice(folder.length), blob]));
  for (const file of files.keys()) {
    if (file === "config.toml" || file.split(/[\\/]/).includes("..")) files.delete(file);
    if (options.explore && ART_OR_SOUND.test(file)) files.delete(file);
  }
  return files;
}

/** The files that are in WORK now. @type {Map<string, string>} */
let written = new Map();

/** Makes WORK hold the files of a commit. Those that a partial clone lacks are left out. @param {string} commit */
function switchTo(commit) {
  const wanted = filesOf(commit);
  const changed = [...wanted].filter(([file, blob]) => written.get(file) !== blob);
  for (const [file, blob] of written) {
    if (wanted.get(file) !== blob) fs.rmSync(path.join(work, file), { force: true });
  }
  while (changed.length > 0) {
    const batch = changed.splice(0, BLOBS_AT_ONCE);
    let rest = git(["cat-file", "--batch"], batch.map(([, blob]) => `${blob}\n`).join(""));
    for (const [file] of batch) {
      const start = rest.indexOf("\n") + 1;
      const [, type, size] = rest.toString("latin1", 0, start - 1).split(" ");
      if (type === "blob") {
        fs.mkdirSync(path.dirname(path.join(work, file)), { recursive: true });
        fs.writeFileSync(path.join(work, file), rest.subarray(start, start + Number(size)));
      }
      rest = rest.subarray(type === "blob" ? start + Number(size) + 1 : start);
    }
  }
  written = wanted;
}

/** @param {string[]} args */
function vaultbake(...args) {
  const run = spawnSync(program, [...args, "--format", "json"], { ...OUTPUT, cwd: work, encoding: "utf8" });
  // A source that the fix adds, or that the mod does not list, is no script to `explore`.
  if (run.status !== 0 && run.status !== 1 && !/there is no script/.test(run.stdout + run.stderr)) {
    throw new Error(`vaultbake ${args.join(" ")} failed: ${run.error ?? run.stderr + run.stdout}`);
  }
  return run.stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** @typedef {{ type: string, severity: string, code: string, message: string, file?: string, line?: number }} Finding */

/** @type {(commit: string, fix: Fix) => Finding[]} */
function findingsAt(commit, fix) {
  switchTo(commit);
  vaultbake("build", ...(options.explore ? ["--only", "script,text,list,vars,map"] : []));
  if (!options.explore) return vaultbake("check").filter(({ type }) => type === "diagnostic");
  const events = sourcesOf(fix).flatMap((file) => vaultbake("explore", file, "--show", "low-iq-dead-end"));
  const unreached = events.filter(({ type, state }) => type === "line" && state !== "reached");
  return [
    ...events.filter(({ type, code }) => type === "diagnostic" && code !== "config"),
    ...unreached.map((line) => ({ ...line, code: "not-reached", message: `${line.procedure}: ${line.message}` })),
  ];
}

/** The findings of `these` that `those` lacks. A fix moves lines, so they are not compared. */
function lackedBy(/** @type {Finding[]} */ those, /** @type {Finding[]} */ these) {
  const identity = (/** @type {Finding} */ { code, file, message }) => JSON.stringify([code, file, message]);
  const counts = new Map();
  for (const finding of those) counts.set(identity(finding), (counts.get(identity(finding)) ?? 0) + 1);
  const lacked = these.filter((finding) => {
    const left = counts.get(identity(finding)) ?? 0;
    counts.set(identity(finding), left - 1);
    return left <= 0;
  });
  return lacked.map(({ severity, code, file, line, message }) => ({ severity, code, file, line, message }));
}

if (options.list ? !checkout : !work || !fs.existsSync(path.join(work, "config.toml"))) {
  console.error("Give the path of a git checkout, and then a work folder that holds a config.toml.");
  process.exit(2);
}
for (const fix of fixes().reverse()) {
  if (options.list) {
    console.log(JSON.stringify(fix));
    continue;
  }
  const before = findingsAt(`${fix.commit}^`, fix);
  const after = findingsAt(fix.commit, fix);
  // An error means that some file was not checked at all, which a miss may be due to.
  const errors = before.filter(({ severity }) => severity === "error").length;
  console.log(JSON.stringify({ ...fix, errors, removed: lackedBy(after, before), added: lackedBy(before, after) }));
}
// The next run begins with other files, and would not know to remove these.
for (const file of written.keys()) fs.rmSync(path.join(work, file), { force: true });
