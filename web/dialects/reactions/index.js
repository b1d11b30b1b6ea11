// The runtime for reactions: entities, events, and the rule that fits an event best.

import { Host } from "../host.js";
import { Limits } from "../limits.js";
import { ACTIONS, EXPRESSIONS } from "./core.js";
import { Definitions } from "./definitions.js";
import { isTrue } from "./values.js";

export { Float, ScriptError } from "../../runtime/ssl.js";
export { Vector } from "./values.js";

/**
 * @typedef {import("./definitions.js").Value} Value
 * @typedef {{ name: string, parameters: Record<string, Value> }} Event
 *
 * @typedef {object} Call A function gets this after its section's keys.
 * @property {Reactions} world
 * @property {Entity} entity This entity is reacting.
 * @property {Event} event
 * @property {(section?: string) => Value} evaluate It evaluates an expression, and gives none for a name that no file defines.
 * @property {(section?: string) => void} perform It performs an action.
 * @property {(prefix: string) => string[]} items The keys that start the items of one of the section's lists.
 *
 * @typedef {object} Verdict A verdict says how one reaction to an event fared.
 * @property {Entity} entity
 * @property {Event} event
 * @property {string} reaction This is the name of its section.
 * @property {boolean} fires
 * @property {string} [unmet] This is the section of its first condition that did not hold.
 *
 * @typedef {object} Options
 * @property {(verdict: Verdict) => void} [onVerdict] It hears of each reaction to an event, before any of them runs.
 * @property {(text: string) => void} [log] It gets the text of each `Log` action.
 * @property {(event: Event, recipient?: Entity) => void} [onEvent] Hears each event as it is dispatched.
 * @property {(entity: Entity) => void} [onDestroy]
 * @property {() => number} [random] It gives a number from 0 up to, but not including, 1.
 * @property {number} [stepLimit] How many actions and expressions one event may cause.
 */

export class Entity {
  /** @type {Map<string, Value>} */
  variables = new Map();
  /** @type {string | undefined} */
  state;
  /**
   * An event whose `RecipientLabel` is this text is sent to the entity.
   * @type {string | undefined}
   */
  label;
  #definitions;

  /**
   * @param {string} section
   * @param {Definitions} definitions
   */
  constructor(section, definitions) {
    this.section = section;
    this.#definitions = definitions;
  }

  /**
   * The games' entities name a section for each component; a section may also be its own.
   * @param {string} name
   * @returns {string}
   */
  component(name) {
    const section = this.#definitions.inherited(this.section, name);
    return typeof section === "string" && section !== "" ? section : this.section;
  }

  /**
   * The section of the expression that the entity's `lmPEMap` has for a key.
   * @param {string} key
   */
  lookUp(key) {
    const read = (/** @type {string} */ name) => this.#definitions.inherited(this.component("PEMap"), name);
    const row = Definitions.items(read, "PE").findLast((row) => read(`${row}Key`) === key);
    return row && read(`${row}Def`);
  }

  toString() {
    return `[${this.section}]`;
  }
}

export class Reactions {
  definitions = new Definitions();
  /** @type {Set<Entity>} */
  entities = new Set();
  /** The time is in seconds. */
  time = 0;
  #host;
  #options;
  /** @type {Map<Entity, { reactions: ReturnType<Definitions["reactions"]>, observes: Set<string> }>} */
  #rules = new Map();
  /** @type {Map<number, { event: Event, recipient?: Entity, due: number, ticks: number }>} */
  #queue = new Map();
  #lastId = 0;
  #limits;

  /**
   * @param {import("./definitions.js").ReactionsFile[]} files
   * @param {Options & import("../host.js").HostOptions} options
   */
  constructor(files = [], options = {}) {
    this.#host = new Host(options);
    this.#options = options;
    this.#limits = new Limits(options.stepLimit);
    this.log = options.log ?? (() => {});
    this.random = options.random ?? Math.random;
    for (const file of files) this.definitions.load(file);
  }

  /** The types that were used but that the client has not supplied. */
  get missing() {
    return this.#host.missing;
  }

  /**
   * Adds a type of action or expression, or replaces a core one.
   * @param {string} type
   * @param {import("./core.js").Implementation} implementation
   */
  register(type, implementation) {
    this.#host.register(type, implementation);
  }

  /**
   * Makes an entity that reacts by a section's rules, as they are now.
   * @param {string} section
   */
  spawn(section) {
    const entity = new Entity(section, this.definitions);
    const source = entity.component("Reactions");
    const observes = new Set(this.definitions.list(source, "ObserveEvent", { inherit: true }));
    this.#rules.set(entity, { reactions: this.definitions.reactions(source), observes });
    this.entities.add(entity);
    return entity;
  }

  /**
   * Whether an entity hears an event that is sent to others, or to nobody.
   * @param {Entity} entity
   * @param {string} name
   */
  observes(entity, name) {
    return this.#rules.get(entity)?.observes.has(name) ?? false;
  }

  /** @param {Entity} entity */
  destroy(entity) {
    this.#rules.delete(entity);
    if (this.entities.delete(entity)) this.#options.onDestroy?.(entity);
  }

  /**
   * Dispatches an event at once: to its recipient, then to the entities that observe it.
   * @param {string} name
   * @param {Record<string, Value>} [parameters]
   * @param {Entity} [recipient]
   */
  send(name, parameters = {}, recipient) {
    const event = { name, parameters };
    this.#limits.step(name, () => {
      this.#options.onEvent?.(event, recipient);
      const observers = [...this.entities].filter((entity) => entity !== recipient && this.observes(entity, name));
      for (const entity of recipient ? [recipient, ...observers] : observers) this.#react(entity, event);
    });
  }

  /**
   * Keeps an event for a later `tick`. Returns its number, for `unqueue`.
   * @param {string} name
   * @param {Record<string, Value>} [parameters]
   * @param {Entity} [recipient]
   */
  queue(name, parameters = {}, recipient, { delay = 0, ticks = 0 } = {}) {
    this.#queue.set(++this.#lastId, { event: { name, parameters }, recipient, due: this.time + delay, ticks });
    return this.#lastId;
  }

  /** @param {number} id */
  unqueue(id) {
    this.#queue.delete(id);
  }

  /** The time at which the earliest queued event is due, if there is one. */
  get nextDue() {
    return this.#queue.size > 0
      ? [...this.#queue.values()].reduce((first, { due }) => Math.min(first, due), Infinity)
      : undefined;
  }

  /**
   * Moves time on by one tick, and dispatches what is due. Events that these queue wait for a later tick.
   * @param {number} seconds
   */
  tick(seconds = 0) {
    this.time += seconds;
    for (const [id, queued] of [...this.#queue]) {
      if (queued.ticks-- > 0 || queued.due > this.time || !this.#queue.delete(id)) continue;
      const isOrphaned = queued.recipient instanceof Entity && !this.entities.has(queued.recipient);
      if (!isOrphaned) this.send(queued.event.name, queued.event.parameters, queued.recipient);
    }
  }

  /**
   * @param {Entity} entity
   * @param {Event} event
   */
  #react(entity, event) {
    const holds = (/** @type {string} */ condition) => isTrue(this.#run(condition, "PEType", entity, event));
    const candidates = (this.#rules.get(entity)?.reactions ?? []).filter((reaction) => reaction.event === event.name);
    const failures = candidates.map(({ conditions }) => conditions.findIndex((condition) => !holds(condition)));
    const matches = candidates.filter((_, at) => failures[at] < 0);
    // The sort is stable, so the earliest wins a tie.
    const best = matches.filter(({ additive }) => !additive).sort((a, b) => b.conditions.length - a.conditions.length);
    const firing = [...best.slice(0, 1), ...matches.filter(({ additive }) => additive)];
    candidates.forEach((candidate, at) => {
      const [unmet, fires] = [
        failures[at] < 0 ? undefined : (candidate.conditions[failures[at]] ?? ""),
        firing.includes(candidate),
      ];
      this.#options.onVerdict?.({ entity, event, reaction: candidate.name, fires, unmet });
    });
    for (const { actions } of firing) {
      for (const action of actions) this.#run(action, "ActionType", entity, event);
    }
  }

  /**
   * @param {string | undefined} section
   * @param {"PEType" | "ActionType"} typeKey
   * @param {Entity} entity
   * @param {Event} event
   * @returns {Value}
   */
  #run(section, typeKey, entity, event) {
    if (!section) return undefined;
    const { [typeKey]: type, ...args } = Object.fromEntries(this.definitions.keys(section));
    if (typeof type !== "string") return undefined;
    /** @type {Call} */
    const call = {
      world: this,
      entity,
      event,
      evaluate: (name) => this.#run(name, "PEType", entity, event),
      perform: (name) => this.#run(name, "ActionType", entity, event),
      items: (prefix) => Definitions.items((key) => args[key], prefix),
    };
    const core = this.#host.find(type) ? undefined : (typeKey === "PEType" ? EXPRESSIONS : ACTIONS).get(type);
    return this.#limits.step(event.name, () => (core ? core(args, call) : this.#host.call(type, [args], call)));
  }
}
