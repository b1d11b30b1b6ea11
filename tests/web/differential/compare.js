// Runs two forms of one script on the same pseudo-random engine, and says where they part.

import { describe, describeCall } from "../../../web/runtime/describe.js";
import { FUNCTIONS } from "../../../web/runtime/functions.js";
import { loadBytecode } from "../../../web/runtime/interpreter.js";
import { LimitError } from "../../../web/runtime/machine.js";
import { $float, $true, ScriptError } from "../../../web/runtime/ssl.js";
import { seeded } from "../support/random.js";

const isQuery = ({ traits }) => traits.includes("query") || traits.includes("pure");
const QUERIES = new Set(FUNCTIONS.filter(isQuery).map(({ name }) => name));
const MOST_CALLS = 500;
const LEAVE_NESTED = 64;

export const fromBytecode = (bytes) => loadBytecode(bytes, { stepLimit: 100_000 });

/** Picks a value, which is usually one that the conditions in real scripts look for. */
function someValue(random) {
  const kind = random.below(100);
  if (kind < 55) return random.below(2);
  if (kind < 85) return random.below(12);
  return kind < 98 ? random.below(1200) - 200 : $float(random.below(40) / 4);
}

const hash = (text) => [...text].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 0);

/** Makes an engine in which every function asks `answer`, even those that schedule calls. */
const createStubs = (answer) => ({
  ...Object.fromEntries(FUNCTIONS.map(({ name }) => [name, (...args) => answer(name, args)])),
  $callAfter: (name, seconds) => answer("call_in", [name, seconds]),
  $callWhen: (name, holds) => answer("call_when", [name, $true(holds())]),
  $cancel: (name) => answer("cancel", [name]),
  $cancelAll: () => answer("cancelall", []),
});

function start(create, hidesQueries) {
  const side = { trace: [], random: seeded(0), seed: 0 };
  side.script = create(
    createStubs((name, args) => {
      const call = describeCall(name, args);
      // A hidden query must not draw a random number, or it would change the answers to the other calls.
      if (hidesQueries && QUERIES.has(name)) return someValue(seeded(side.seed + side.trace.length + hash(call)));
      side.trace.push(call);
      if (side.trace.length > MOST_CALLS) throw new LimitError("too many engine calls");
      // sfall gives 0 for each step of an array literal, so a compiler may add the result or drop it.
      const isLiteralStep = name === "arrayexpr" || (name === "temp_array" && args[1] === LEAVE_NESTED);
      return isLiteralStep ? 0 : someValue(side.random);
    }),
  );
  return side;
}

function call(side, name, seed) {
  Object.assign(side, { trace: [], random: seeded(seed), seed });
  const args = Array.from({ length: side.script[name].length }, () => someValue(side.random));
  try {
    return { trace: side.trace, end: `returned ${describe(side.script[name](...args))}` };
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    return { trace: side.trace, end: error.message, error };
  }
}

function variableDifference(reference, candidate) {
  const names = Object.keys(reference);
  for (const name of Object.keys(candidate)) {
    // Unoptimised bytecode may not tell which name is whose, but then it keeps every variable.
    const twin = names.includes(name) ? name : names[/^var_(\d+)$/.exec(name)?.[1]];
    const [wanted, found] = [twin && describe(reference[twin]), describe(candidate[name])];
    if (twin && wanted !== found) return `${twin} is ${found}, not ${wanted}`;
  }
}

/**
 * Calls each procedure that `candidate` has, in turn and once for each seed. `candidate` must be
 * bytecode, whose step limit keeps an endless loop from reaching `reference`. An optimiser may drop
 * dead code that would have stopped the script, and unused queries: `droppedQueries` is 1 if it did.
 */
export function compare(reference, candidate, { optimized = false, seeds = [1, 2, 3] } = {}) {
  const strict = runBoth(reference, candidate, { optimized, seeds, hidesQueries: false });
  if (!optimized || strict.differences.length === 0) return strict;
  return { ...runBoth(reference, candidate, { optimized, seeds, hidesQueries: true }), droppedQueries: 1 };
}

function runBoth(reference, candidate, { optimized, seeds, hidesQueries }) {
  const result = { runs: 0, calls: 0, stopped: 0, endless: 0, droppedQueries: 0, differences: [] };
  for (const seed of seeds) {
    const restart = () => [reference, candidate].map((create) => start(create, hidesQueries));
    let [left, right] = restart();
    for (const name of right.script.$procedures.filter((name) => left.script.$procedures.includes(name))) {
      const found = call(right, name, seed + hash(name));
      const wanted = found.error instanceof LimitError ? undefined : call(left, name, seed + hash(name));
      result.runs += 1;
      result.endless += wanted ? 0 : 1;
      result.calls += found.trace.length;
      const difference = wanted && describeDifference(wanted, found, optimized);
      const stopped = found.error || wanted.error;
      const problem = difference ?? (stopped ? undefined : variableDifference(left.script, right.script));
      if (problem) result.differences.push(`${name}, seed ${seed}: ${problem}`);
      result.stopped += stopped ? 1 : 0;
      if (stopped || problem || right.script.$state.exited) [left, right] = restart();
    }
  }
  return result;
}

function describeDifference(wanted, found, optimized) {
  const [expected, actual] = [wanted, found].map(({ trace, end }) => [...trace, end]);
  const compared = optimized && wanted.error ? expected.slice(0, -1) : expected;
  const step = compared.findIndex((line, index) => line !== actual[index]);
  return step < 0 ? undefined : `step ${step} is \`${actual[step]}\`, not \`${expected[step]}\``;
}
