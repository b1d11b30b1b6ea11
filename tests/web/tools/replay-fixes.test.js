import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { BINARY, Project, repository } from "../support/project.js";

const script = (...messages) =>
  `procedure start begin\n${messages.map((number) => `display_msg(message_str(1, ${number}));\n`).join("")}end\n`;

test(
  "each fix is listed with the findings that it removes",
  { skip: spawnSync("git").error && "needs git" },
  (context) => {
    const history = new Project(context);
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.org", ...args], { cwd: history.folder });
    const commit = (subject, files) => {
      for (const [name, contents] of Object.entries(files)) history.write(`mod/data/${name}`, contents);
      git("add", "--all");
      git("commit", "--quiet", "--message", subject);
    };
    git("init", "--quiet");
    commit("Begin with a fix", {
      "scripts/scripts.lst": "ferry.int ; x # local_vars=0\n",
      "scripts/ferry.ssl": script(101, 102),
      "text/english/dialog/ferry.msg": "{100}{}{Hop on.}\n",
    });
    commit("Fixed the greeting", { "scripts/ferry.ssl": script(100, 100, 102) });
    commit("Add a prefix", { "scripts/ferry.ssl": script(102) });
    commit("Fix a typo", { "text/english/dialog/ferry.msg": "{100}{}{Hop in.}\n" });
    commit("Fix the farewell", { "scripts/ferry.ssl": script(102, 103) });

    const work = new Project(context, { "config.toml": 'layers = ["data"]\n' });
    const args = [repository("tools/replay-fixes.js"), history.folder, work.folder, "--folder", "mod"];
    const output = execFileSync(process.execPath, args, { env: { ...process.env, VAULTBAKE_BINARY: BINARY } });
    const numbers = (findings) => findings.map(({ message }) => message.match(/\d+$/)[0]);
    const fixes = output
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      fixes.map(({ subject, removed, added }) => [subject, numbers(removed), numbers(added)]),
      [
        ["Fixed the greeting", ["101"], []],
        ["Fix the farewell", [], ["103"]],
      ],
    );
    assert.equal(fs.existsSync(work.path("data/scripts/ferry.ssl")), false);
    const older = execFileSync(process.execPath, [...args, "--list", "--skip", "1"]);
    assert.equal(JSON.parse(older.toString()).subject, "Fixed the greeting");

    const talk = (ask) => `procedure start begin end procedure Fare begin gsay_reply(1, 100); ${ask} end
      procedure talk_p_proc begin gsay_start; gsay_reply(1, 100); gsay_option(1, 100, Fare, 50); gsay_end; end`;
    commit("Add a talk", { "scripts/ferry.ssl": talk("") });
    commit("Fix the fare", { "scripts/ferry.ssl": talk("gsay_option(1, 100, 0, 50);") });
    const env = { ...process.env, VAULTBAKE_BINARY: BINARY };
    const { removed } = JSON.parse(execFileSync(process.execPath, [...args, "--explore"], { env }).toString());
    assert.deepEqual(
      removed.map(({ code }) => code),
      ["dead-end", "not-reached"],
    );
  },
);
