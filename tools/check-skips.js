// Fails if the log of `npm test` shows a skipped test that was not expected.
// Usage: node tools/check-skips.js LOG [THING_THAT_MAY_BE_MISSING...]

import fs from "node:fs";
import { stripVTControlCharacters } from "node:util";

/** Each runner prints a line for every skipped test, and counts them in a summary. */
const RUNNERS = [
  { name: "Rust", skip: /^test (.+?) \.\.\. ignored(?:, (.*))?$/gm, summary: /^test result: .* (\d+) ignored;/gm },
  { name: "Node", skip: /^ *﹣ (.+?)(?: \([\d.]+ms\))? # (.*)$/gm, summary: /^ℹ (?:skipped|todo) (\d+)$/gm },
];

const [file, ...mayBeMissing] = process.argv.slice(2);
const log = stripVTControlCharacters(fs.readFileSync(file, "utf8"));

/** An expected reason reads "needs A, B", and names only things that may be missing. @param {string} reason */
function isExpected(reason) {
  const missing = /^needs (.+)/.exec(reason)?.[1].split(", ");
  return missing?.every((thing) => mayBeMissing.includes(thing));
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

for (const { name, skip, summary } of RUNNERS) {
  const skips = [...log.matchAll(skip)];
  for (const [, test, reason = "no reason given"] of skips) {
    if (!isExpected(reason)) fail(`Unexpected skip in ${name}: ${test}: ${reason}`);
  }
  // Without this comparison, a change in a runner's output would hide every skip.
  const counts = [...log.matchAll(summary)].map(([, count]) => Number(count));
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (counts.length === 0) fail(`The log has no summary of the ${name} tests.`);
  else if (total !== skips.length) fail(`${name} counted ${total} skipped tests, but the log names ${skips.length}.`);
  else console.log(`${name} skipped ${total} tests.`);
}
