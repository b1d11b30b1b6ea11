// Sock Monkey on stubs: the script is attached to one object, and a call is the player setting off a point.

import { MOST_ROUNDS, parseCall } from "../session.js";
import { POINTS, SockMonkey } from "./index.js";

/** @type {import("../session.js").Open} */
export function openSession({ main, others }, { trace }, { print, note }) {
  // A file without a number in its name still needs one, to be attached.
  const script = { ...main, number: main.number || -1 };
  const say = (/** @type {number} */ entry, /** @type {any[]} */ ...rest) =>
    print(rest.at(-1).script.messages?.[entry] ?? `message ${entry}`);
  const world = new SockMonkey([...others, script], {
    trace: (name, args) => trace && note(`${name}(${args.map((arg) => arg ?? "none").join(", ")})`),
    functions: {
      player: () => "player",
      is_player: (object) => object === "player",
      party: () => ["player"],
      followers: () => [],
      near: (kind) => (kind === "critter" ? ["player"] : []),
      float: say,
      print: say,
      dialog: say,
    },
  });
  /** @type {Set<string>} */
  const attached = new Set();
  return {
    missing: world.missing,
    defaults: ["use"],
    call(text) {
      const { name, values } = parseCall(text);
      const point = name.toLowerCase();
      if (!POINTS.includes(point))
        throw new Error(`there is no such attachment point; there are: ${POINTS.join(", ")}`);
      for (const [question, answer] of Object.entries(values)) world.register(question, () => Number(answer));
      if (!attached.has(point)) world.attach("object", point, script.number);
      attached.add(point);
      const { runDefault, problems } = world.fire("object", point, { triggerer: "player" });
      print(`${point}: ${runDefault ? "run default" : "skip default"}`);
      for (
        let round = 0;
        round < MOST_ROUNDS && world.queued.length > 0 && world.queued.length <= MOST_ROUNDS;
        round++
      ) {
        const due = Math.min(...world.queued.map((call) => call.due));
        problems.push(...world.advance(Math.max(due - world.time, 0)).flatMap((outcome) => outcome.problems));
      }
      if (problems.length > 0) throw new Error([...new Set(problems)].join("; "));
    },
  };
}
