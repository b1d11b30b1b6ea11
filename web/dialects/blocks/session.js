// Command blocks on stubs: a call is a block's type and name, and `Say` prints.

import { lacks } from "../session.js";
import { Blocks } from "./index.js";

/** @type {import("../session.js").Open} */
export function openSession({ main, others }, { trace, stepLimit }, { print, note }, previous) {
  const blocks = new Blocks([...others, main], {
    stepLimit,
    trace: (name, [parameters]) => trace && note(`${name} (${parameters.join(", ")})`),
    functions: { Say: (parameters) => print(parameters.join(", ")) },
  });
  blocks.flags = previous?.state ?? blocks.flags;
  const all = Object.entries(main.blocks).flatMap(([type, named]) =>
    Object.entries(named).map(([name, commands]) => ({ id: `${type} ${name}`, line: commands[0]?.line ?? 0 })),
  );
  const ids = all.sort((a, b) => a.line - b.line).map(({ id }) => id);
  return {
    missing: blocks.missing,
    defaults: ids,
    state: blocks.flags,
    call(text) {
      const [type, name = ""] = text.trim().split(/\s/.test(text.trim()) ? /\s+/ : ":");
      if (!blocks.has(type, name)) throw lacks("block", ids);
      blocks.run(type, name);
    },
  };
}
