// Takes a folder of `.int` files through the listing, the source and the module, and counts the outcomes.

import fs from "node:fs";
import path from "node:path";
import { compare, fromBytecode } from "../differential/compare.js";
import { Project } from "../support/project.js";

/** Groups the scripts' stems by the flags that their sources ask for. */
function byFlags(project, stems) {
  const flagsOf = (stem) => /^.*vaultbake compile (.*) \*\//.exec(project.read(`ssl/${stem}.ssl`))?.[1];
  const groups = new Map();
  for (const stem of stems) {
    const flags = flagsOf(stem);
    if (!groups.get(flags)?.push(stem)) groups.set(flags, [stem]);
  }
  return groups;
}

/** With `everyModule`, even a script that recompiles to its bytes has its module run beside it. */
export async function roundTrip(context, folder, { everyModule = false } = {}) {
  const project = new Project(context, { "config.toml": 'layers = ["data"]' });
  const files = fs.readdirSync(folder).filter((name) => /\.int$/i.test(name));
  const originals = new Map(files.map((name) => [name.slice(0, -4), fs.readFileSync(path.join(folder, name))]));
  const isOriginal = (stem, file) =>
    fs.existsSync(project.path(file)) && fs.readFileSync(project.path(file)).equals(originals.get(stem));
  const figures = { scripts: originals.size, assembled: 0, identical: 0, unstructured: 0, sameBehaviour: 0 };
  const problems = [];

  for (const args of [
    ["--asm", "-o", "asm"],
    ["-o", "ssl"],
  ]) {
    const { status, stderr } = project.run("decompile", folder, ...args);
    if (status !== 0) return { figures, problems: [stderr] };
  }
  for (const stem of originals.keys()) {
    project.run("encode", `asm/${stem}.asm`, "-o", `asm/${stem}.int`);
    if (isOriginal(stem, `asm/${stem}.int`)) figures.assembled += 1;
    else problems.push(`${stem} does not assemble back`);
  }
  for (const [flags, stems] of byFlags(project, originals.keys())) {
    if (flags) project.run("compile", "-n", ...flags.split(" "), ...stems.map((stem) => `ssl/${stem}.ssl`));
    else figures.unstructured = stems.length;
  }
  const identical = new Set([...originals.keys()].filter((stem) => isOriginal(stem, `ssl/${stem}.int`)));
  figures.identical = identical.size;

  const toRun = [...originals].filter(([stem]) => everyModule || !identical.has(stem));
  for (const [stem, bytes] of toRun) project.write(`data/scripts/${stem}.int`, bytes);
  if (toRun.length > 0) project.build();
  for (const [stem, bytes] of toRun) {
    const forms = [(await project.import(`scripts/${stem.toLowerCase()}.int`)).default];
    const recompiled = project.path(`ssl/${stem}.int`);
    if (!identical.has(stem) && fs.existsSync(recompiled)) forms.push(fromBytecode(fs.readFileSync(recompiled)));
    const differences = forms.flatMap((form) => compare(form, fromBytecode(bytes)).differences);
    problems.push(...differences.map((difference) => `${stem}: ${difference}`));
    figures.sameBehaviour += Number(differences.length === 0);
  }
  await project.close();
  return { figures, problems };
}
