// Reactions on stubs: each section that has any is an entity, and a call is an event.

import { MOST_ROUNDS, lacks, parseCall } from "../session.js";
import { Entity, Reactions } from "./index.js";
import { describe } from "./values.js";

/** @param {Record<string, any>} values */
const describeValues = (values) =>
  Object.entries(values)
    .map(([key, value]) => `${key} = ${describe(value)}`)
    .join(", ");

/**
 * Gives the entities of a new version of a file what those of the same sections had in the old one.
 * @param {{world: Reactions, entities: Entity[]}} old
 * @param {Reactions} world
 */
function carryOver(old, world) {
  const heirs = new Map([...world.entities].map((entity) => [entity.section, entity]));
  world.time = old.world.time;
  for (const entity of old.entities) {
    const heir = heirs.get(entity.section);
    if (!heir) continue;
    heir.state = entity.state;
    for (const [name, value] of entity.variables)
      heir.variables.set(name, value instanceof Entity ? heirs.get(value.section) : value);
    if (!old.world.entities.has(entity)) world.destroy(heir);
  }
}

/** @type {import("../session.js").Open} */
export function openSession({ main, others }, { trace, stepLimit }, { print, note, judge }, previous) {
  /** @type {object | undefined} */
  let asked;
  let sent = 0;
  const world = new Reactions([...others, main], {
    stepLimit,
    log: print,
    onVerdict: (verdict) => verdict.event.parameters === asked && judge?.(verdict),
    trace: (type, [args]) => trace && note(`${type}(${describeValues(args)})`),
    onEvent({ name, parameters }, recipient) {
      if (++sent > stepLimit) throw new Error(`stopped at the limit of ${stepLimit} steps`);
      const shown = Object.fromEntries(Object.entries(parameters).filter(([key]) => key !== "EventOwner"));
      if (parameters !== asked) print(`event ${name}(${describeValues(shown)})${recipient ? ` to ${recipient}` : ""}`);
    },
  });
  const eventsOf = (/** @type {string} */ section) =>
    world.definitions.reactions(section).flatMap(({ event }) => event ?? []);
  const entities = Object.keys(main.sections)
    .filter((section) => eventsOf(section).length > 0)
    .map((section) => world.spawn(section));
  const events = [...new Set(entities.flatMap(({ section }) => eventsOf(section)))];
  if (previous) carryOver(previous.state, world);
  return {
    state: { world, entities },
    missing: world.missing,
    defaults: events,
    call(text) {
      const { name, values } = parseCall(text);
      const [event, section] = name.split(":").reverse();
      const recipients = entities.filter(
        (entity) => (section ?? entity.section) === entity.section && eventsOf(entity.section).includes(event),
      );
      if (recipients.length === 0)
        throw lacks(
          "rule",
          entities.flatMap((entity) =>
            [...new Set(eventsOf(entity.section))].map((known) => `${entity.section}:${known}`.replace(/^:/, "")),
          ),
        );
      // An entity that observes the event hears the first sending, and must not hear it again.
      const observers = recipients.filter((entity) => world.observes(entity, event));
      const rest = recipients.filter((entity) => !observers.includes(entity));
      for (const entity of rest.length > 0 ? rest : recipients.slice(0, 1)) {
        asked = { EventOwner: entity, ...values };
        world.send(event, asked, entity);
      }
      for (let round = 0; round < MOST_ROUNDS && world.nextDue !== undefined; round++)
        world.tick(Math.max(world.nextDue - world.time, 0));
    },
  };
}
