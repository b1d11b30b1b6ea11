// The corpus's maps, with the scripts of the mods that they come from.
// VAULTBAKE_UPU and VAULTBAKE_FO1IN2 are checkouts of the Unofficial Patch and of Fallout et Tu.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { connect } from "../../../web/client/index.js";
import { createEngine, ScriptError, traced } from "../../../web/runtime/index.js";
import { CORPUS, Project, needs, repository } from "../support/project.js";

const MODS = [
  {
    variable: "VAULTBAKE_UPU",
    layers: ["data", "scripts_src"],
    headers: "scripts_src/headers",
    corpus: ["upu/data"],
    speaker: "scripts/acmynoc.int",
    choices: [1, 0],
  },
  {
    variable: "VAULTBAKE_FO1IN2",
    layers: ["mods/fo1_base", "Mapper/source/scripts"].map((layer) => `Fallout2/Fallout1in2/${layer}`),
    headers: "Fallout2/Fallout1in2/Mapper/source/scripts/headers",
    corpus: ["fo1in2/mods/fo1_base", "fo1in2/mods/fo1_maps_mountains"],
    speaker: "scripts/aradesh.int",
    choices: [0, 0],
  },
];

function build(context, layers, kinds, headers = [], files = {}) {
  const config = `layers = ${JSON.stringify(layers)}\nexclude = ["template", "text/[!e]*"]
    [scripts]\ninclude = ${JSON.stringify(headers)}\nselect = "listed"\nshort_circuit = true`;
  const project = new Project(context, { ...files, "config.toml": config });
  project.build("--only", kinds);
  return connect(project.path("out"), { live: false });
}

for (const { variable, layers, headers, corpus, speaker, choices } of MODS) {
  test(variable, needs("VAULTBAKE_CORPUS", variable), async (context) => {
    const inMod = (part) => path.join(repository(process.env[variable]), part);
    const client = await build(context, layers.map(inMod), "script,list,text,vars", [inMod(headers)]);

    await context.test("every map is entered with no exception from our code", async () => {
      const [stopped, counts] = [new Set(), { maps: 0, scripts: 0 }];
      for (const layer of corpus) {
        // A layer of maps alone names its scripts through the mod's list.
        const list = { "scripts/scripts.lst": (await client.load("scripts/scripts.lst")).lines.join("\n") };
        const maps = await build(context, [path.join(CORPUS, layer), "."], "map", [], list);
        for (const key of maps.keys("map")) {
          const engine = createEngine({ client });
          await engine.$newGame();
          const { scripts, problems } = await engine.$enterMap(key, await maps.load(key));
          for (const { key, error } of problems) {
            if (!(error instanceof ScriptError)) throw error;
            stopped.add(`${key}: ${error.message}`);
          }
          counts.maps += 1;
          counts.scripts += scripts.size;
        }
      }
      context.diagnostic(`${JSON.stringify(counts)}; stopped by the stubs' answers: ${[...stopped].join("; ")}`);
      assert.ok(counts.scripts > 10 * counts.maps);
      // This one waits in a loop for an answer that a stub never gives.
      assert.deepEqual(
        [...stopped].filter((problem) => !/stapbox.*stubs in a row/.test(problem)),
        [],
      );
    });

    await context.test("a conversation plays to its end before the script goes on", async () => {
      const [log, replies] = [[], []];
      const base = {
        __proto__: createEngine({ client }),
        get_critter_stat: () => 6,
        async $choose({ reply, options }) {
          await new Promise(setImmediate);
          log.push("turn");
          replies.push(reply.text, ...options.map(({ text }) => text));
          return choices.shift() ?? options.length - 1;
        },
      };
      const script = await traced(base, ({ name }) => log.push(name)).$load(speaker);
      const talking = script.talk_p_proc();
      assert.equal(log.at(-1), "gsay_end");
      await talking;
      assert.ok(log.filter((name) => name === "turn").length >= 3, log.join());
      assert.ok(log.indexOf("end_dialogue") > log.lastIndexOf("turn"));
      assert.ok(!replies.includes("Error"), replies.join("\n"));
    });
  });
}
