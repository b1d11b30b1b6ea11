// Game time, which moves only when the host advances it, and what waits on it.

import { checked } from "./arguments.js";
import { ensure, findOwn, instanceOf } from "./instance.js";
import { asStub } from "./recording.js";
import { MONTH_LENGTHS } from "./settings.js";
import { drive } from "./ssl.js";

/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./ssl.js").Value} Value */
/** @typedef {import("./instance.js").Instance} Instance */

/**
 * Either an event for a `handler`, or a `procedure` that the script called for later.
 * @typedef {{instance: Instance, handler?: string, fixedParam?: number, procedure?: string}} Task
 * @typedef {Task & {due: number}} Timer
 */

const TICKS_PER_SECOND = 10;
const TICKS_PER_DAY = 24 * 60 * 60 * TICKS_PER_SECOND;
const TIMED_EVENT = "timed_event_p_proc";
const METARULE3_REMOVE_TIMERS = 100;

export class Clock {
  /** Millionths of a tick that the host has advanced beyond `ticks`. */
  remainder = 0;
  /** @type {Timer[]} In the order that they will run. */
  timers = [];
  /** @type {{instance: Instance, procedure: string, holds: () => boolean}[]} */
  conditions = [];
  running = false;

  /** @param {import("./settings.js").Start} start */
  constructor(start) {
    this.start = start;
    this.ticks = start.ticks;
  }

  /**
   * @param {Task} task
   * @param {number} delay In ticks.
   */
  add(task, delay) {
    // A timer that sets itself again with no delay would otherwise never let go.
    const due = this.ticks + Math.max(Math.trunc(delay) || 0, this.running ? 1 : 0);
    this.timers.splice(this.timers.findLastIndex((timer) => timer.due <= due) + 1, 0, { ...task, due });
  }

  /** @type {(task: Task, delay: number) => void} */
  replace(task, delay) {
    const { instance, handler, procedure } = task;
    this.remove((other) => other.instance === instance && other.handler === handler && other.procedure === procedure);
    this.add(task, delay);
  }

  /** @param {(task: Task) => boolean} unwanted */
  remove(unwanted) {
    this.timers = this.timers.filter((timer) => !unwanted(timer));
    this.conditions = this.conditions.filter((condition) => !unwanted(condition));
  }

  /** @param {Instance} instance */
  forget(instance) {
    this.remove((task) => task.instance === instance);
  }

  /**
   * Each timer runs at its own time, so one long step equals many short ones.
   * @param {number} end
   */
  runUntil(end) {
    if (this.running) return undefined;
    this.running = true;
    return ensure(
      () => drive(this.#steps(end)),
      () => (this.running = false),
    );
  }

  /** @param {number} end */
  *#steps(end) {
    for (let next = this.timers[0]; next?.due <= end; next = this.timers[0]) {
      this.timers.shift();
      this.ticks = Math.max(this.ticks, next.due);
      yield perform(next);
    }
    this.ticks = Math.max(this.ticks, end);
    for (const condition of [...this.conditions]) {
      if (!this.conditions.includes(condition) || !condition.holds()) continue;
      this.remove((task) => task === condition);
      yield perform(condition);
    }
  }

  /** The game has no leap years. */
  date() {
    const before = MONTH_LENGTHS.slice(0, this.start.month).reduce((sum, length) => sum + length, this.start.day);
    const days = before + Math.floor(this.ticks / TICKS_PER_DAY);
    const years = Math.floor(days / 365);
    let [month, day] = [0, days - years * 365];
    while (day >= MONTH_LENGTHS[month]) day -= MONTH_LENGTHS[month++];
    return { year: this.start.year + years, month: month + 1, day: day + 1 };
  }
}

/** @param {Task} task */
function perform({ instance: { current }, handler, fixedParam, procedure }) {
  if (procedure === undefined) return current.$send(handler, { fixedParam });
  const name = findOwn(current, procedure);
  return name && current[name]();
}

/**
 * The script of an object. One that was given none goes by what `self_obj` says, so that its timers work on stubs.
 * @param {Script} caller
 * @param {Value} object
 */
function scriptOn(caller, object) {
  const own = instanceOf(caller);
  if (own.self === object) return own;
  const other = [...caller.$scripts].map(instanceOf).find(({ self }) => self === object);
  return other ?? (own.self === undefined && caller.self_obj() === object ? own : undefined);
}

/** @type {(script: Script, instance: Instance | undefined, fixedParam?: number) => void} */
function removeEvents(script, instance, fixedParam) {
  script.$clock.remove(
    (/** @type {Task} */ task) =>
      task.instance === instance && task.handler === TIMED_EVENT && (fixedParam ?? task.fixedParam) === task.fixedParam,
  );
}

/** @type {import("./engine.js").Functions} */
export const clockFunctions = {
  /** One frame of the game: frees temporary arrays, and runs what falls due. Time stands still in a conversation. */
  $advance(seconds) {
    if (!(seconds >= 0 && seconds < Infinity)) throw new RangeError(`cannot advance the clock by ${seconds} seconds`);
    const clock = this.$clock;
    if (clock.running || this.$conversation.depth > 0) return undefined;
    this.$arrays.freeTemporary();
    this.$stubRun.calls = 0;
    const millionths = clock.remainder + Math.round(seconds * TICKS_PER_SECOND * 1e6);
    clock.remainder = millionths % 1e6;
    return clock.runUntil(clock.ticks + Math.floor(millionths / 1e6));
  },

  $callAfter(procedure, seconds) {
    this.$clock.replace({ instance: instanceOf(this), procedure }, seconds * TICKS_PER_SECOND);
  },
  $callWhen(procedure, holds) {
    const instance = instanceOf(this);
    this.$clock.remove((/** @type {Task} */ task) => task.instance === instance && task.procedure === procedure);
    this.$clock.conditions.push({ instance, procedure, holds });
  },
  $cancel(procedure) {
    this.$clock.remove(
      (/** @type {Task} */ task) => task.instance === instanceOf(this) && task.procedure === procedure,
    );
  },
  $cancelAll() {
    this.$clock.remove((/** @type {Task} */ task) => task.instance === instanceOf(this) && task.handler === undefined);
  },

  add_timer_event(object, delay, fixedParam) {
    const instance = scriptOn(this, object);
    if (instance) this.$clock.add({ instance, handler: TIMED_EVENT, fixedParam }, delay);
  },
  rm_timer_event(object) {
    removeEvents(this, scriptOn(this, object));
  },
  /** Its other rules need a game. */
  metarule3: asStub(function (...args) {
    const [rule, object, fixedParam] = args;
    if (rule !== METARULE3_REMOVE_TIMERS) return this.$stub("metarule3", args);
    removeEvents(this, scriptOn(this, object), fixedParam);
    return 0;
  }),
  ...checked({
    add_g_timer_event: [
      "ii",
      -1,
      function (delay, fixedParam) {
        this.$clock.add({ instance: instanceOf(this), handler: TIMED_EVENT, fixedParam }, delay);
      },
    ],
    remove_timer_event: [
      "I",
      -1,
      function (fixedParam) {
        removeEvents(this, instanceOf(this), fixedParam);
      },
    ],
  }),

  game_time_advance(ticks) {
    /** @type {Clock} */
    const clock = this.$clock;
    // `call ... in` counts real seconds, which this leap does not touch.
    for (const timer of clock.timers) if (timer.procedure !== undefined) timer.due += ticks | 0;
    clock.timers.sort((a, b) => a.due - b.due);
    clock.ticks += ticks | 0;
    clock.runUntil(clock.ticks);
  },
  game_ticks: (seconds) => Math.imul(Math.max(seconds, 0), TICKS_PER_SECOND),
  game_time() {
    return this.$clock.ticks | 0;
  },
  game_time_in_seconds() {
    return Math.trunc(this.$clock.ticks / TICKS_PER_SECOND);
  },
  game_time_hour() {
    const minutes = Math.trunc(this.$clock.ticks / TICKS_PER_SECOND / 60);
    return (Math.trunc(minutes / 60) % 24) * 100 + (minutes % 60);
  },
  get_year() {
    return this.$clock.date().year;
  },
  get_month() {
    return this.$clock.date().month;
  },
  get_day() {
    return this.$clock.date().day;
  },
};
