// Answers of the engine that are fixed for a game on the world layer.

import { instanceOf } from "../instance.js";
import { $eq, Float } from "../ssl.js";

/** @typedef {import("../presets.js").Stub} Stub */

/**
 * Makes an engine give this answer from now on. The words `player` and `self` stand for those objects.
 * @param {import("../engine.js").Engine} engine
 * @param {Stub} stub
 * @param {(value: unknown, usual: () => unknown) => void} [onUse] It hears of each answer, and can ask for the usual one.
 */
export function fixAnswer(engine, stub, onUse) {
  const otherwise = engine[stub.name];
  /** @type {(this: import("../ssl.js").Script, ...args: unknown[]) => unknown} */
  engine[stub.name] = function (...args) {
    /** @param {import("../presets.js").Typed} typed */
    const valueOf = (typed) => {
      if (typed === "player") return this.$world.player;
      return typed === "self" ? instanceOf(this).self : typeof typed === "object" ? new Float(typed.float) : typed;
    };
    const fits = stub.arguments.every((wanted, at) => wanted === null || $eq(valueOf(wanted), args[at]));
    if (fits) onUse?.(valueOf(stub.value), () => otherwise.apply(this, args));
    return fits ? valueOf(stub.value) : otherwise.apply(this, args);
  };
}
