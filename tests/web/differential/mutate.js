// Makes mistakes of one token in a program, most of which make it invalid.

import { seeded } from "../support/random.js";

const TOKEN = /"[^"\n]*"|\d+\.\d+|\w+|[:=!<>+*-]=|\+\+|--|\S/g;

/** Deletes one token, doubles it, swaps it with the next, or replaces it by another of the program's. */
export function mutate(source, seed) {
  const { below, pick } = seeded(seed);
  const tokens = source.match(TOKEN);
  const at = below(tokens.length - 1);
  const [token, next] = tokens.slice(at, at + 2);
  const slip = pick([[next], [token, token, next], [next, token], [pick(tokens), next]]);
  return {
    source: tokens.toSpliced(at, 2, ...slip).join(" ") + "\n",
    change: `${tokens.slice(Math.max(at - 5, 0), at).join(" ")} <${token} ${next}> became <${slip.join(" ")}>`,
  };
}
