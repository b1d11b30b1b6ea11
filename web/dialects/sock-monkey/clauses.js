// What each condition and action does. Those not named here go to the game.

import { inRange } from "./frame.js";
import { ACTIONS, CONDITIONS, POINTS } from "./opcodes.js";

/**
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./frame.js").Operand} Operand
 * @typedef {import("./frame.js").Clause} Clause
 */

/** An action leads to a line's number or to one of these, which `goto` takes too. */
export const NEXT = -1;
export const SKIP_DEFAULT = -2;
export const RUN_DEFAULT = -3;
/** This ends the run, and leaves a script that has `auto_remove` in its slot. */
export const RUN_DEFAULT_AND_STAY = -4;
/** Any line outside the script ends the run. */
const NOWHERE = -5;

const SECONDS_A_DAY = 86_400;

/**
 * @param {Frame} frame
 * @param {Operand} flag
 */
const localBit = (frame, flag) => 1 << inRange("local flag", frame.number(flag), 32);

/**
 * @param {Frame} frame
 * @param {Operand} flag
 */
const globalFlag = (frame, flag) => ({ kind: "gflag", index: frame.number(flag) });

/**
 * @param {Frame} frame
 * @param {Operand} point
 */
const pointName = (frame, point) => POINTS[inRange("attachment point", frame.number(point), POINTS.length)];

/**
 * The arguments for the game: one list of them, or one for each member of the clause's set.
 * @param {Frame} frame
 * @param {import("./opcodes.js").Op} op
 * @param {Operand[]} args
 */
export function argumentLists(frame, { slots }, args) {
  /** @type {any[][]} */
  let lists = [[]];
  slots.forEach(({ letter }, slot) => {
    if (letter === "w") return;
    const one = () => [letter === "n" ? frame.number(args[slot]) : frame.object(args[slot])];
    const values = letter === "s" ? frame.members(args[slot]).filter((member) => member !== null) : one();
    lists = lists.flatMap((list) => values.map((value) => [...list, value]));
  });
  return lists;
}

/** @type {Record<string, (frame: Frame, args: Operand[]) => boolean>} */
const TESTS = {
  always: () => true,
  eq: (frame, [a, b]) => frame.number(a) === frame.number(b),
  le: (frame, [a, b]) => frame.number(a) <= frame.number(b),
  local_flag: (frame, [flag]) => (frame.slot.flags & localBit(frame, flag)) !== 0,
  global_flag: (frame, [flag]) => frame.number(globalFlag(frame, flag)) !== 0,
};

/**
 * Tests a condition, and gives nothing for one that the game does not have.
 * @param {Frame} frame
 * @param {Clause} clause
 */
export function test(frame, { op: name, args }) {
  const op = CONDITIONS.get(name);
  if (!op) return undefined;
  if (TESTS[name]) return TESTS[name](frame, args);
  const answers = argumentLists(frame, op, args).map((list) => Boolean(frame.ask(name, list)));
  const isAny = typeof args[0] === "object" && args[0].quantifier === "any";
  return answers.includes(true) && (isAny || !answers.includes(false));
}

/** @typedef {(frame: Frame, args: Operand[], line: number) => number | void} Step Returns where to go, or nothing for the next line. */

/**
 * @param {(a: number, b: number) => number | undefined} operate
 * @returns {Step}
 */
const arithmetic =
  (operate) =>
  (frame, [result, a, b]) => {
    const value = operate(frame.number(a), frame.number(b));
    if (value !== undefined) frame.setNumber(result, value);
  };

/**
 * The line after the first plain `end_loop` from `start` on.
 * @param {Frame} frame
 * @param {number} start
 */
function afterLoop({ script: { lines } }, start) {
  const end = lines.findIndex(
    (line, number) => number >= start && line.if.op === "always" && line.then.op === "end_loop",
  );
  if (end < 0) return NOWHERE;
  return end + 1 < lines.length ? end + 1 : SKIP_DEFAULT;
}

/**
 * @param {(now: number, seconds: number) => number} dueTime
 * @returns {Step}
 */
const callLater =
  (dueTime) =>
  (frame, [script, line, triggerer, attachee, seconds]) => {
    frame.world.queued.push({
      script: frame.number(script),
      line: frame.number(line),
      triggerer: frame.object(triggerer),
      attachee: frame.object(attachee),
      due: dueTime(frame.world.time, frame.number(seconds)),
    });
  };

/** @type {Record<string, Step>} */
const STEPS = {
  nothing: () => NEXT,
  return: () => SKIP_DEFAULT,
  return_default: () => RUN_DEFAULT,
  goto: (frame, [line]) => frame.number(line),
  detach: (frame) => void (frame.successor = 0),
  become: (frame, [script]) => void (frame.successor = frame.number(script)),
  set_local: (frame, [flag]) => void (frame.slot.flags = (frame.slot.flags | localBit(frame, flag)) >>> 0),
  clear_local: (frame, [flag]) => void (frame.slot.flags = (frame.slot.flags & ~localBit(frame, flag)) >>> 0),
  set_global: (frame, [flag]) => frame.setNumber(globalFlag(frame, flag), 1),
  clear_global: (frame, [flag]) => frame.setNumber(globalFlag(frame, flag), 0),
  set: (frame, [result, value]) => frame.setNumber(result, frame.number(value)),
  set_obj: (frame, [result, object]) => frame.setObject(result, frame.object(object)),
  add: arithmetic((a, b) => a + b),
  sub: arithmetic((a, b) => a - b),
  mul: arithmetic(Math.imul),
  div: arithmetic((a, b) => (b === 0 ? undefined : Math.trunc(a / b))),
  get_story: (frame, [result]) => frame.setNumber(result, frame.world.story),
  set_story: (frame, [state]) => void (frame.world.story = Math.max(frame.world.story, frame.number(state))),
  // The game reads the second slot, although its editor fills the first.
  headline: (frame, [, speaker]) => void frame.ask("headline", [frame.object(speaker)]),

  loop(frame, [set], line) {
    if (frame.loop) return NEXT;
    const members = frame.members(set);
    if (members.length === 0) return afterLoop(frame, line + 1);
    frame.loop = { members, index: 0, start: line + 1 };
    frame.looped = members[0];
    return NEXT;
  },
  end_loop(frame) {
    if (frame.loop && ++frame.loop.index < frame.loop.members.length) {
      frame.looped = frame.loop.members[frame.loop.index];
      return frame.loop.start;
    }
    frame.loop = undefined;
    return NEXT;
  },
  break(frame) {
    const { loop } = frame;
    frame.loop = undefined;
    return loop ? afterLoop(frame, loop.start) : NEXT;
  },

  dialog(frame, [entry], line) {
    const { world, cast, script, slot } = frame;
    const resume = (from = line + 1) => world.run(script, { ...cast, slot, line: from });
    if (cast.triggerer !== null && frame.ask("is_player", [cast.triggerer]))
      frame.ask("dialog", [frame.number(entry)], { resume });
    return SKIP_DEFAULT;
  },
  call(frame, [script, start, triggerers, attachees]) {
    const [number, line, targets] = [frame.number(script), frame.number(start), frame.members(attachees)];
    const slot = frame.world.newSlot(number);
    for (const triggerer of frame.members(triggerers)) {
      for (const attachee of targets)
        frame.world.run(slot.script, { triggerer, attachee, point: frame.cast.point, slot, line });
    }
  },
  call_attached(frame, [object, point, line, triggerer]) {
    const cast = { triggerer: frame.object(triggerer), line: frame.number(line) };
    frame.world.fire(frame.object(object), pointName(frame, point), cast);
  },
  attach(frame, [object, point, script]) {
    const [target, name, number] = [frame.object(object), pointName(frame, point), frame.number(script)];
    if (target === frame.cast.attachee && name === frame.cast.point) frame.successor = number;
    else if (target !== null) frame.world.slot(target, name).script = number;
  },
  call_in: callLater((now, seconds) => now + seconds),
  call_at: callLater((now, second) => now + ((((second - now) % SECONDS_A_DAY) + SECONDS_A_DAY) % SECONDS_A_DAY)),
  cancel_call(frame, [script, attachee]) {
    const [number, target] = [frame.number(script), frame.object(attachee)];
    const index = frame.world.queued.findIndex((call) => call.script === number && call.attachee === target);
    if (index >= 0) frame.world.queued.splice(index, 1);
  },
};

/**
 * Returns where to go next.
 * @param {Frame} frame
 * @param {Clause} clause
 * @param {number} line
 */
export function perform(frame, { op: name, args }, line) {
  const op = ACTIONS.get(name);
  if (!op) return NEXT;
  if (STEPS[name]) return STEPS[name](frame, args, line) ?? NEXT;
  const results = args.filter((_, slot) => op.slots[slot].letter === "w");
  for (const list of argumentLists(frame, op, args)) {
    const values = [frame.ask(name, list)].flat();
    results.forEach((result, index) => frame.setNumber(result, Number(values[index] ?? 0)));
  }
  return NEXT;
}
