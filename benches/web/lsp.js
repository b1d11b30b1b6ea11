// Measures `vaultbake lsp` beside BGforge MLS, on Linux: `node benches/web/lsp.js MOD SCRIPT`.
// MOD is a mod's folder, and SCRIPT the path of a typical script from there. Take a release build by VAULTBAKE_BINARY.

import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Editor, positionAt } from "../../tests/web/lsp/editor.js";
import { BINARY, repository } from "../../tests/web/support/project.js";

const ROUNDS = 15;
const MISTAKE = "procedure mistaken begin not_declared := 1; end\n";
const [folder, script] = [path.resolve(process.argv[2]), process.argv[3]];
const MLS = [process.execPath, repository("node_modules/@bgforge/mls-server/out/server.js"), "--stdio"];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** This counts the children that have ended too, since MLS runs sslc in one. */
function cpuSeconds({ child }) {
  const fields = fs.readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;
}

async function untilIdle(editor) {
  for (let before = -1; cpuSeconds(editor) - before > 0.015; await sleep(1500)) before = cpuSeconds(editor);
}

async function milliseconds(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    await work(round);
    times.push(performance.now() - started);
  }
  return median(times);
}

async function measure(command) {
  const workspaceFolders = [{ uri: `file://${folder}`, name: "mod" }];
  const capabilities = { workspace: { configuration: true, workspaceFolders: true } };
  const editor = await Editor.start(undefined, folder, { command, workspaceFolders, capabilities });
  const text = fs.readFileSync(path.join(folder, script), "latin1");
  const global = { position: positionAt(text, text.search(/(?<=global_var\()GVAR_/) + 6) };
  editor.open(script, text);
  await untilIdle(editor);
  const references = await editor.ask("references", script, null, { ...global, context: { includeDeclaration: true } });
  const result = {
    "CPU until mod-wide references, s": cpuSeconds(editor),
    "peak memory by then, MB": editor.residentMegabytes("VmHWM"),
    "files in those references": new Set(references.map(({ uri }) => uri)).size,
  };

  const before = cpuSeconds(editor);
  result["edit to diagnostics, ms"] = await milliseconds(async (round) => {
    const isWrong = round % 2 === 0;
    editor.setText(script, isWrong ? `${text}\n${MISTAKE}` : text);
    const hasError = () => editor.reports.get(script)?.diagnostics.some(({ severity }) => severity === 1) ?? false;
    await editor.until(
      () => hasError() === isWrong,
      () => JSON.stringify([...editor.reports]),
    );
  });
  await untilIdle(editor);
  result["CPU for each edit, with what follows it, ms"] = ((cpuSeconds(editor) - before) * 1000) / ROUNDS;

  for (const feature of ["completion", "hover"]) {
    result[`${feature}, ms`] = await milliseconds(async () => {
      if (!(await editor.ask(feature, script, null, global))) throw new Error(`${command} gave no ${feature}`);
    });
  }
  editor.child.kill();
  return result;
}

const [ours, theirs] = [await measure([BINARY, "lsp"]), await measure(MLS)];
const rounded = (value) => Number(value.toPrecision(3));
const row = (name) => [
  name,
  { vaultbake: rounded(ours[name]), MLS: rounded(theirs[name]), ratio: rounded(theirs[name] / ours[name]) },
];
console.table(Object.fromEntries(Object.keys(ours).map(row)));
