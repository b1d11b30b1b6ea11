// Real Neovim, set up with the very lines of the manual. VAULTBAKE_NVIM names the program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { BINARY, needs, repository } from "../support/project.js";
import { FERRY, GUARD, riverMod } from "./mod.js";

const SESSION = `
local function wait(what, is_so) assert(vim.wait(60000, is_so, 20), what) end
local function keys(typed) vim.api.nvim_feedkeys(vim.keycode(typed), "xt", false) end
local function codes() return table.concat(vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(0))) end
local seen = {}

wait("hints", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
seen.hints = vim.tbl_map(function(it) return it.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))

keys("/visits += 1<CR>o/* 😀я */ vists := 2;<Esc>")
wait("a mistake", function() return codes() == "undefined-name" end)
local mistake = vim.diagnostic.get(0)[1]
seen.marked = vim.fn.getline("."):sub(mistake.col + 1, mistake.end_col)
vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.title:find("Change it") end })
wait("the fix", function() return codes() == "" end)

keys("/Leave(<CR>K")
wait("a hover", function() return #vim.api.nvim_list_wins() == 2 end)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, -1, false), "\\n")

keys("/GVAR_FARE<CR>")
vim.lsp.buf.rename("GVAR_PRICE")
wait("the rename", function() return vim.fn.getline("."):find("GVAR_PRICE") ~= nil end)
vim.cmd("silent wall")

keys("gg/Option(101<CR>f1<C-]>")
seen.definition = vim.fn.getline(".")
io.stdout:write(vim.json.encode(seen))
`;

test("Neovim shows hints and mistakes, and fixes, renames and jumps", needs("VAULTBAKE_NVIM"), (context) => {
  const [, setup] = /```lua\n([^]*?)```/.exec(fs.readFileSync(repository("docs/modding/lsp.md"), "utf8"));
  const project = riverMod(context, { ".nvim/init.lua": setup, ".nvim/session.lua": SESSION });
  const homes = ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, project.path(".nvim")]);
  const env = {
    ...process.env,
    ...Object.fromEntries(homes),
    PATH: path.dirname(BINARY) + path.delimiter + process.env.PATH,
  };
  const args = ["--headless", "-u", ".nvim/init.lua", FERRY, "-c", "luafile .nvim/session.lua", "-c", "qa!"];
  const { stdout, stderr } = spawnSync(process.env.VAULTBAKE_NVIM, args, {
    cwd: project.folder,
    env,
    encoding: "utf8",
  });
  assert.ok(stdout, stderr);
  const seen = JSON.parse(stdout);
  assert.deepEqual(seen.hints.toSorted(), ["Five caps, *friend*.", "Here you are.", "Here you are.", "Rain. (+1)"]);
  assert.equal(seen.marked, "vists");
  assert.match(seen.hover, /giq_option\(1, \(1\), 101, Goodbye, 50\)/);
  assert.equal(seen.definition, "{101}{}{Here you are.}");
  assert.match(project.read(FERRY), /😀я \*\/ visits := 2;/);
  assert.match(project.read(GUARD), /global_var\(GVAR_PRICE\)/);
  assert.equal(project.run("build").status, 0);
});
