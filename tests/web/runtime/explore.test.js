// Holds `explore` against brute force: generated conversations are played in every state, by every option.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine } from "../../../web/runtime/index.js";
import { Project } from "../support/project.js";
import { seeded } from "../support/random.js";

const SCRIPTS = Number(process.env.VAULTBAKE_PROGRAMS ?? 40);
const NODES = 6;
const VALUES = [0, 1, 2];
/** There is one from each range that the generated tests tell apart. */
const INTELLIGENCES = [3, 5, 7];

function generate(random, list) {
  let message = 100;
  const value = () => random.pick(VALUES);
  const node = () => (random.chance(0.15) ? "Bye" : `Node${random.below(NODES)}`);
  const simple = () =>
    random.pick([
      `global_var(${random.below(2)}) ${random.pick(["==", "!=", "<", ">="])} ${value()}`,
      `${random.pick(["local_var(0)", "mood"])} == ${value()}`,
      `global_var(0) + global_var(1) == ${value() + value()}`,
      `get_critter_stat(dude_obj, 4) ${random.pick(["< 4", "> 5"])}`,
    ]);
  const test = () => (random.chance(0.3) ? `(${simple()}) ${random.pick(["and", "or"])} (${simple()})` : simple());
  const maybe = (statement) => (random.chance(0.5) ? `if (${test()}) then ${statement}` : statement);
  const effect = () =>
    random.pick([
      `set_global_var(${random.below(2)}, ${value()});`,
      `set_local_var(0, ${value()});`,
      `mood := ${value()};`,
    ]);
  const reply = () => `gsay_reply(${list}, ${message++});`;
  const option = () => maybe(`giq_option(${random.pick([1, 1, 4, 4, 6, -3])}, ${list}, ${message++}, ${node()}, 50);`);
  const body = () => [
    maybe(effect()),
    random.chance(0.3) ? `if (${test()}) then ${reply()}\nelse ${reply()}` : reply(),
    ...Array.from({ length: 2 + random.below(3) }, option),
    random.chance(0.05) ? maybe(reply()) : "",
  ];
  const names = Array.from({ length: NODES }, (_, at) => `Node${at}`);
  return [
    "variable mood; procedure start begin end procedure Bye begin end",
    ...names.map((name) => `procedure ${name};`),
    `procedure talk_p_proc begin gsay_start; if (${test()}) then call Node0; else call Node1; gsay_end; end`,
    ...names.flatMap((name) => [`procedure ${name} begin`, ...body(), "end"]),
  ].join("\n");
}

/** Gives the messages that some play shows, and those that some bright player's talk ends on without showing. */
function playEveryWay(module) {
  const [shown, lost, seen] = [new Set(), new Set(), new Set()];
  const states = VALUES.flatMap((a) =>
    VALUES.flatMap((b) => INTELLIGENCES.map((iq) => ({ iq, values: [a, b, 0, 0] }))),
  );
  const pending = states.map((state) => ({ ...state, procedure: "talk_p_proc" }));
  let iq, turn;
  const engine = { __proto__: createEngine(), get_critter_stat: () => iq, $choose: (offered) => void (turn = offered) };
  const script = engine.$attach(module);
  for (const next of pending) {
    if (seen.size === seen.add(JSON.stringify(next)).size) continue;
    [iq, turn] = [next.iq];
    [0, 1].forEach((number) => script.set_global_var(number, next.values[number]));
    script.set_local_var(0, next.values[2]);
    script.mood = next.values[3];
    script.gsay_start();
    script[next.procedure]();
    const { reply, options } = turn ?? engine.$conversation;
    const values = [script.global_var(0), script.global_var(1), script.local_var(0), script.mood];
    if (options.length > 0) for (const { number } of [reply, ...options]) shown.add(number);
    else if (reply && iq >= 4) lost.add(reply.number);
    const targets = options.map(({ procedure }) =>
      script.$procedureNames().find((name) => [name, script[name]].includes(procedure)),
    );
    const onward = options.length > 0 ? targets : [undefined];
    pending.push(...onward.map((procedure = "talk_p_proc") => ({ iq, values, procedure })));
  }
  return { shown, lost };
}

test("explore finds what playing every way finds", async (context) => {
  const stems = Array.from({ length: SCRIPTS }, (_, at) => `talk${at}`);
  const sources = stems.map((_, at) => generate(seeded(at), at + 1));
  const project = new Project(context, {
    "config.toml": 'layers = ["mod"]\n',
    "mod/scripts/scripts.lst": [...stems, "setter"].map((stem) => `${stem}.int ; # local_vars=1\n`).join(""),
    "mod/setter.ssl": `procedure start begin ${[0, 1].flatMap((at) => VALUES.map((value) => `set_global_var(${at}, ${value});`)).join(" ")} end`,
    ...Object.fromEntries(stems.map((stem, at) => [`mod/${stem}.ssl`, sources[at]])),
  });
  project.build();
  const events = project
    .run("explore", "--format", "json")
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const counts = { shown: 0, missed: 0, unreachable: 0, deadEnds: 0, deadEndsFound: 0 };
  for (const [at, stem] of stems.entries()) {
    const key = `scripts/${stem}.int`;
    const { shown, lost } = playEveryWay(await project.import(key));
    const own = events.filter((event) => event.key === key);
    const deadEnds = own.filter(({ code }) => code === "dead-end").map(({ line, column }) => `${line}:${column}`);
    for (const { message, state, line, column } of own.filter(({ type }) => type === "line")) {
      const number = Number(message.split(":")[1]);
      assert.ok(state !== "unreachable" || !shown.has(number), `${message} can be shown:\n${sources[at]}`);
      counts.shown += shown.has(number);
      counts.missed += shown.has(number) && state !== "reached";
      counts.unreachable += state === "unreachable";
      counts.deadEnds += lost.has(number);
      counts.deadEndsFound += lost.has(number) && deadEnds.includes(`${line}:${column}`);
    }
  }
  context.diagnostic(JSON.stringify(counts));
  assert.ok(counts.shown > 8 * SCRIPTS && counts.unreachable > SCRIPTS);
  assert.ok(counts.missed <= 0.01 * counts.shown && counts.deadEndsFound >= 0.9 * counts.deadEnds);
});
